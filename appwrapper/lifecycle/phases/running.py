"""The phase Running: watch the attempt until it succeeds, fails or is suspended."""

from dataclasses import replace

from appwrapper.api.attempts import CurrentAttempt, OpenTrouble
from appwrapper.api.conditions import ConditionType, Reason
from appwrapper.api.policy import NEVER
from appwrapper.formats.durations import format_duration
from appwrapper.formats.text import counted, printable
from appwrapper.lifecycle.conditions import Readiness
from appwrapper.lifecycle.draft import Draft
from appwrapper.lifecycle.health.census import Census, recount, take_census, tally
from appwrapper.lifecycle.health.disruptions import AFTERMATH, all_disruptions, is_fenced_off, open_disruptions
from appwrapper.lifecycle.health.exit_codes import record_exit_codes
from appwrapper.lifecycle.health.failures import STATUS_LAG
from appwrapper.lifecycle.health.findings import Trouble
from appwrapper.lifecycle.health.hangs import watch_for_hang
from appwrapper.lifecycle.health.obstacles import main_obstacle
from appwrapper.lifecycle.health.surplus import record_surplus
from appwrapper.lifecycle.health.trouble import find_trouble
from appwrapper.lifecycle.lull import lull_for
from appwrapper.lifecycle.phases.requests import restart
from appwrapper.lifecycle.phases.sizes import end_joining, record_regrowth
from appwrapper.lifecycle.phases.success import settle_success
from appwrapper.lifecycle.plan import Delete, Live
from appwrapper.lifecycle.recovery import skips_failure_grace
from appwrapper.lifecycle.refill import refill_budget
from appwrapper.lifecycle.retries import end_attempt, interrupt_attempt

# Containers of one pod often end a moment apart, and that is not worth telling.
_LINGERING_PATIENCE = 5


def running(draft: Draft) -> None:
    """Takes the next step for a Running AppWrapper. In order of rank: success, a suspension, a restart, trouble."""
    if _may_hide_an_eviction(draft):
        return  # The end of the Events' list wakes us.
    census = take_census(draft)
    if settle_success(draft, census):
        return
    if draft.must_stop:
        interrupt_attempt(draft)
        return
    if draft.policy.restart_requested:
        restart(draft)
        return
    record_regrowth(draft, recount(draft, census))
    census = recount(draft, census)
    for each in census:
        _record_stage(draft, each)
        end_joining(draft, each)
    undecided_until = record_exit_codes(draft, census)
    census = recount(draft, census)
    trouble, next_deadline = find_trouble(draft, census)
    for moment in filter(None, (undecided_until, next_deadline)):
        draft.wake_at(moment)
    if trouble or next_deadline or draft.policy.fast_recovery:  # An outage changes nothing for the others.
        draft.record_outages()
    trouble = record_surplus(draft, census) or trouble
    if not trouble and not draft.attempt.trouble:
        trouble = watch_for_hang(draft)

    if trouble and trouble.may_heal and draft.now < _grace_deadline(draft) and not skips_failure_grace(draft, census):
        _allow_time_to_heal(draft, trouble)
    elif undecided_until:
        return
    elif trouble:
        if draft.require_live(Live.OBJECTS):
            end_attempt(draft, trouble)
        return
    else:
        _record_recovery(draft, census)
        refill_budget(draft)
    record_readiness(draft, census)


def record_readiness(draft: Draft, census: list[Census], *, may_be_ready: bool = True) -> None:
    """Counts the ready pods, and names the main obstacle if some are lacking."""
    extra = sum(each.extra for each in census)  # They are never missed, but the count should show the job's size.
    ready, expected = (count + extra for count in tally(census))
    draft.count_pods(ready, expected)
    message = f"{ready} of {counted(expected, 'pod')} ready"
    if ready < expected or not may_be_ready:
        draft.readiness = Readiness(False, Reason.WAITING_FOR_PODS, message)
        if obstacle := main_obstacle(draft, census):
            draft.readiness = Readiness(False, obstacle.reason, f"{message}; {obstacle.text}")
        if ready < expected and not draft.attempt.ready_at and not draft.attempt.trouble:
            draft.lull = lull_for(ready, expected)
        return
    if not draft.attempt.ready_at:
        draft.record(replace(draft.attempt, ready_at=int(draft.now)))
    if not draft.conditions.holds(ConditionType.PODS_READY):
        draft.report(Reason.SUFFICIENT_PODS_READY, message)
    draft.readiness = Readiness(True, Reason.SUFFICIENT_PODS_READY, message)
    if left_running := _await_lingering(draft, census):
        draft.readiness = Readiness(True, Reason.CONTAINERS_LEFT_RUNNING, f"{message}; {left_running}")


def _may_hide_an_eviction(draft: Draft) -> bool:
    """Says whether a pod looks successful, while the Event that alone would tell otherwise cannot be known yet."""
    return not draft.observed.warnings_are_listed and any(pod.phase == "Succeeded" for pod in draft.owned.pods)


