"""The conditions Unhealthy and PodsReady, derived from the attempt's record. Nothing else sets them."""

from typing import NamedTuple

from appwrapper.api.conditions import Condition, Conditions, ConditionType, Phase, Reason
from appwrapper.api.status import Status
from appwrapper.formats.text import printable

NOTHING_DEPLOYED = "Nothing is deployed"


class Readiness(NamedTuple):
    """Readiness is what a decision has found about the pods of the attempt."""

    is_ready: bool
    reason: Reason
    message: str


class _Wanted(NamedTuple):
    holds: bool
    reason: str
    message: str
    since: float | None = None  # None dates it from the last change of `holds`.


def derive_conditions(
    before: Status, after: Status, readiness: Readiness | None, message: str, now: float
) -> Conditions:
    """Returns the conditions of `after`. `message` explains the change of phase or of record, if there was one."""
    conditions = Conditions(after.conditions)
    derived = {
        ConditionType.PODS_READY: _pods_ready(before, after, readiness, message),
        ConditionType.UNHEALTHY: _unhealthy(before, after, message),
    }
    for type_, wanted in derived.items():
        if wanted:
            since = transition_time(conditions.get(type_), wanted.holds, now) if wanted.since is None else wanted.since
            conditions[type_] = Condition(
                str(wanted.holds), wanted.reason, printable(wanted.message, 1000), since, None
            )
    return conditions


def transition_time(old: Condition | None, holds: bool, now: float) -> float:
    """Returns a condition's lastTransitionTime, which moves only when its status does."""
    return old.since if old and old.status == str(holds) else int(now)


def _unhealthy(before: Status, after: Status, message: str) -> _Wanted | None:
    """Returns what Unhealthy becomes, or None if it stays as it is."""
    attempt, earlier = after.attempt, before.attempt
    if attempt.trouble:
        return _Wanted(True, attempt.trouble.reason, attempt.trouble.message, attempt.trouble.started_at)
    if _has_just_stopped(before, after):
        return _Wanted(False, Phase.SUSPENDED, NOTHING_DEPLOYED)
    if attempt.number != earlier.number:
        return _Wanted(False, Phase.RESUMING, message)
    if attempt.completed_at != earlier.completed_at:
        return _Wanted(False, Phase.SUCCEEDED, message)
    if attempt.recovered_at != earlier.recovered_at or earlier.trouble:
        return _Wanted(False, Reason.FOUND_NO_FAILED_PODS, message, attempt.recovered_at)
    return None


def _pods_ready(before: Status, after: Status, readiness: Readiness | None, message: str) -> _Wanted | None:
    """Returns what PodsReady becomes, or None if it stays as it is."""
    if readiness and after.is_attempting:
        has_lost_pods = not readiness.is_ready and after.attempt.ready_at
        reason = Reason.INSUFFICIENT_PODS_READY if has_lost_pods else readiness.reason
        return _Wanted(readiness.is_ready, reason, readiness.message)
    if after.phase is Phase.TERMINATING and after.conditions.holds(ConditionType.PODS_READY):
        return _Wanted(False, Phase.TERMINATING, "The AppWrapper is being deleted")
    if _has_just_stopped(before, after):
        return _Wanted(False, Phase.SUSPENDED, NOTHING_DEPLOYED)
    if after.phase is before.phase:
        return None
    match after.phase:
        case Phase.RESUMING:
            return _Wanted(False, Phase.RESUMING, "Creating the components")
        case Phase.RESETTING | Phase.FAILED:
            return _Wanted(False, after.phase, "The attempt has ended")
        case Phase.SUSPENDING:
            return _Wanted(False, Phase.SUSPENDING, message)
        case Phase.SUCCEEDED:
            return _Wanted(True, Reason.SUFFICIENT_PODS_READY, message)
    return None


def _has_just_stopped(before: Status, after: Status) -> bool:
    """Says whether a suspension has just ended. An AppWrapper that was created suspended has neither condition."""
    return after.phase is Phase.SUSPENDED and before.phase in (Phase.SUSPENDING, Phase.TERMINATING)
