"""The changes that a job's controller makes to its Workload's status, each as a merge patch of that status."""

from collections.abc import Sequence
from enum import StrEnum

from appwrapper.formats.durations import format_time, parse_time
from appwrapper.formats.objects import conditions_of
from appwrapper.formats.trees import Json, dig, mappings_at, number_at, text_at
from appwrapper.kueue.workload import V1BETA1

# After any other eviction, Kueue decides when the Workload may queue again.
_REQUEUED_AT_ONCE = ("Preempted", "NodeFailures")
_OUT_OF_TIME = "DeactivatedDueToMaximumExecutionTimeExceeded"

_Change = tuple[bool, str, str]  # Whether it holds, its reason and its message.


class Readiness(StrEnum):
    """The reasons of PodsReady. Kueue chooses its timeout by them."""

    WAIT_FOR_START = "WaitForStart"
    STARTED = "Started"
    WAIT_FOR_RECOVERY = "WaitForRecovery"
    RECOVERED = "Recovered"


_READINESS: dict[Readiness, _Change] = {
    reason: (holds, reason.value, message)
    for reason, holds, message in (
        (Readiness.WAIT_FOR_START, False, "The pods are not ready yet"),
        (Readiness.STARTED, True, "The pods are ready"),
        (Readiness.WAIT_FOR_RECOVERY, False, "The pods were ready, and some no longer are"),
        (Readiness.RECOVERED, True, "The pods are ready again"),
    )
}


def next_readiness(current: str, *, ready: bool) -> Readiness | None:
    """For an admitted one. None where nothing needs writing: to Kueue, an absent condition is WaitForStart."""
    has_been_ready = current in (Readiness.STARTED, Readiness.WAIT_FOR_RECOVERY, Readiness.RECOVERED)
    if ready:
        wanted = Readiness.RECOVERED if has_been_ready and current != Readiness.STARTED else Readiness.STARTED
    else:
        wanted = Readiness.WAIT_FOR_RECOVERY if has_been_ready else Readiness.WAIT_FOR_START
    return None if wanted == (current or Readiness.WAIT_FOR_START) else wanted


def with_readiness(workload: Json, readiness: Readiness, now: float) -> Json:
    return _with_conditions(workload, now, PodsReady=_READINESS[readiness])


def finished(workload: Json, reason: str, message: str, now: float) -> Json:
    return _with_conditions(workload, now, Finished=(True, reason, message))


def with_returned(workload: Json, counts: Sequence[int]) -> Json:
    pairs = zip(mappings_at(workload, "spec", "podSets"), counts, strict=True)
    return {"reclaimablePods": [{"name": pod_set["name"], "count": count} for pod_set, count in pairs if count]}


def evicted(workload: Json, now: float) -> Json:
    # Under a reason of our own, Kueue's integration would never requeue it if the mode changed just now.
    return _evicted(workload, now, "Preempted", "The next attempt needs all of its quota again")


def evicted_by_a_check(workload: Json, now: float) -> Json:
    return _evicted(workload, now, "AdmissionCheck", "An admission check asked for a retry")


def _evicted(workload: Json, now: float, reason: str, message: str) -> Json:
    """As with Kueue's own evictions, the admission checks must answer again, and a Retry is counted."""
    pending = {"state": "Pending", "message": message, "lastTransitionTime": format_time(now)}
    checks = [
        {"name": each["name"], **pending} | ({"retryCount": count} if (count := _retries_after_eviction(each)) else {})
        for each in mappings_at(workload, "status", "admissionChecks")
    ]
    conditions = _with_conditions(workload, now, Evicted=(True, reason, message))
    return {**conditions, "admissionChecks": checks or None, "unhealthyNodes": None}


def _retries_after_eviction(check: Json) -> int:
    count = number_at(check, "retryCount")
    return {"Retry": count + 1, "Pending": count}.get(text_at(check, "state"), 0)


def without_reservation(workload: Json, now: float) -> Json:
    """For an evicted one whose pods are gone. The returned counts can only be cleared in the same write."""
    conditions = conditions_of(workload)
    reason, message = (text_at(conditions, "Evicted", field) for field in ("reason", "message"))
    is_out_of_time = reason == _OUT_OF_TIME
    if reason.startswith("DeactivatedDueTo"):  # On reactivation, Kueue requeues only for the plain word.
        reason = "Deactivated"
    changes = {"QuotaReserved": (False, "Pending", message), "Requeued": (reason in _REQUEUED_AT_ONCE, reason, message)}
    patch: Json = {"admission": None, "reclaimablePods": None}
    if "PodsReady" in conditions:
        changes["PodsReady"] = _READINESS[Readiness.WAIT_FOR_START]
    if text_at(conditions, "Admitted", "status") == "True":
        changes["Admitted"] = (False, "NoReservation", "The quota has been given up")
        word = "Exexcution" if workload.get("apiVersion") == V1BETA1 else "Execution"  # Kueue's spelling.
        field = f"accumulatedPast{word}TimeSeconds"
        ran_for = max(0, int(now - parse_time(text_at(conditions, "Admitted", "lastTransitionTime"))))
        patch[field] = (
            None if is_out_of_time else number_at(workload, "status", field) + ran_for
        )  # Reactivation starts afresh.
    patch |= _with_conditions(workload, now, **changes)
    if (
        dig(workload, "spec", "active") is False
    ):  # Kueue sets it again while the pods go, and it would undo a reactivation.
        patch["conditions"] = [each for each in patch["conditions"] if each["type"] != "DeactivationTarget"]
    return patch


def _with_conditions(workload: Json, now: float, **changes: _Change) -> Json:
    conditions = conditions_of(workload)
    for type_, (holds, reason, message) in changes.items():
        unchanged = text_at(conditions, type_, "status") == str(holds)
        conditions[type_] = {
            "type": type_,
            "status": str(holds),
            "reason": reason,
            "message": message,
            "lastTransitionTime": conditions[type_]["lastTransitionTime"] if unchanged else format_time(now),
            "observedGeneration": number_at(workload, "metadata", "generation"),
        }
    return {"conditions": list(conditions.values())}
