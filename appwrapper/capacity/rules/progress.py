"""Seeing a claim through: replacing what fails, moving on to the next group, and giving up."""

from appwrapper.capacity.rules.claims import options_of, room_under_cap
from appwrapper.capacity.rules.fitness import UNLABELLED, failure_of, flaw_of, is_working, title_of
from appwrapper.capacity.rules.jobs import Job
from appwrapper.capacity.rules.ledger import Claim, Machine, Share
from appwrapper.capacity.rules.plan import Draft, EventReason
from appwrapper.capacity.rules.sizing import Option, load_per_node
from appwrapper.capacity.rules.stock import has_overstayed, missing_from
from appwrapper.formats.durations import format_duration
from appwrapper.formats.text import printable


def flaws(draft: Draft, job: Job, share: Share) -> list[tuple[Machine, str]]:
    """Each of its machines, with what keeps it from being ready."""
    load = load_per_node(job.demand(share.key), share.count)
    return [
        (each, "" if _is_in_service(draft, each) else flaw_of(each, load, draft.supply, draft.facts))
        for each in draft.held_by(share.key)
    ]


def standing(draft: Draft, job: Job, share: Share) -> tuple[int, str]:
    """How many are ready, and what holds up the others."""
    found = flaws(draft, job, share)
    unready = sorted((each for each in found if each[1]), key=lambda each: not failure_of(each[0], draft.facts))
    if unready:
        obstacle = f"{title_of(unready[0][0])} {unready[0][1]}"
    else:
        obstacle = _why_not_ordered(draft, share) if len(found) < share.count else ""
    return len(found) - len(unready), draft.facts.outage if obstacle and draft.facts.outage else obstacle


def _why_not_ordered(draft: Draft, share: Share) -> str:
    if share.group not in draft.supply.groups:
        return "the NodeSupply no longer has that group"
    if any(not each.holder for each in draft.ledger.machines):
        return "released nodes must go first, to stay within the cap"
    return f"the cap of {draft.supply.max_nodes} leaves no room"


def tend(draft: Draft, job: Job, claim: Claim) -> None:
    for share in claim.shares:
        revisions = {each.revision for each in draft.held_by(share.key)}
        for machine, flaw in flaws(draft, job, share):
            machine.proven |= not flaw
            machine.troubled = (machine.troubled or draft.stamp) if _is_its_own(flaw) and machine.proven else 0
        if sum(each.proven for each in draft.held_by(share.key)) >= share.count:
            share.since, share.tried, share.last_failure = 0, [], ""
        elif share.since and not _is_paused(draft, share) and draft.is_over(share.since, draft.supply.timeout):
            _time_out(draft, job, claim, share)
            if claim.failure:
                return
        for machine, flaw in flaws(draft, job, share):
            _replace_if_due(draft, job, share, machine, flaw)
        _leave_a_removed_group(draft, job, share, revisions)
        held = draft.held_by(share.key)
        # Waiting for room under the cap, with nothing in hand, is no fault of the group's.
        if _is_paused(draft, share):
            share.since = 0
        elif sum(each.proven for each in held) < share.count and (held or job.admitted):
            share.since = share.since or draft.stamp
        if share.since:
            draft.is_over(share.since, draft.supply.timeout)


def _is_paused(draft: Draft, share: Share) -> bool:
    return not draft.supply.max_nodes and bool(missing_from(draft, share))


def _leave_a_removed_group(draft: Draft, job: Job, share: Share, revisions: set[str]) -> None:
    """Only once it needs a node, as the group may come back. A renamed one is known by its revision."""
    groups = draft.supply.groups
    if job.admitted and draft.facts.active and share.group not in groups and missing_from(draft, share):
        others = [each.group for each in _alternatives(draft, job, share)]
        share.group = min(others, key=lambda name: groups[name].revision not in revisions, default=share.group)


def _is_its_own(flaw: str) -> bool:
    return flaw not in ("", UNLABELLED)


def _is_in_service(draft: Draft, machine: Machine) -> bool:
    """A node that is cordoned, or has lost a device, still serves the pods that it has."""
    return is_working(machine, draft.facts) and machine.holder in draft.facts.occupants[machine.node]


