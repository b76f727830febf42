"""The machines: keeping track of them, giving them to claims, buying what is missing and releasing what is idle."""

from collections import Counter

from appwrapper.api import names
from appwrapper.capacity.rules.fitness import ailment_of, failure_of, has_strangers, is_working, marking_of, title_of
from appwrapper.capacity.rules.jobs import Demand
from appwrapper.capacity.rules.ledger import Claim, Machine, Share
from appwrapper.capacity.rules.plan import Draft, EventReason
from appwrapper.capacity.rules.sizing import Option, load_per_node, shortage
from appwrapper.formats.durations import format_duration
from appwrapper.formats.text import counted


def take_stock(draft: Draft) -> None:
    """A machine leaves the ledger only when the provider no longer has it."""
    ledger, pools = draft.ledger, draft.facts.pools
    if pools is None:
        return
    ledger.machines = [each for each in ledger.machines if not each.leaving or each.name in pools]
    for machine in ledger.machines:
        if pool := pools.get(machine.name):
            machine.node = pool.node or machine.node
    for name in sorted(pools.keys() - {each.name for each in ledger.machines}):
        # From an order that landed after we had given up on it, or from a status that was lost.
        pool, host = pools[name], draft.facts.hosts.get(pools[name].node)
        holder = host.labels.get(names.HOLDER_LABEL, "") if host else ""
        ledger.machines.append(Machine(name, pool.group, "", draft.stamp, holder, pool.node))
        draft.report(None, EventReason.ADOPTED, f"Machine {name} bears this supply's mark, and was not in its ledger")


def free_those_without_quota(draft: Draft) -> None:
    keys = {each.key for job in draft.facts.jobs.values() if job.has_quota for each in job.demands}
    for machine in draft.ledger.machines:
        if machine.holder and machine.holder not in keys:
            draft.free(machine)


def free_the_surplus(draft: Draft) -> None:
    """What a job no longer claims. One that has started keeps all that it has."""
    kept = {each.key for job in draft.facts.jobs.values() if job.admitted for each in job.demands}
    wanted = Counter({(it.key, it.group): it.count for claim in draft.ledger.claims for it in claim.shares})
    for machine in sorted(draft.ledger.machines, key=lambda each: not each.proven):
        wanted[machine.holder, machine.group] -= 1
        if machine.holder and machine.holder not in kept and wanted[machine.holder, machine.group] < 0:
            draft.free(machine)


def has_overstayed(draft: Draft, machine: Machine) -> bool:
    """Whether an earlier job's pods are stuck on it."""
    return has_strangers(machine, draft.facts) and draft.is_over(machine.freed, draft.supply.replace_after)


def spares(draft: Draft, demand: Demand, option: Option) -> list[Machine]:
    """The idle machines that a pod set could take, best first."""
    facts, group, load = draft.facts, option.group, load_per_node(demand, option.nodes)
    wanted = draft.supply.groups.get(group)

    def is_usable(machine: Machine) -> bool:
        if not machine.proven and draft.now < machine.ordered + draft.supply.timeout:  # It may still be starting.
            return not failure_of(machine, facts)
        is_sound = not ailment_of(machine, facts) and not shortage(load, facts.hosts[machine.node].allocatable)
        return is_sound and not has_overstayed(draft, machine)

    found = [each for each in _idle(draft) if wanted and (each.group, each.revision) == (group, wanted.revision)]
    return sorted(filter(is_usable, found), key=lambda it: (bool(ailment_of(it, facts)), has_strangers(it, facts)))


def missing_from(draft: Draft, share: Share) -> int:
    return max(0, share.count - len(draft.held_by(share.key)))


def hand_over(draft: Draft, claim: Claim) -> None:
    job = draft.facts.jobs[claim.uid]
    for share in claim.shares:
        missing, option = missing_from(draft, share), Option(share.group, share.count)
        if missing and (taken := spares(draft, job.demand(share.key), option)[:missing]):
            for machine in taken:
                machine.holder = share.key
            words = f"Took over {counted(len(taken), 'idle node')} of group {share.group}"
            draft.report(job, EventReason.REUSED, words)


def buy(draft: Draft, claim: Claim) -> bool:
    """Whether there was room. Machines that are on their way out still count against the cap."""
    machines, job = draft.ledger.machines, draft.facts.jobs[claim.uid]
    missing = sum(missing_from(draft, share) for share in claim.shares)
    has_room = not missing or missing <= draft.supply.max_nodes - len(machines)
    for share in claim.shares if has_room or job.admitted else ():
        group, count = draft.supply.groups.get(share.group), missing_from(draft, share)
        if group and (count := min(count, draft.supply.max_nodes - len(machines))) > 0:
            machines += (
                Machine(next(draft.names), group.name, group.revision, draft.stamp, share.key) for _ in range(count)
            )
            words = f"Requested {counted(count, 'node')} of group {group.name}"
            draft.report(job, EventReason.REQUESTED, words)
    return has_room


def release_the_idle(draft: Draft) -> None:
    supply, machines = draft.supply, draft.ledger.machines
    missing = sum(missing_from(draft, share) for claim in draft.ledger.claims for share in claim.shares)
    excess = sum(not each.leaving for each in machines) + missing - supply.max_nodes
    for machine in sorted(_idle(draft), key=lambda each: each.freed):
        if is_working(machine, draft.facts):
            continue
        if failure := failure_of(machine, draft.facts):
            cause = f"it {failure}"
        elif supply.deleting:
            cause = "the NodeSupply is being deleted"
        elif draft.is_over(machine.freed, supply.idle_time):
            cause = f"it has been idle for {format_duration(supply.idle_time)}"
        elif excess > 0:
            cause = "the cap leaves no room for an idle one"
        else:
            continue
        excess -= 1
        draft.retire(machine)
        draft.report(None, EventReason.RELEASED, f"{title_of(machine)} of group {machine.group} is released: {cause}")


def list_the_work(draft: Draft) -> None:
    """Whatever the provider and the nodes lack of what the ledger says."""
    facts, plan = draft.facts, draft.plan
    for machine in draft.ledger.machines:
        host = facts.hosts.get(machine.node)
        if host and (patch := marking_of(machine, host, draft.supply, facts)):
            plan.markings.append((host, patch))
        if facts.pools is None:
            continue
        if machine.name in facts.pools:
            # A node can come back, with its pods, after we have given up on it.
            is_spared = is_working(machine, facts) and not facts.pools[machine.name].leaving
            plan.returns += [machine] * (machine.leaving and not is_spared)
        elif machine.holder and machine.group in draft.supply.groups and not failure_of(machine, facts):
            plan.orders.append(machine)


def _idle(draft: Draft) -> list[Machine]:
    return [each for each in draft.ledger.machines if not each.holder and not each.leaving]
