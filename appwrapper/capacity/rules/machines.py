"""These rules track the machines, give them to claims, order what is missing and release what is idle."""

from collections import Counter

from appwrapper.api import names
from appwrapper.capacity.rules.ledger import Claim, Machine, Share
from appwrapper.capacity.rules.plan import Draft, EventReason
from appwrapper.capacity.rules.readiness import (
    display_name,
    failure_reason,
    has_leftover_pods,
    may_be_running_pods,
    node_patch,
    unusable_reason,
)
from appwrapper.capacity.rules.sizing import Option, load_per_node, shortage
from appwrapper.capacity.rules.workloads import PodSetDemand
from appwrapper.formats.durations import format_duration
from appwrapper.formats.text import counted


def sync_with_provider(draft: Draft) -> None:
    """Brings the ledger up to date with the provider. A machine leaves it only when the provider no longer has it."""
    ledger = draft.ledger
    statuses = draft.facts.machine_statuses
    if statuses is None:
        return
    ledger.machines = [each for each in ledger.machines if not each.leaving or each.name in statuses]
    for machine in ledger.machines:
        if status := statuses.get(machine.name):
            machine.node = status.node or machine.node
    for name in sorted(statuses.keys() - {each.name for each in ledger.machines}):
        # It is from an order that landed after we had given up on it, or from a ledger that was lost.
        status = statuses[name]
        node = draft.facts.nodes.get(status.node)
        holder = node.labels.get(names.HOLDER_LABEL, "") if node else ""
        ledger.machines.append(Machine(name, status.group, "", draft.timestamp, holder, status.node))
        draft.report(None, EventReason.ADOPTED, f"Machine {name} bears this supply's mark, and was not in its ledger")


def free_without_quota(draft: Draft) -> None:
    """Frees each machine whose holder has no quota any more."""
    keys = {each.key for workload in draft.facts.workloads.values() if workload.has_quota for each in workload.demands}
    for machine in draft.ledger.machines:
        if machine.holder and machine.holder not in keys:
            draft.free(machine)


def free_surplus(draft: Draft) -> None:
    """Frees the machines that a Workload no longer claims. An admitted Workload keeps all that it has."""
    kept = {each.key for workload in draft.facts.workloads.values() if workload.admitted for each in workload.demands}
    wanted = Counter({(each.key, each.group): each.count for claim in draft.ledger.claims for each in claim.shares})
    for machine in sorted(draft.ledger.machines, key=lambda each: not each.proven):
        wanted[machine.holder, machine.group] -= 1
        if machine.holder and machine.holder not in kept and wanted[machine.holder, machine.group] < 0:
            draft.free(machine)


def has_stuck_pods(draft: Draft, machine: Machine) -> bool:
    """Says whether an earlier Workload's pods have stayed on a machine for longer than `replaceAfter`."""
    return has_leftover_pods(machine, draft.facts) and draft.has_elapsed(machine.idle_since, draft.supply.replace_after)


def wake_for_stuck_pods(draft: Draft) -> None:
    """Asks for another decision when leftover pods will count as stuck, since no event marks that moment."""
    for machine in draft.ledger.machines:
        if has_leftover_pods(machine, draft.facts):
            draft.wake_after(machine.idle_since, draft.supply.replace_after)


def reusable_machines(draft: Draft, demand: PodSetDemand, option: Option) -> list[Machine]:
    """Returns the idle machines that a pod set could take, best first."""
    facts = draft.facts
    group = draft.supply.groups.get(option.group)
    if group is None:
        return []
    load = load_per_node(demand, option.nodes)

    def is_usable(machine: Machine) -> bool:
        may_be_starting = not machine.proven and draft.now < machine.ordered_at + draft.supply.timeout
        if may_be_starting:
            return not failure_reason(machine, facts)
        if unusable_reason(machine, facts) or has_stuck_pods(draft, machine):
            return False
        return not shortage(load, facts.nodes[machine.node].allocatable)

    def drawbacks(machine: Machine) -> tuple[bool, bool]:
        return bool(unusable_reason(machine, facts)), has_leftover_pods(machine, facts)

    alike = [each for each in _idle(draft) if each.group == option.group and each.revision == group.revision]
    return sorted(filter(is_usable, alike), key=drawbacks)