def _replace_if_due(draft: Draft, job: Job, share: Share, machine: Machine, flaw: str) -> None:
    supply = draft.supply
    if draft.facts.pools is None:  # What hides the provider may hide the nodes too, and nothing could be ordered.
        return
    if failure := failure_of(machine, draft.facts) if flaw else "":
        share.last_failure = printable(f"{title_of(machine)} {failure}", 300)
        is_due = draft.is_over(machine.ordered, supply.reorder_pause)
    elif machine.troubled:
        is_due = draft.is_over(machine.troubled, supply.replace_after)
    else:
        is_due = has_overstayed(draft, machine)
    if is_due:
        _give_up_on(draft, machine)
        draft.report(job, EventReason.NODE_FAILED, f"{title_of(machine)} {flaw}; another will replace it")


def _give_up_on(draft: Draft, machine: Machine) -> None:
    (draft.free if is_working(machine, draft.facts) else draft.retire)(machine)


def _time_out(draft: Draft, job: Job, claim: Claim, share: Share) -> None:
    ready, obstacle = standing(draft, job, share)
    delivered = sum(not _is_its_own(flaw) for _, flaw in flaws(draft, job, share))
    if delivered >= share.count and share.last_failure != obstacle:  # They came while no controller was running.
        share.since, share.last_failure = draft.stamp, obstacle
        return
    timeout = format_duration(draft.supply.timeout)
    cause = f"Group {share.group} gave {ready} of {share.count} nodes in {timeout}: {share.last_failure or obstacle}"
    _drop_the_unready(draft, job, share)
    share.tried, share.since, share.last_failure = [*share.tried, share.group], 0, ""
    options = _alternatives(draft, job, share)
    untried = [each for each in options if each.group not in share.tried]
    if not untried and _may_be_at_work(draft, job, claim):
        share.tried, untried = [], options  # Giving up would stop pods that are at work.
    elif not untried:
        _roll_back(draft, job, claim, cause)
        return
    if untried and job.admitted:
        share.group = untried[0].group
    elif untried:
        share.group, share.count = untried[0]
        for machine in draft.held_by(share.key):  # A gang is of one group, so that it is in one zone.
            draft.free(machine)
    draft.report(job, EventReason.TIMED_OUT, f"{cause}. Trying group {share.group}")


def _alternatives(draft: Draft, job: Job, share: Share) -> list[Option]:
    """A job that has started keeps its good nodes, so the others must each hold as many pods."""
    most = share.count if job.admitted else share.count + room_under_cap(draft)
    return [each for each in options_of(draft, job).get(share.key, ()) if each.nodes <= most]


def _may_be_at_work(draft: Draft, job: Job, claim: Claim) -> bool:
    if not job.admitted or job.uid in draft.facts.undeployed:
        return False
    has_other_nodes = len(claim.shares) < sum(bool(each.pods) for each in job.demands)
    return has_other_nodes or any(
        draft.facts.occupants.get(each.node) for share in claim.shares for each in draft.held_by(share.key)
    )


def _drop_the_unready(draft: Draft, job: Job, share: Share) -> None:
    """One that has been ready has a period of its own to recover in."""
    for machine, flaw in flaws(draft, job, share):
        if _is_its_own(flaw) and not machine.proven:
            _give_up_on(draft, machine)


def _roll_back(draft: Draft, job: Job, claim: Claim, cause: str) -> None:
    for share in claim.shares:
        _drop_the_unready(draft, job, share)
        for machine in draft.held_by(share.key):
            draft.free(machine)
    retries, limit = job.retries(draft.facts.checks), draft.supply.retry_limit
    claim.shares, claim.final = [], retries >= limit
    pause = format_duration(draft.supply.back_off(retries))
    outcome = "No retry is left" if claim.final else f"Retry {retries + 1} of {limit} follows in {pause}"
    claim.failure = f"{printable(cause, 900)}. {outcome}"
    draft.report(job, EventReason.REJECTED if claim.final else EventReason.ROLLED_BACK, claim.failure)
