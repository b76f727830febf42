"""Which jobs are served. A claim is for all of a job's nodes, and all claims together stay within the cap."""

from collections import Counter
from collections.abc import Mapping, Sequence

from appwrapper.capacity.rules.jobs import Demand, Job, State
from appwrapper.capacity.rules.ledger import Claim, Share
from appwrapper.capacity.rules.plan import Draft, EventReason
from appwrapper.capacity.rules.sizing import Option, UnservableError, fewest, options_for
from appwrapper.capacity.rules.stock import has_overstayed, missing_from, spares
from appwrapper.formats.text import printable

Options = Mapping[Demand, Sequence[Option]]


def end_claims(draft: Draft) -> None:
    """Kueue wipes a check's message when it evicts. So a failed claim stays until its reason has been put back."""
    kept, room = [], draft.supply.max_nodes - sum(each.count for each in _running(draft))
    for claim in draft.ledger.claims:
        if (job := draft.facts.jobs.get(claim.uid)) is None or job.over:
            continue
        if not job.has_quota:
            told = [(each["state"], each["message"]) for each in job.entries(draft.facts.checks)]
            kept += [claim] * bool(claim.failure and set(told) - {(State.PENDING, claim.failure)})
        elif job.reserved_at == claim.reserved_at and {it.key for it in claim.shares} <= {it.key for it in job.demands}:
            if claim.failure or job.admitted:
                kept.append(claim)
            elif claim.count <= room and _is_current(draft, job, claim):
                room -= claim.count
                kept.append(claim)
    draft.ledger.claims = kept


def begin_claims(draft: Draft) -> dict[str, int]:
    """In strict order, so that small jobs cannot starve a large one. Returns what each job that waits needs."""
    claimed, waiting = {each.uid for each in draft.ledger.claims}, dict[str, int]()
    jobs = [each for each in draft.facts.jobs.values() if each.uid not in claimed and _may_begin(draft, each)]
    for job in sorted(jobs, key=lambda each: (not each.admitted, each.rank, each.uid)):
        claim = Claim(job.uid, job.namespace, job.name, job.reserved_at)
        if job.admitted and (shares := _shares_in_use(draft, job)):  # Its claim was lost with the ledger.
            claim.shares = shares
            draft.ledger.claims.append(claim)
            continue
        try:
            options = _options(draft, job)
        except UnservableError as error:
            claim.failure, claim.final = printable(str(error), 1000), True
            draft.ledger.claims.append(claim)
            draft.report(job, EventReason.REJECTED, claim.failure)
            continue
        least, room = sum(map(fewest, options.values())), room_under_cap(draft)
        if options and not job.admitted and (waiting or least > room):
            waiting[job.uid] = least
        else:
            claim.shares = _shares(draft, options, max(room, least))
            draft.ledger.claims += [claim] * bool(claim.shares)
            draft.needless |= {job.uid} if not options else set()
    return waiting


def room_under_cap(draft: Draft) -> int:
    stuck = sum(not each.holder and has_overstayed(draft, each) for each in draft.ledger.machines)
    return draft.supply.max_nodes - stuck - sum(each.count for each in draft.ledger.claims)


def options_of(draft: Draft, job: Job) -> dict[str, Sequence[Option]]:
    """By share. Empty if the job has become unservable."""
    try:
        return {demand.key: options for demand, options in _options(draft, job).items()}
    except UnservableError:
        return {}


def _options(draft: Draft, job: Job) -> Options:
    return options_for(job.demands, draft.facts.wishes.get(job.uid, ""), draft.supply, draft.facts.types)


def _running(draft: Draft) -> list[Claim]:
    jobs = draft.facts.jobs
    return [each for each in draft.ledger.claims if (job := jobs.get(each.uid)) and job.has_quota and job.admitted]


def _is_current(draft: Draft, job: Job, claim: Claim) -> bool:
    """Until it is admitted, a claim follows changes to the groups, the checks and the user's wishes."""
    if draft.supply.deleting or not job.entries(draft.facts.checks):
        return False
    if not draft.facts.active or job.uid not in draft.facts.wishes:
        return True
    options = options_of(draft, job)
    return len(options) == len(claim.shares) and all(
        Option(each.group, each.count) in options.get(each.key, ()) for each in claim.shares
    )


def _may_begin(draft: Draft, job: Job) -> bool:
    facts = draft.facts
    entries = job.entries(facts.checks)
    if not (facts.active and job.has_quota and entries and job.uid in facts.wishes):
        return False
    if job.admitted:  # If it started before its queue had the check, then its pods would not go to our nodes.
        return any(each.get("podSetUpdates") for each in entries)
    # Supplies are taken in one order, or two jobs could each hold what the other waits for.
    is_its_turn = all(each["state"] == State.READY for each in job.entries(facts.earlier_checks))
    return is_its_turn and all(each["state"] in (State.PENDING, State.READY) for each in entries)


def _shares_in_use(draft: Draft, job: Job) -> list[Share]:
    held = ((each.key, draft.held_by(each.key)) for each in job.demands)
    return [Share(key, machines[0].group, len(machines)) for key, machines in held if machines]


def _shares(draft: Draft, options: Options, room: int) -> list[Share]:
    """The first group that leaves room for the other pod sets, unless unpromised idle nodes cover a later one."""
    shares, slack = {}, room - sum(map(fewest, options.values()))
    promised = Counter[str]()
    for share in (each for claim in draft.ledger.claims for each in claim.shares):
        promised[share.group] += missing_from(draft, share)
    for demand, choices in sorted(options.items(), key=lambda each: len(each[1])):  # Those without a choice go first.
        affordable = [each for each in choices if each.nodes - fewest(choices) <= slack]
        covered = (each for each in affordable if len(spares(draft, demand, each)) - promised[each.group] >= each.nodes)
        held = {each.group for each in draft.held_by(demand.key)}  # If its last claim has changed.
        chosen = next((each for each in affordable if each.group in held), None) or next(covered, affordable[0])
        slack -= chosen.nodes - fewest(choices)
        shares[demand] = Share(demand.key, chosen.group, chosen.nodes)
        promised[chosen.group] += missing_from(draft, shares[demand])
    return [shares[each] for each in options]
