"""One decision for a whole NodeSupply. docs/nodes.md has the rules in words."""

from collections import Counter
from collections.abc import Iterator, Mapping

from appwrapper.capacity.rules import stock
from appwrapper.capacity.rules.claims import begin_claims, end_claims
from appwrapper.capacity.rules.facts import Facts
from appwrapper.capacity.rules.jobs import Answer, Job, State, answered
from appwrapper.capacity.rules.ledger import Claim, Ledger
from appwrapper.capacity.rules.plan import Draft, EventReason, Plan, Reply, event
from appwrapper.capacity.rules.progress import standing, tend
from appwrapper.capacity.rules.supply import Supply
from appwrapper.formats.durations import format_time
from appwrapper.formats.text import counted, printable


def decide_supply(supply: Supply, ledger: Ledger, facts: Facts, now: float, names: Iterator[str]) -> Plan:
    """`names` yields unused names for new machines."""
    draft = Draft(supply, ledger, facts, now, names)
    stock.take_stock(draft)
    end_claims(draft)
    stock.free_those_without_quota(draft)
    waiting = begin_claims(draft)
    stock.free_the_surplus(draft)
    served = [each for each in draft.ledger.claims if each.shares]
    served.sort(key=lambda each: not facts.jobs[each.uid].admitted)
    for claim in served:
        tend(draft, facts.jobs[claim.uid], claim)
    for claim in served:
        stock.hand_over(draft, claim)
    for claim in served:
        if not stock.buy(draft, claim):
            break
    stock.release_the_idle(draft)
    stock.list_the_work(draft)
    claims = {each.uid: each for each in draft.ledger.claims}
    for job in facts.jobs.values():
        if job.entries(facts.checks) and not job.over:
            _reply(draft, job, claims.get(job.uid), waiting)
    return draft.plan


def _reply(draft: Draft, job: Job, claim: Claim | None, waiting: Mapping[str, int]) -> None:
    entry, happening = job.entries(draft.facts.checks)[0], None
    if not job.has_quota:
        answer = _without_quota(job, claim)
    elif claim and claim.failure:
        pause = None if claim.final else draft.supply.back_off(job.retries(draft.facts.checks))
        # Until it is evicted, the placement keeps a job that has started from starting again on other nodes.
        names = {each["name"] for each in entry.get("podSetUpdates", ())}
        kept = tuple(each for each in job.demands if each.name in names)
        answer = Answer(State.REJECTED if claim.final else State.RETRY, claim.failure, kept, pause)
    elif claim:
        answer = _progress(draft, job, claim)
        happening = EventReason.READY if answer.state is State.READY else None
    elif job.uid in waiting:
        need, cap = counted(waiting[job.uid], "node"), draft.supply.max_nodes
        awaited = f"other jobs to leave room under the cap of {cap}" if cap else "the cap of 0 to be raised"
        answer = Answer(State.PENDING, f"It needs {need}, and waits for {awaited}")
        happening = EventReason.CAP_REACHED
    elif not entry.get("podSetUpdates") if job.admitted else job.uid in draft.needless:
        answer = Answer(State.READY, "It needs no nodes on demand")
    elif not job.admitted and entry["state"] in (State.PENDING, State.READY):
        answer = Answer(State.PENDING, "" if draft.facts.active else f"NodeSupply {draft.supply.name} is not active")
    else:
        answer = None
    if answer and entry["state"] == answer.state == State.READY:
        # Kueue lets the placement change only by way of another state.
        placed = [each["name"] for each in entry.get("podSetUpdates", ())]
        answer = answer if placed == [each.name for each in answer.placed] else answer._replace(state=State.PENDING)
    if answer and (checks := answered(job, draft.facts.checks, answer, draft.now)):
        draft.plan.replies.append(Reply(job, checks, event(happening, answer.message) if happening else None))
    elif job.has_quota and entry["state"] == State.RETRY and job.requeue_at > draft.now:
        draft.plan.evictions.append(job)  # Kueue would evict it only after the back-off, and block its quota so long.


def _without_quota(job: Job, claim: Claim | None) -> Answer | None:
    """A stopped queue takes quota away and resets nothing. A Ready left over would admit it without nodes."""
    if claim:
        return Answer(State.PENDING, claim.failure)
    return None if job.is_at_rest or job.reserved_at else Answer(State.PENDING, "It waits for quota")


def _progress(draft: Draft, job: Job, claim: Claim) -> Answer:
    """The placement is sent even while Pending: an admitted job's next attempt needs it."""
    keys = {each.key for each in claim.shares}
    placed = tuple(each for each in job.demands if each.key in keys)
    found = [(share, *standing(draft, job, share)) for share in claim.shares]
    if all(ready >= share.count for share, ready, _ in found):
        counts = Counter(each.group for share in claim.shares for each in draft.held_by(share.key))
        groups = ", ".join(f"{count} of group {group}" for group, count in counts.items())
        return Answer(State.READY, f"Its nodes are ready: {groups}", placed)
    parts = [
        f"{ready} of {counted(share.count, 'node')} ready in group {share.group}" + f" ({obstacle})" * bool(obstacle)
        for share, ready, obstacle in found
    ]
    if waits := [each.since for each in claim.shares if each.since]:
        parts.append(f"the timeout falls at {format_time(min(waits) + draft.supply.timeout)}")
    return Answer(State.PENDING, printable("; ".join(parts), 2000), placed)
