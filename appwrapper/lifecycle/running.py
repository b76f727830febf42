"""The phase Running: watch the attempt until it succeeds, fails or is suspended."""

from appwrapper.api.durations import format_duration
from appwrapper.api.status import ConditionType, Reason
from appwrapper.api.text import counted
from appwrapper.lifecycle.census import Census, take_census, tally
from appwrapper.lifecycle.draft import Draft
from appwrapper.lifecycle.health import Trouble, find_trouble, terminal_exit
from appwrapper.lifecycle.obstacles import main_obstacle
from appwrapper.lifecycle.plan import Live
from appwrapper.lifecycle.success import settle_success
from appwrapper.lifecycle.transitions import end_attempt, suspend

READY = ConditionType.PODS_READY
UNHEALTHY = ConditionType.UNHEALTHY
STAGED = ConditionType.STAGED


def running(draft: Draft) -> None:
    if settle_success(draft):
        return
    if draft.wrapper.suspend:
        suspend(draft)
        return
    for each in take_census(draft):
        _record_stage(draft, each)
        _record_terminal_exit(draft, each)
    census = take_census(draft)
    trouble = find_trouble(draft, census)
    if trouble and trouble.may_heal and not _grace_is_over(draft):
        _warn(draft, trouble)
    elif trouble:
        if draft.confirmed(Live.OBJECTS):
            end_attempt(draft, trouble)
        return
    elif draft.conditions.holds(UNHEALTHY) and _have_settled(draft, census) and draft.confirmed(Live.OBJECTS):
        draft.set(UNHEALTHY, False, Reason.FOUND_NO_FAILED_PODS, "Recovered within the failure grace period")
        draft.report(Reason.FOUND_NO_FAILED_PODS, "Recovered within the failure grace period")
    set_readiness(draft, census)


def set_readiness(draft: Draft, census: list[Census], *, may_be_ready: bool = True) -> None:
    ready, expected = tally(census)
    draft.count_pods(ready, expected)
    message = f"{ready} of {counted(expected, 'pod')} ready"
    if ready >= expected and may_be_ready:
        if not draft.conditions.holds(READY):
            draft.report(Reason.SUFFICIENT_PODS_READY, message)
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
        draft.mark(census.index, STAGED, bool(deferred), Reason.WAITING_FOR_PODS, message, anew=True)
        draft.set(READY, False, Reason.WAITING_FOR_PODS, message)


def _record_terminal_exit(draft: Draft, census: Census) -> None:
    if census.recorded.succeeded or UNHEALTHY in census.recorded.conditions:
        return
    has_lists = draft.policy.terminal_exit_codes or draft.policy.retryable_exit_codes
    if has_lists and (message := terminal_exit(draft, census)) and draft.confirmed(Live.OBJECTS):
        draft.mark(census.index, UNHEALTHY, True, Reason.TERMINAL_EXIT_CODE, message)


def _have_settled(draft: Draft, census: list[Census]) -> bool:
    """Until then the alarm stays on, so that the next crash does not begin a new grace period."""
    moment = max((pod.settles_at for each in census for pod in each.pods if not pod.finished), default=0)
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
