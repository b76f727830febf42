"""What a pod's status says is wrong with it."""

from collections.abc import Iterator
from typing import NamedTuple

from appwrapper.api.durations import parse_time
from appwrapper.api.status import Reason
from appwrapper.api.text import printable
from appwrapper.api.trees import Json, dig, mapping_at, mappings_at, number_at, text_at

_PULL_ERRORS = ("ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull", "RegistryUnavailable")
_STABLE_RUN = 600  # After which the kubelet, too, forgets earlier crashes.
_ORDINARY_WAITS = ("", "ContainerCreating", "PodInitializing")
# Kueue sets its own when it fails a pod whose assigned node is unfit.
_DISRUPTION_CONDITIONS = ("DisruptionTarget", "TerminatedByKueue")
# The kubelet's and the node controller's reasons for ending a pod that did nothing wrong.
_NODE_REASONS = (
    "NodeLost",
    "NodeShutdown",
    "Shutdown",
    "Terminated",
    "Preempting",
    "UnexpectedAdmissionError",
    "OutOf",
)


class Exit(NamedTuple):
    container: str
    code: int
    reason: str = ""
    at: float = 0
    restarted: bool = False  # In place, by the kubelet.

    def __str__(self) -> str:
        cause = f" ({self.reason})" if self.reason not in ("", "Error") else ""
        return f"container {self.container} exited with code {self.code}{cause}"


class Disruption(NamedTuple):
    cause: str
    at: float | None = None


class Obstacle(NamedTuple):
    reason: Reason
    detail: str


def _condition(pod: Json, type_: str) -> Json:
    return next((each for each in mappings_at(pod, "status", "conditions") if each.get("type") == type_), {})


def _container_statuses(pod: Json) -> list[Json]:
    return mappings_at(pod, "status", "initContainerStatuses") + mappings_at(pod, "status", "containerStatuses")


def _joined(*parts: str) -> str:
    return printable(": ".join(filter(None, parts)), 300)


def is_ready(pod: Json) -> bool:
    """A pod stops being Ready when one of its containers completes, though the others work on."""
    statuses = mappings_at(pod, "status", "containerStatuses")
    busy = [status for status in statuses if dig(status, "state", "terminated", "exitCode") != 0]
    winding_down = len(busy) < len(statuses) and all(status.get("ready") for status in busy)
    return _condition(pod, "Ready").get("status") == "True" or winding_down


def exits(pod: Json) -> Iterator[Exit]:
    """The non-zero ones, final ones first."""
    if dig(pod, "metadata", "deletionTimestamp"):  # These are the codes of being stopped.
        return
    # The kubelet kills sidecars when the pod ends, so their codes say nothing about the work.
    sidecars = {c.get("name") for c in mappings_at(pod, "spec", "initContainers") if c.get("restartPolicy")}
    final = dig(pod, "spec", "restartPolicy") == "Never" or dig(pod, "status", "phase") == "Failed"
    for state in ("state", "lastState"):
        for status in _container_statuses(pod):
            end = mapping_at(status, state, "terminated")
            if number_at(end, "exitCode") and status.get("name") not in sidecars:
                at, restarted = parse_time(text_at(end, "finishedAt")), state == "lastState" or not final
                yield Exit(text_at(status, "name"), end["exitCode"], text_at(end, "reason"), at, restarted)


def settles_at(pod: Json) -> float:
    """A container that keeps crashing is Ready between crashes. It has to outlast its previous run by a margin."""
    moments = [0.0]
    for status in _container_statuses(pod):
        previous = mapping_at(status, "lastState", "terminated")
        lasted = parse_time(text_at(previous, "finishedAt")) - parse_time(text_at(previous, "startedAt"))
        if number_at(status, "restartCount") >= 2 and previous and lasted < _STABLE_RUN:
            moments.append(parse_time(text_at(status, "state", "running", "startedAt")) + 2 * max(lasted, 5))
    return max(moments)


def disruption(pod: Json) -> Disruption | None:
    for type_ in _DISRUPTION_CONDITIONS:
        if (found := _condition(pod, type_)).get("status") == "True":
            cause = _joined(text_at(found, "reason") or type_, text_at(found, "message"))
            return Disruption(cause, parse_time(text_at(found, "lastTransitionTime")) or None)
    reason, message = text_at(pod, "status", "reason"), text_at(pod, "status", "message")
    # The kubelet also says Evicted of a pod that overran its own storage limit.
    if reason.startswith(_NODE_REASONS) or (reason == "Evicted" and "limit" not in message):
        since = text_at(_condition(pod, "Ready"), "lastTransitionTime") or text_at(pod, "status", "startTime")
        return Disruption(_joined(reason, message), parse_time(since) or None)
    return None


def obstacle(pod: Json) -> Obstacle | None:
    """What keeps a pod from being ready, beyond the ordinary steps of starting."""
    scheduled = _condition(pod, "PodScheduled")
    if scheduled.get("status") == "False":
        gated = scheduled.get("reason") == "SchedulingGated"
        reason = Reason.WAITING_FOR_PODS if gated else Reason.UNSCHEDULABLE
        return Obstacle(reason, _joined(text_at(scheduled, "reason"), text_at(scheduled, "message")))
    for status in _container_statuses(pod):
        name, waiting = f"container {text_at(status, 'name')}", text_at(status, "state", "waiting", "reason")
        if waiting == "CrashLoopBackOff":
            code = number_at(status, "lastState", "terminated", "exitCode")
            return Obstacle(Reason.CRASH_LOOPING, f"{name}: CrashLoopBackOff, last exit code {code}")
        if waiting not in _ORDINARY_WAITS:
            reason = Reason.IMAGE_PULL_FAILED if waiting in _PULL_ERRORS else Reason.CONTAINER_ERROR
            return Obstacle(reason, _joined(name, waiting, text_at(status, "state", "waiting", "message")))
    if dig(pod, "status", "phase") == "Running" and not is_ready(pod):
        message = text_at(_condition(pod, "Ready"), "message")
        return Obstacle(Reason.PODS_NOT_READY, _joined("running but not Ready", message))
    return None
