"""Whether a machine can take a job's pods, and whether it may be taken away."""

from collections.abc import Mapping
from decimal import Decimal

from appwrapper.api import names
from appwrapper.capacity.rules.facts import Facts, Host
from appwrapper.capacity.rules.ledger import Machine
from appwrapper.capacity.rules.sizing import shortage
from appwrapper.capacity.rules.supply import Supply
from appwrapper.formats.trees import Json

TAINT = {"key": names.ON_DEMAND_TAINT, "value": "true", "effect": "NoSchedule"}
UNLABELLED = "is not labelled yet"  # The one flaw that is ours to mend.


def failure_of(machine: Machine, facts: Facts) -> str:
    """The provider's word that it will never work."""
    if facts.pools is None:
        return ""
    if (pool := facts.pools.get(machine.name)) is None:
        return "has been deleted" if machine.node else facts.refusals.get(machine.name, "")
    return "is being deleted" if pool.leaving else f"has failed: {pool.detail}" if pool.failed else ""


def is_working(machine: Machine, facts: Facts) -> bool:
    """Whether pods may be at work on it. Such a machine is never taken away, whatever else is wrong with it."""
    host = facts.hosts.get(machine.node)
    return bool(host and host.ready and facts.occupants.get(machine.node))


def has_strangers(machine: Machine, facts: Facts) -> bool:
    return bool(facts.occupants.get(machine.node, frozenset()) - {machine.holder})


def ailment_of(machine: Machine, facts: Facts) -> str:
    """What keeps any job off it."""
    if failure := failure_of(machine, facts):
        return failure
    if (host := facts.hosts.get(machine.node)) is None:
        pool = (facts.pools or {}).get(machine.name)
        return "has no node" + (f" ({pool.detail})" if pool and pool.detail else "")
    return "is not Ready" if not host.ready else f"is {host.barrier}" if host.barrier else ""


def flaw_of(machine: Machine, load: Mapping[str, Decimal], supply: Supply, facts: Facts) -> str:
    """What keeps its holder off it."""
    if ailment := ailment_of(machine, facts):
        return ailment
    host = facts.hosts[machine.node]
    if lacking := shortage(load, host.allocatable):
        return f"offers only {lacking}"
    if has_strangers(machine, facts):
        return "still has an earlier job's pods"
    for key, value in _flavor_labels(machine, supply, facts).items():
        if host.labels.get(key, value) != value:
            return f"has the label {key}={host.labels[key]}, where its flavor has {value}"
    return UNLABELLED if marking_of(machine, host, supply, facts) else ""


def marking_of(machine: Machine, host: Host, supply: Supply, facts: Facts) -> Json:
    """The merge patch that lets its holder's pods onto a node, and keeps all others off. Empty if none is needed."""
    labels: Json = {k: v for k, v in _flavor_labels(machine, supply, facts).items() if k not in host.labels}
    if host.labels.get(names.HOLDER_LABEL, "") != machine.holder:
        labels[names.HOLDER_LABEL] = machine.holder or None
    patch: Json = {"metadata": {"labels": labels}} if labels else {}
    if all(each["key"] != names.ON_DEMAND_TAINT for each in host.taints):
        patch["spec"] = {"taints": [*host.taints, TAINT]}
    return patch


def title_of(machine: Machine) -> str:
    return f"Node {machine.node}" if machine.node else f"Machine {machine.name}"


def _flavor_labels(machine: Machine, supply: Supply, facts: Facts) -> Mapping[str, str]:
    group = supply.groups.get(machine.group)
    return facts.flavors.get(group.flavor, {}) if group else {}
