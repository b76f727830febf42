"""Whether an exit code forbids a retry.

A code in `terminalExitCodes` does so in any pod. A code that is missing from `retryableExitCodes` does so only in the
first failure, because peers exit with codes of their own when they lose a rank. Neither does after a disruption.
"""

from bisect import bisect_right
from dataclasses import replace

from appwrapper.api.conditions import ConditionType, Reason
from appwrapper.lifecycle.draft import Draft
from appwrapper.lifecycle.facts.containers import Exit
from appwrapper.lifecycle.health.census import Census
from appwrapper.lifecycle.health.disruptions import AFTERMATH, all_disruptions, is_collateral
from appwrapper.lifecycle.health.failures import STATUS_LAG, Failure, describe, failures_of, is_past
from appwrapper.lifecycle.plan import Live

UNHEALTHY = ConditionType.UNHEALTHY
RETRYABLE_FAILURE = ConditionType.RETRYABLE_FAILURE

# A Job counts a crash when the container restarts, which the kubelet puts off for up to five minutes.
_LONGEST_BACK_OFF = 330


def record_exit_codes(draft: Draft, census: list[Census]) -> float | None:
    """Writes what the exit codes decide into the components' conditions, because the pods may not last.

    Returns the moment to wait for if an earlier failure may yet be reported, and otherwise None.
    """
    if not draft.policy.terminal_exit_codes and not draft.policy.retryable_exit_codes:
        return None
    excuses = _Excuses(draft)
    waits = []
    for each in census:
        if each.recorded.succeeded:
            continue
        failures = failures_of(draft.owned.pods_by_index[each.index])
        failures = sorted((it for it in failures if not is_past(draft, it.at)), key=lambda it: (it.at, it.pod.name))
        _record_retryable_failure(draft, each, failures)
        terminal = next((it for it in failures if _is_terminal(draft, it, excuses)), None)
        if UNHEALTHY in each.recorded.conditions:
            if terminal is None:
                _reconsider(draft, each, excuses)
        elif terminal and _may_not_be_first(draft, terminal):
            waits.append(terminal.at + STATUS_LAG)
        elif terminal and draft.require_live(Live.OBJECTS):
            draft.mark(each.index, UNHEALTHY, True, Reason.TERMINAL_EXIT_CODE, describe(draft, terminal))
    return min(waits, default=None)


def terminal_crash(draft: Draft, census: Census) -> Failure | None:
    """Returns the crash loop that forbids a retry if the component's present trouble ends the attempt.

    One restart, as by a liveness probe, must not doom a job merely because its code is not listed as retryable.
    """
    if not draft.policy.retryable_exit_codes:
        return None
    excuses = _Excuses(draft)
    pods = sorted(draft.owned.pods_by_index[census.index], key=lambda pod: pod.name)
    for failure in failures_of(pods):
        if not failure.exit or not _forbids_retry(draft, failure.exit) or not _is_looping(draft, census, failure):
            continue
        # The kubelet keeps only the latest crashes, but the loop is as old as the trouble.
        began_at = failure.at
        if draft.attempt.trouble:
            began_at = min(began_at, draft.attempt.trouble.started_at)
        if not excuses.follows_disruption(began_at) and not excuses.follows_failure(began_at):
            return failure
    return None


class _Excuses:
    """The things in this attempt to which a later failure is put down."""

    def __init__(self, draft: Draft) -> None:
        self.disruptions = all_disruptions(draft)
        pods = draft.owned.pods
        moments = [each.at for each in failures_of(pods) if _is_retryable(draft, each)]
        moments += [each.conditions.since(RETRYABLE_FAILURE) for each in draft.status.components]
        # An operator deletes the peers of a pod that failed within the same second, so that second excuses nothing.
        moments += [pod.interruption.at + 1 for pod in pods if pod.interruption and not pod.disruption]
        self._failures = sorted(filter(None, moments))

    def follows_disruption(self, moment: float) -> bool:
        """Says whether a failure at that moment is put down to a disruption."""
        return is_collateral(moment, self.disruptions)

    def follows_failure(self, moment: float) -> bool:
        """Says whether a failure that may be retried came shortly before that moment, or in the same second."""
        earlier = bisect_right(self._failures, moment)
        return earlier > 0 and moment - self._failures[earlier - 1] <= AFTERMATH


def _forbids_retry(draft: Draft, exit_: Exit) -> bool:
    return not exit_.start_error and draft.policy.forbids_retry(exit_.code)


def _is_retryable(draft: Draft, failure: Failure) -> bool:
    return failure.exit is None or not _forbids_retry(draft, failure.exit)


def _is_terminal(draft: Draft, failure: Failure, excuses: _Excuses) -> bool:
    exit_ = failure.exit
    if exit_ is None or not _forbids_retry(draft, exit_) or excuses.follows_disruption(exit_.at):
        return False
    if exit_.code in draft.policy.terminal_exit_codes:
        return True
    return not exit_.restarted and not excuses.follows_failure(exit_.at)


def _is_looping(draft: Draft, census: Census, failure: Failure) -> bool:
    """Says whether the container is in a crash loop, at whatever point of it we look."""
    pod, exit_ = failure
    if exit_ is None or not exit_.restarted:
        return False
    if census.verdict and not census.verdict.succeeded:  # As a Job fails at its backoffLimit, and deletes the pod.
        return (census.verdict.at or draft.now) - exit_.at <= _LONGEST_BACK_OFF
    return not pod.leaving and (not exit_.overcome or draft.now < pod.settles_at)


def _may_not_be_first(draft: Draft, failure: Failure) -> bool:
    """Says whether a peer may have failed before it, on a node whose kubelet has yet to say so."""
    if failure.exit and failure.exit.code in draft.policy.terminal_exit_codes:
        return False
    if abs(draft.now - failure.at) >= STATUS_LAG:  # In either direction, because the node's clock may be ahead.
        return False
    return any(pod.phase == "Running" and not pod.failed and not pod.gone for pod in draft.owned.pods)


def _record_retryable_failure(draft: Draft, census: Census, failures: list[Failure]) -> None:
    """Keeps the time of a first failure, whose pod an operator may delete long before the peers give up."""
    if not draft.policy.retryable_exit_codes:
        return
    covered_until = census.recorded.conditions.since(RETRYABLE_FAILURE) + AFTERMATH
    first = next((each for each in failures if each.at > covered_until and _is_retryable(draft, each)), None)
    if first:
        draft.mark(census.index, RETRYABLE_FAILURE, True, Reason.FOUND_FAILED_PODS, describe(draft, first), at=first.at)


def _reconsider(draft: Draft, census: Census, excuses: _Excuses) -> None:
    """Takes back a terminal exit code that turns out to have followed the loss of a node."""
    reported_late = [each for each in excuses.disruptions if each.disruption.reported_late]
    if is_collateral(census.recorded.conditions.since(UNHEALTHY), reported_late) and draft.require_live(Live.OBJECTS):
        component = draft.status.components[census.index]
        draft.set_component(census.index, replace(component, conditions=component.conditions.without(UNHEALTHY)))