def shortfall(draft: Draft, share: Share) -> int:
    """Returns how many more machines a share needs."""
    return max(0, share.count - len(draft.held_by(share.key)))


def reuse_idle(draft: Draft, claim: Claim) -> None:
    """Gives a claim the idle machines that it can use."""
    workload = draft.facts.workloads[claim.uid]
    for share in claim.shares:
        missing = shortfall(draft, share)
        if not missing:
            continue
        taken = reusable_machines(draft, workload.demand(share.key), Option(share.group, share.count))[:missing]
        for machine in taken:
            machine.holder = share.key
        if taken:
            message = f"Took over {counted(len(taken), 'idle node')} of group {share.group}"
            draft.report(workload, EventReason.REUSED, message)


def fits_under_cap(draft: Draft, claim: Claim) -> bool:
    """Says whether all that a claim lacks could be ordered now."""
    missing = sum(shortfall(draft, share) for share in claim.shares)
    return not missing or missing <= _orderable(draft)


def order_missing(draft: Draft, claim: Claim) -> None:
    """Enters the machines that a claim lacks into the ledger, as far as the cap allows."""
    for share in claim.shares:
        group = draft.supply.groups.get(share.group)
        count = min(shortfall(draft, share), _orderable(draft))
        if group is None or count <= 0:
            continue
        for _ in range(count):
            name = next(draft.machine_names)
            draft.ledger.machines.append(Machine(name, group.name, group.revision, draft.timestamp, share.key))
        message = f"Requested {counted(count, 'node')} of group {group.name}"
        draft.report(draft.facts.workloads[claim.uid], EventReason.REQUESTED, message)


def release_idle(draft: Draft) -> None:
    """Retires the idle machines that have failed, have been idle too long or are in the way, longest idle first."""
    supply = draft.supply
    missing = sum(shortfall(draft, share) for claim in draft.ledger.claims for share in claim.shares)
    excess = sum(not each.leaving for each in draft.ledger.machines) + missing - supply.max_nodes
    for machine in sorted(_idle(draft), key=lambda each: each.idle_since):
        if may_be_running_pods(machine, draft.facts):
            continue
        if failure := failure_reason(machine, draft.facts):
            cause = f"it {failure}"
        elif supply.deleting:
            cause = "the NodeSupply is being deleted"
        elif draft.has_elapsed(machine.idle_since, supply.idle_time):
            cause = f"it has been idle for {format_duration(supply.idle_time)}"
        elif excess > 0:
            cause = "the cap leaves no room for an idle one"
        else:
            draft.wake_after(machine.idle_since, supply.idle_time)
            continue
        excess -= 1
        draft.retire(machine)
        message = f"{display_name(machine)} of group {machine.group} is released: {cause}"
        draft.report(None, EventReason.RELEASED, message)


def plan_node_patches(draft: Draft) -> None:
    """Plans the labels and the taint that each Node lacks, according to the ledger."""
    for machine in draft.ledger.machines:
        node = draft.facts.nodes.get(machine.node)
        if node and (patch := node_patch(machine, node, draft.supply, draft.facts)):
            draft.plan.node_patches.append((node, patch))


def plan_provider_calls(draft: Draft) -> None:
    """Plans the orders and releases that make the provider's machines match the ledger."""
    facts = draft.facts
    if facts.machine_statuses is None:
        return
    for machine in draft.ledger.machines:
        status = facts.machine_statuses.get(machine.name)
        if status is None:
            if machine.holder and machine.group in draft.supply.groups and not failure_reason(machine, facts):
                draft.plan.orders.append(machine)
        elif machine.leaving:
            # A node can come back, with its pods, after we have given up on it.
            is_back_at_work = may_be_running_pods(machine, facts) and not status.deleting
            if not is_back_at_work:
                draft.plan.releases.append(machine)


def _orderable(draft: Draft) -> int:
    """Returns how many machines the cap still allows. Those that are on their way out count against it."""
    return draft.supply.max_nodes - len(draft.ledger.machines)


def _idle(draft: Draft) -> list[Machine]:
    return [each for each in draft.ledger.machines if not each.holder and not each.leaving]
