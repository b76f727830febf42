"""The phase Running: watch the attempt until it succeeds, fails or is suspended."""

from appwrapper.api.status import ConditionType, Reason
from appwrapper.formats.durations import format_duration
from appwrapper.formats.text import counted
from appwrapper.lifecycle.draft import Draft
from appwrapper.lifecycle.health.census import Census, take_census, tally
from appwrapper.lifecycle.health.disruptions import AFTERMATH, open_disruptions
from appwrapper.lifecycle.health.exit_codes import record_exit_codes
from appwrapper.lifecycle.health.failures import STATUS_LAG
from appwrapper.lifecycle.health.obstacles import main_obstacle
from appwrapper.lifecycle.health.trouble import Trouble, find_trouble
from appwrapper.lifecycle.phases.success import settle_success
from appwrapper.lifecycle.phases.transitions import suspend
from appwrapper.lifecycle.plan import Live
from appwrapper.lifecycle.retries import end_attempt

READY = ConditionType.PODS_READY
UNHEALTHY = ConditionType.UNHEALTHY
STAGED = ConditionType.STAGED

# Containers of one pod often end a moment apart, and that is not worth telling.
_LINGERING_PATIENCE = 5


def running(draft: Draft) -> None:
    if settle_success(draft):
        return
    if draft.wrapper.suspend:
        suspend(draft)
        return
    census = take_census(draft)
    for each in census:
        _record_stage(draft, each)
    undecided_until = record_exit_codes(draft, census)
    if undecided_until:
        draft.wake_at(undecided_until)
    census = take_census(draft)
    trouble = find_trouble(draft, census)
    if trouble and trouble.may_heal and not _grace_is_over(draft):
        _warn(draft, trouble)
    elif undecided_until:
        return
    elif trouble:
        if draft.confirmed(Live.OBJECTS):
            end_attempt(draft, trouble)
        return
    else:
        _record_recovery(draft, census)
    set_readiness(draft, census)


def set_readiness(draft: Draft, census: list[Census], *, may_be_ready: bool = True) -> None:
    ready, expected = tally(census)
    draft.count_pods(ready, expected)
    message = f"{ready} of {counted(expected, 'pod')} ready"
    if ready >= expected and may_be_ready:
        if not draft.conditions.holds(READY):
            draft.report(Reason.SUFFICIENT_PODS_READY, message)
        if left_running := _await_lingering(draft, census):
            draft.set(READY, True, Reason.CONTAINERS_LEFT_RUNNING, f"{message}; {left_running}")
        else:
            draft.set(READY, True, Reason.SUFFICIENT_PODS_READY, message)
        return
    obstacle = main_obstacle(draft, census)
    reason = obstacle.reason if obstacle else Reason.WAITING_FOR_PODS
    message += f"; {obstacle.text}" if obstacle else ""
    draft.set(READY, False, Reason.INSUFFICIENT_PODS_READY if draft.status.is_warm else reason, message)


def _record_stage(draft: Draft, census: Census) -> None:
    """Pods that had to wait for others to complete get a warm-up of their own."""
    deferred, known = census.progress.deferred, census.recorded.conditions.get(STAGED)
    message = f"Waiting for an earlier stage: {counted(deferred, 'pod')}"
    if census.found and (known.message != message if known else deferred) and draft.confirmed(Live.OBJECTS):
        draft.mark(census.index, STAGED, bool(deferred), Reason.WAITING_FOR_PODS, message, at=draft.now)
        draft.set(READY, False, Reason.WAITING_FOR_PODS, message)


def _await_lingering(draft: Draft, census: list[Census]) -> str:
    """Names the containers that keep a pod of the work from finishing, or wakes when it is time to name them."""
    found = [(pod.lingering, pod) for each in census if each.is_work for pod in each.pods if pod.lingering]
    if not found:
        return ""
    lingering, pod = min(found, key=lambda each: (each[0].since, each[1].name))
    return f"in {pod}, {lingering}" if draft.is_over(lingering.since, _LINGERING_PATIENCE) else ""


def _record_recovery(draft: Draft, census: list[Census]) -> None:
    """Writes down that the attempt is well again, so that no later trouble is put down to what came before."""
    if draft.conditions.holds(UNHEALTHY):
        if _have_settled(draft, census) and draft.confirmed(Live.OBJECTS):
            draft.set(UNHEALTHY, False, Reason.FOUND_NO_FAILED_PODS, "Recovered within the failure grace period")
            draft.report(Reason.FOUND_NO_FAILED_PODS, "Recovered within the failure grace period")
        return
    # A disruption need not raise an alarm, as when other pods make up the count. Its pod may still stay for days.
    ended = [each.ended_at for each in open_disruptions(draft) if not each.goes_on and not each.pod.gone]
    if any(ended) and draft.is_over(max(ended), AFTERMATH):
        draft.set(UNHEALTHY, False, Reason.FOUND_NO_FAILED_PODS, "The work went on after a disruption", anew=True)


def _have_settled(draft: Draft, census: list[Census]) -> bool:
    """Until then the alarm stays on, so that the next crash does not begin a new grace period."""
    pods = [pod for each in census for pod in each.pods if not pod.finished]
    moments = [pod.settles_at for pod in pods]
    # A Job counts a restart after a reboot against its backoffLimit, and may fail a moment after the pod is back.
    moments += [pod.disruption.at + 2 * STATUS_LAG for pod in pods if pod.disruption and pod.disruption.at]
    moment = max(moments, default=0)
    if draft.now < moment:
        draft.wake_at(moment)
    return draft.now >= moment


def _grace_is_over(draft: Draft) -> bool:
    since = draft.conditions.since(UNHEALTHY) if draft.conditions.holds(UNHEALTHY) else int(draft.now)
    return draft.is_over(since, draft.policy.failure_grace)


def _warn(draft: Draft, trouble: Trouble) -> None:
    if not draft.conditions.holds(UNHEALTHY):
        draft.confirmed(Live.OBJECTS)  # A cache that is still catching up must not raise an alarm.
        grace = format_duration(draft.policy.failure_grace)
        draft.report(trouble.reason, f"{trouble.message}; the failure grace period is {grace}", warning=True)
    draft.set(UNHEALTHY, True, trouble.reason, trouble.message)