def _record_stage(draft: Draft, census: Census) -> None:
    """Gives a warm-up of their own to pods that had to wait for others to complete."""
    deferred = census.progress.deferred
    is_new_stage = deferred != census.recorded.deferred_pods
    if census.found and is_new_stage and draft.require_live(Live.OBJECTS):
        message = f"Waiting for an earlier stage: {counted(deferred, 'pod')}"
        draft.set_component(census.index, replace(census.recorded, deferred_pods=deferred))
        draft.mark(census.index, ConditionType.STAGED, deferred > 0, Reason.WAITING_FOR_PODS, message, at=draft.now)
        draft.record(replace(draft.attempt, ready_at=0))
        draft.readiness = Readiness(False, Reason.WAITING_FOR_PODS, message)


def _await_lingering(draft: Draft, census: list[Census]) -> str:
    """Names the containers that keep a pod of the work from finishing, or wakes when it is time to name them."""
    found = [(pod.lingering, pod) for each in census if each.is_work for pod in each.pods if pod.lingering]
    if not found:
        return ""
    lingering, pod = min(found, key=lambda each: (each[0].since, each[1].name))
    return f"in {pod}, {lingering}" if draft.wait_out(lingering.since, _LINGERING_PATIENCE) else ""


def _grace_started(draft: Draft) -> float:
    """Returns when the failure grace period began. Further trouble does not start it again."""
    return draft.attempt.trouble.started_at if draft.attempt.trouble else int(draft.now)


def _grace_deadline(draft: Draft) -> float:
    return draft.deadline(_grace_started(draft), draft.policy.failure_grace)


def _allow_time_to_heal(draft: Draft, trouble: Trouble) -> None:
    """Puts the trouble on record, and waits until the failure grace period ends."""
    if not draft.attempt.trouble:
        draft.require_live(Live.OBJECTS)  # A cache that is still catching up must not raise an alarm.
        grace = format_duration(draft.policy.failure_grace)
        draft.report(trouble.reason, f"{trouble.message}; the failure grace period is {grace}", warning=True)
    ends_at = _grace_deadline(draft)
    known_end = int(ends_at) if ends_at < NEVER else 0  # It has none while the API server counts as down.
    open_trouble = OpenTrouble(trouble.reason, printable(trouble.message, 1000), _grace_started(draft), known_end)
    draft.record(replace(draft.attempt, trouble=open_trouble))
    draft.wait_until(ends_at)
    _clear_fenced_pods(draft)


def _clear_fenced_pods(draft: Draft) -> None:
    """Removes the pods of a node that will never report their end, so that their component can heal or fail at once."""
    stored = draft.wrapper.status.attempt.trouble
    if stored and stored.reason == Reason.DISRUPTED:  # Once they are gone, only that says whose fault it was.
        pods = [pod for pod in draft.owned.pods if not pod.gone and pod.deletion_grace != 0]
        draft.actions += [Delete(pod, force=True) for pod in pods if is_fenced_off(draft, pod)]


def _record_recovery(draft: Draft, census: list[Census]) -> None:
    """Writes down that the attempt is well again, so that no later trouble is put down to what came before."""
    if draft.attempt.trouble:
        settles_at = _settles_at(census)
        if draft.now < settles_at:
            draft.wake_at(settles_at)
        elif draft.require_live(Live.OBJECTS):
            draft.record(_recovered(draft), "Recovered within the failure grace period")
            draft.report(Reason.FOUND_NO_FAILED_PODS, "Recovered within the failure grace period")
        return
    # A disruption need not raise an alarm, as when other pods make up the count. Its pod may still stay for days.
    ended = [each.ended_at for each in open_disruptions(draft) if not each.goes_on and not each.pod.gone]
    if any(ended) and draft.wait_out(max(ended), AFTERMATH):
        draft.record(_recovered(draft), "The work went on after a disruption")


def _recovered(draft: Draft) -> CurrentAttempt:
    """Returns the record of an attempt that is well again. A hang may yet be put down to its last disruption."""
    disrupted_at = max([draft.attempt.disrupted_at, *(int(each.ended_at) for each in all_disruptions(draft))])
    return replace(draft.attempt, trouble=None, recovered_at=int(draft.now), disrupted_at=disrupted_at)


def _settles_at(census: list[Census]) -> float:
    """Returns until when the trouble stays open, so that the next crash does not begin a new grace period."""
    pods = [pod for each in census for pod in each.pods if not pod.finished]
    moments = [pod.settles_at for pod in pods]
    # A Job counts a restart after a reboot against its backoffLimit, and may fail a moment after the pod is back.
    moments += [pod.disruption.at + 2 * STATUS_LAG for pod in pods if pod.disruption and pod.disruption.at]
    return max(moments, default=0)
