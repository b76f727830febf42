"""A pod's containers, read as the kubelet reads them: which have ended, how, and which it will restart."""

from dataclasses import dataclass
from typing import NamedTuple

from appwrapper.formats.durations import parse_time
from appwrapper.formats.text import printable
from appwrapper.formats.trees import Json, dig, mapping_at, mappings_at, number_at, text_at

# With these reasons, no process returned the exit code. The runtime or the kubelet made it up.
RUNTIME_LOST_IT = "Unknown"  # 255: the runtime came back, and the process was gone.
KUBELET_LOST_IT = "ContainerStatusUnknown"  # 137: the runtime has no record of the container.
_RESTARTED_WITH_THE_REST = "RestartingAllContainers"  # 137: another container's restart rule removed it.
_NEVER_STARTED = ("StartError", "ContainerCannotRun")  # 127 or 128: there was no process.
_LONGEST_MESSAGE = 2048  # As much as the kubelet takes from a log.


class Exit(NamedTuple):
    """An Exit is a container's failure."""

    container: str
    code: int
    reason: str = ""
    at: float = 0
    restarted: bool = False  # In place, by the kubelet.
    overcome: bool = False  # The container has since completed, or is running again.
    start_error: str = ""  # Why there was no process. The code is then not the job's.
    message: str = ""  # The end of its termination message.

    def __str__(self) -> str:
        if self.start_error:
            return f"container {self.container} could not start: {self.start_error}"
        cause = f" ({self.reason})" if self.reason not in ("", "Error") else ""
        return f"container {self.container} exited with code {self.code}{cause}"


class Lingering(NamedTuple):
    """Lingering says that some containers have ended for good, and others keep the pod from finishing."""

    ended: tuple[str, ...]
    running: tuple[str, ...]
    since: float

    def __str__(self) -> str:
        ended = _named(self.ended, "has", "have")
        running = _named(self.running, "runs", "run")
        return f"{ended} ended, but {running} on"


@dataclass(slots=True)
class Container:
    """A Container is one container's spec beside its status."""

    spec: Json
    status: Json
    is_init: bool
    pod_restart_policy: str
    end: Json  # Its `state.terminated`, or empty.
    last_end: Json  # Its `lastState.terminated`, or empty.

    @property
    def name(self) -> str:
        """Returns its name."""
        return text_at(self.status, "name")

    @property
    def is_sidecar(self) -> bool:
        """Says whether the kubelet keeps it running beside the work, and stops it when the work ends."""
        return self.is_init and self.spec.get("restartPolicy") == "Always"

    @property
    def is_running(self) -> bool:
        """Says whether it has a process now."""
        return dig(self.status, "state", "running") is not None

    @property
    def started_at(self) -> float:
        """Returns when its present run began, or 0 if it is not running."""
        return parse_time(text_at(self.status, "state", "running", "startedAt"))

    @property
    def has_ended(self) -> bool:
        """Says whether it has ended and will not be restarted."""
        return bool(self.end) and not self.restarts_after(number_at(self.end, "exitCode"))

    @property
    def has_completed(self) -> bool:
        """Says whether it has ended for good, with the code 0."""
        return self.has_ended and not self.end.get("exitCode")

    def restarts_after(self, code: int) -> bool:
        """Says whether the kubelet restarts it after this code: by its rules, else its policy, else the pod's."""
        if any(_matches(rule, code) for rule in mappings_at(self.spec, "restartPolicyRules")):
            return True
        policy = self.spec.get("restartPolicy") or self.pod_restart_policy
        if self.is_init and not self.is_sidecar and policy == "Always":  # An init container has to complete only once.
            policy = "OnFailure"
        return policy == "Always" or (policy == "OnFailure" and code != 0)

    def exit_in(self, end: Json, *, restarted: bool) -> Exit | None:
        """Returns the failure that one of its ends records. Being lost or removed by the node is none."""
        code, reason = number_at(end, "exitCode"), text_at(end, "reason")
        if not code or reason in (RUNTIME_LOST_IT, KUBELET_LOST_IT, _RESTARTED_WITH_THE_REST):
            return None
        start_error = ""
        if reason in _NEVER_STARTED:
            start_error = _last_words(text_at(end, "message")) or reason
        # An init container is not over its crash until it completes.
        is_back = self.is_running and (self.is_sidecar or not self.is_init)
        overcome = is_back or self.has_completed
        message = text_at(end, "message")[-_LONGEST_MESSAGE:]
        return Exit(self.name, code, reason, finished_at(end), restarted, overcome, start_error, message)


def containers_of(pod: Json) -> list[Container]:
    """Returns those that have a status, init containers first."""
    policy = text_at(pod, "spec", "restartPolicy") or "Always"
    found = []
    for group, statuses in (("initContainers", "initContainerStatuses"), ("containers", "containerStatuses")):
        specs = {each.get("name"): each for each in mappings_at(pod, "spec", group)}
        for status in mappings_at(pod, "status", statuses):
            end = mapping_at(status, "state", "terminated")
            last_end = mapping_at(status, "lastState", "terminated")
            spec = specs.get(status.get("name"), {})
            found.append(Container(spec, status, group == "initContainers", policy, end, last_end))
    return found


def finished_at(end: Json) -> float:
    """Returns when a run ended, or 0 if the node does not know."""
    return parse_time(text_at(end, "finishedAt"))


def work_ended_at(containers: list[Container]) -> float:
    """Returns when the pod's work came to its end, well or badly, or 0 if it has not or that time is unknown."""
    for each in containers:
        if each.is_init and each.has_ended and not each.has_completed:
            return finished_at(each.end)
    moments = [finished_at(each.end) if each.has_ended else 0 for each in containers if not each.is_init]
    return max(moments) if moments and all(moments) else 0


def lingering(containers: list[Container]) -> Lingering | None:
    """Returns which containers run on after others have ended. Sidecars do not count: the kubelet stops those."""
    ended = [each for each in containers if not each.is_init and each.has_ended]
    if not ended:
        return None
    running = [each for each in containers if not each.is_init and each.is_running]
    if not running:
        return None
    since = max(finished_at(each.end) for each in ended)
    return Lingering(tuple(each.name for each in ended), tuple(each.name for each in running), since)


def _matches(rule: Json, code: int) -> bool:
    """Says whether a restart rule applies. Each of the actions that a rule may have restarts the container."""
    is_listed = code in (dig(rule, "exitCodes", "values") or ())
    operator = text_at(rule, "exitCodes", "operator")
    return (operator == "In" and is_listed) or (operator == "NotIn" and not is_listed)


def _last_words(message: str) -> str:
    """Shortens a runtime's error from the front, because each layer puts its own words before the cause."""
    return printable(message if len(message) <= 200 else f"...{message[-200:]}")


def _named(names: tuple[str, ...], singular: str, plural: str) -> str:
    if len(names) == 1:
        return f"container {names[0]} {singular}"
    return f"containers {', '.join(names)} {plural}"
