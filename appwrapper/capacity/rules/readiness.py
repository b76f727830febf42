"""These rules say whether a machine can take a Workload's pods, and whether it may be taken away.

Each reason that they return completes a sentence that starts with the machine's `display_name`.
"""

from collections.abc import Mapping
from decimal import Decimal

from appwrapper.api import names
from appwrapper.capacity.rules.facts import Facts, NodeInfo
from appwrapper.capacity.rules.ledger import Machine
from appwrapper.capacity.rules.sizing import shortage
from appwrapper.capacity.rules.supply import Supply
from appwrapper.formats.trees import Json

TAINT = {"key": names.ON_DEMAND_TAINT, "value": "true", "effect": "NoSchedule"}
UNLABELLED = "is not labelled yet"  # The one reason that is ours to mend.


def failure_reason(machine: Machine, facts: Facts) -> str:
    """Returns why the provider says that a machine will never work, or "" if it does not say so."""
    if facts.machine_statuses is None:
        return ""
    status = facts.machine_statuses.get(machine.name)
    if status is None:
        return "has been deleted" if machine.node else facts.refusals.get(machine.name, "")
    if status.deleting:
        return "is being deleted"
    if status.failed:
        return f"has failed: {status.detail}"
    return ""


def may_be_running_pods(machine: Machine, facts: Facts) -> bool:
    """Says whether pods may be at work on a machine. If so, it is never taken away, whatever else is wrong with it."""
    node = facts.nodes.get(machine.node)
    return bool(node and node.ready and facts.pod_holders.get(machine.node))


def has_leftover_pods(machine: Machine, facts: Facts) -> bool:
    """Says whether a machine has pods of anybody but its present holder."""
    return any(holder != machine.holder for holder in facts.pod_holders.get(machine.node, ()))


def unusable_reason(machine: Machine, facts: Facts) -> str:
    """Returns what keeps every Workload off a machine, or "" if nothing does."""
    if failure := failure_reason(machine, facts):
        return failure
    node = facts.nodes.get(machine.node)
    if node is None:
        status = (facts.machine_statuses or {}).get(machine.name)
        return f"has no node ({status.detail})" if status and status.detail else "has no node"
    if not node.ready:
        return "is not Ready"
    if node.unschedulable_reason:
        return f"is {node.unschedulable_reason}"
    return ""


def unready_reason(machine: Machine, load: Mapping[str, Decimal], supply: Supply, facts: Facts) -> str:
    """Returns what keeps its holder's pods, which need `load`, off a machine, or "" if nothing does."""
    if reason := unusable_reason(machine, facts):
        return reason
    node = facts.nodes[machine.node]
    if lacking := shortage(load, node.allocatable):
        return f"offers only {lacking}"
    if has_leftover_pods(machine, facts):
        return "still has an earlier job's pods"
    for key, value in _flavor_labels(machine, supply, facts).items():
        if node.labels.get(key, value) != value:
            return f"has the label {key}={node.labels[key]}, where its flavor has {value}"
    return UNLABELLED if node_patch(machine, node, supply, facts) else ""


def node_patch(machine: Machine, node: NodeInfo, supply: Supply, facts: Facts) -> Json:
    """Returns the merge patch that lets only its holder's pods onto a node. It is empty if none is needed."""
    flavor_labels = _flavor_labels(machine, supply, facts)
    labels: Json = {key: value for key, value in flavor_labels.items() if key not in node.labels}
    if node.labels.get(names.HOLDER_LABEL, "") != machine.holder:
        labels[names.HOLDER_LABEL] = machine.holder or None
    patch: Json = {"metadata": {"labels": labels}} if labels else {}
    if all(each["key"] != names.ON_DEMAND_TAINT for each in node.taints):
        patch["spec"] = {"taints": [*node.taints, TAINT]}
    return patch


def display_name(machine: Machine) -> str:
    """Returns what messages call a machine: its Node, once it has one."""
    return f"Node {machine.node}" if machine.node else f"Machine {machine.name}"


def _flavor_labels(machine: Machine, supply: Supply, facts: Facts) -> Mapping[str, str]:
    group = supply.groups.get(machine.group)
    return facts.flavor_labels.get(group.flavor, {}) if group else {}
