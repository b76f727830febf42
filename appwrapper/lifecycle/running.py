"""The phase Running: watch the attempt until it succeeds, fails or is suspended."""

from dataclasses import replace

from appwrapper.api.durations import format_duration
from appwrapper.api.status import ConditionType, Phase, Reason
from appwrapper.kinds import kind_of
from appwrapper.lifecycle.draft import Draft
from appwrapper.lifecycle.health import (
    Census,
    Trouble,
    find_trouble,
    is_warm,
    readiness,
    take_census,
    terminal_exit,
)
from appwrapper.lifecycle.plan import Live
from appwrapper.lifecycle.teardown import DELETING, remove
from appwrapper.lifecycle.transitions import end_attempt, suspend

READY = ConditionType.PODS_READY
UNHEALTHY = ConditionType.UNHEALTHY

# Workers often exit a moment after the pod that decides success. Deleting them would lose their logs.
STRAGGLER_GRACE = 5


def running(draft: Draft) -> None:
    if settle_success(draft):
        return
    if draft.wrapper.suspend:
        suspend(draft)
        return
    _record_terminal_exits(draft)
    census = take_census(draft)
    trouble = find_trouble(draft, census)
    if trouble and trouble.may_heal and not _grace_is_over(draft):
        _warn(draft, trouble)
    elif trouble:
        if draft.confirmed(Live.OBJECTS):
            end_attempt(draft, _with_exit_codes(draft, trouble))
        return
    elif draft.conditions.holds(UNHEALTHY):
        draft.set(UNHEALTHY, False, Reason.FOUND_NO_FAILED_PODS, "Recovered within the failure grace period")
        draft.report(Reason.FOUND_NO_FAILED_PODS, "Recovered within the failure grace period")
    _set_readiness(draft, census)


def settle_success(draft: Draft) -> bool:
    """Records each success, and says whether all the work is done. That outranks a suspension."""
    if draft.wrapper.suspend:  # Work that finished a moment ago must not run again.
        draft.confirmed(Live.OBJECTS)
    work = [each for each in take_census(draft) if each.is_work]
    for each in work:
        if not each.recorded.succeeded and each.success is not None and draft.confirmed(Live.OBJECTS):
            draft.mark(each.index, ConditionType.SUCCEEDED, True, Reason.COMPONENT_SUCCEEDED, each.success)
    if not work or not all(draft.status.components[each.index].succeeded for each in work):
        return False
    if _clear_living_pods(draft) and draft.confirmed(Live.OBJECTS):
        _succeed(draft, work)
    return True


def _clear_living_pods(draft: Draft) -> bool:
    """Kueue frees the quota on the phase Succeeded alone, so no pod may be alive by then."""
    living = {
        index: alive
        for index, pods in draft.owned.pods_by_index.items()
        if (alive := [pod for pod in pods if not pod.finished and not pod.gone])
    }
    if not living:
        return True
    done_at = max(each.conditions.since(ConditionType.SUCCEEDED) for each in draft.status.components)
    if not draft.wrapper.suspend and not draft.is_over(done_at, STRAGGLER_GRACE):
        return False
    components = [draft.owned.by_index[i] for i in living if i in draft.owned.by_index and _replaces_pods(draft, i)]
    remove(draft, components, [pod for pods in living.values() for pod in pods], directly=True)
    if draft.actions:  # A pod that has finished meanwhile keeps its logs.
        draft.confirmed(Live.OBJECTS)
    return False


def _replaces_pods(draft: Draft, index: int) -> bool:
    recorded = draft.status.components[index]
    kind = kind_of(recorded.api_version, recorded.kind)
    return kind is None or kind.outlives_success or not recorded.succeeded


def _succeed(draft: Draft, work: list[Census]) -> None:
    message = f"{', '.join(str(each.recorded) for each in work)} succeeded"
    draft.enter(Phase.SUCCEEDED, message)
    draft.set(ConditionType.QUOTA_RESERVED, False, Phase.SUCCEEDED, message)
    kept = f"The components are kept for {format_duration(draft.policy.success_ttl)}"
    draft.set(ConditionType.RESOURCES_DEPLOYED, True, Phase.SUCCEEDED, kept)
    draft.set(UNHEALTHY, False, Phase.SUCCEEDED, message)
    draft.set(READY, True, Reason.SUFFICIENT_PODS_READY, message)
    draft.unset(DELETING)


def _record_terminal_exits(draft: Draft) -> None:
    for each in take_census(draft) if draft.policy.terminal_exit_codes or draft.policy.retryable_exit_codes else ():
        recorded = each.recorded.succeeded or UNHEALTHY in each.recorded.conditions
        if not recorded and (message := terminal_exit(draft, each)) and draft.confirmed(Live.OBJECTS):
            draft.mark(each.index, UNHEALTHY, True, Reason.TERMINAL_EXIT_CODE, message)


def _with_exit_codes(draft: Draft, trouble: Trouble) -> Trouble:
    for component in draft.status.components:
        terminal = component.conditions.get(UNHEALTHY)
        if terminal and not component.succeeded and trouble.retryable:
            known = terminal.message in trouble.message
            message = trouble.message if known else f"{trouble.message}; {terminal.message}"
            return replace(trouble, message=f"{message}, a terminal exit code", retryable=False)
    return trouble


def _grace_is_over(draft: Draft) -> bool:
    since = draft.conditions.since(UNHEALTHY) if draft.conditions.holds(UNHEALTHY) else int(draft.now)
    return draft.is_over(since, draft.policy.failure_grace)


def _warn(draft: Draft, trouble: Trouble) -> None:
    message = f"{trouble.message}; the failure grace period is {format_duration(draft.policy.failure_grace)}"
    if not draft.conditions.holds(UNHEALTHY):
        # A cache that is still catching up must not raise an alarm.
        draft.confirmed(Live.OBJECTS)
        draft.report(trouble.reason, message, warning=True)
    draft.set(UNHEALTHY, True, trouble.reason, message)


def _set_readiness(draft: Draft, census: list[Census]) -> None:
    message = readiness(census)
    if all(each.ready >= each.expected for each in census):
        if not draft.conditions.holds(READY):
            draft.report(Reason.SUFFICIENT_PODS_READY, message)
        draft.set(READY, True, Reason.SUFFICIENT_PODS_READY, message)
    else:
        draft.set(
            READY,
            False,
            Reason.INSUFFICIENT_PODS_READY if is_warm(draft) else Reason.WAITING_FOR_PODS,
            message,
        )
