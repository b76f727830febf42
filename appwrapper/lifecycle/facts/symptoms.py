"""What a pod's status says is wrong with it."""

from typing import NamedTuple

from appwrapper.api.conditions import Reason
from appwrapper.formats.durations import parse_time
from appwrapper.formats.text import printable
from appwrapper.formats.trees import Json, dig, mappings_at, number_at, text_at
from appwrapper.lifecycle.facts.containers import (
    KUBELET_LOST_IT,
    RUNTIME_LOST_IT,
    Container,
    Exit,
    finished_at,
    work_ended_at,
)

_PULL_ERRORS = ("ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull", "RegistryUnavailable")
_STABLE_RUN = 600  # After which the kubelet, too, forgets earlier crashes.
_ORDINARY_WAITS = ("", "ContainerCreating", "PodInitializing", "RestartingAllContainers")
_WAITS_BETWEEN_CRASHES = ("CrashLoopBackOff", "RunContainerError")
# Kueue sets its own when it fails a pod whose assigned node is unfit.
_DISRUPTION_CONDITIONS = ("DisruptionTarget", "TerminatedByKueue")
# The kubelet's and the node controller's reasons for ending a pod that did nothing wrong.
_NODE_REASONS = ("NodeLost", "NodeShutdown", "Shutdown", "Terminated", "Preempting")
_JOB_FINALIZER = "batch.kubernetes.io/job-tracking"


class Disruption(NamedTuple):
    """The cluster stopped a pod, or refused to start it."""

    cause: str
    at: float | None = None
    reported_late: bool = False  # The node tells of it only afterwards, so peers may have felt it before `at`.
    survived: bool = False  # The kubelet restarts the containers in the same pod.


class Interruption(NamedTuple):
    """A pod was disrupted or deleted before its work had ended."""

    at: float
    exited_cleanly: bool = False  # So Kubernetes says that it succeeded.
    counted_by_job: bool = False  # Its Job takes that for a completion, and will not run it again.


class Obstacle(NamedTuple):
    """Something keeps a pod from being ready."""

    reason: Reason
    detail: str


def is_ready(pod: Json, containers: list[Container]) -> bool:
    """Says whether it is Ready, or stopped being so only because a container completed while the others work on."""
    if _condition(pod, "Ready").get("status") == "True":
        return True
    workers = [each for each in containers if not each.is_init]
    busy = [each for each in workers if not each.has_completed]
    return len(busy) < len(workers) and all(each.status.get("ready") for each in busy)


def has_sandbox(pod: Json, containers: list[Container]) -> bool:
    """Says whether the kubelet has set up its volumes and its network."""
    if any(each.is_running for each in containers):
        return True
    return _condition(pod, "PodReadyToStartContainers").get("status") == "True"


def exits(pod: Json, containers: list[Container]) -> tuple[Exit, ...]:
    """Returns its containers' failures: the final ones first, and then in order of time."""
    deleted_at = _deleted_at(pod)
    is_over = dig(pod, "status", "phase") == "Failed" and deleted_at is None
    found = []
    for each in containers:
        if each.is_sidecar:  # The kubelet kills it when the pod ends, so its code says nothing about the work.
            continue
        if each.end:
            found.append(each.exit_in(each.end, restarted=not each.has_ended and not is_over))
        if each.last_end:
            found.append(each.exit_in(each.last_end, restarted=True))
    failures = [each for each in found if each]
    if deleted_at is not None:  # Later codes are those of being stopped.
        failures = [each for each in failures if 0 < each.at < deleted_at]
    return in_order(failures)


def in_order(failures: list[Exit]) -> tuple[Exit, ...]:
    """Puts the final exits first, and otherwise the earlier ones."""
    return tuple(sorted(failures, key=lambda each: (each.restarted, each.overcome, each.at)))


def settles_at(containers: list[Container]) -> float:
    """Returns when a container that keeps crashing has outlasted its previous run by enough to count as healed."""
    moments = [0.0]
    for each in containers:
        if number_at(each.status, "restartCount") < 2 or not each.last_end or _was_lost(each.last_end):
            continue
        lasted = finished_at(each.last_end) - parse_time(text_at(each.last_end, "startedAt"))
        if lasted < _STABLE_RUN:
            moments.append(each.started_at + 2 * max(lasted, 5))
    return max(moments)


def failure(pod: Json) -> str:
    """Returns the kubelet's words where it failed the pod as a whole, as over a deadline or a storage limit."""
    return _joined(text_at(pod, "status", "reason"), text_at(pod, "status", "message").strip())


def disruption(pod: Json, containers: list[Container]) -> Disruption | None:
    """Returns how the cluster disrupted the pod, if it did."""
    return _announced(pod, containers) or _ended_by_node(pod, containers) or _lost_by_node(pod, containers)


def interruption(pod: Json, containers: list[Container], disrupted: Disruption | None) -> Interruption | None:
    """Returns when the pod was told to stop, if its work had not ended by then."""
    phase = dig(pod, "status", "phase")
    deleted_at = _deleted_at(pod)
    if disrupted and not disrupted.survived:
        told_at = disrupted.at or 0
    elif deleted_at is None or 0 < work_ended_at(containers) < deleted_at:
        return None
    elif deleted_at:
        told_at = deleted_at
    elif phase in ("Succeeded", "Failed"):  # Only its earlier states could tell.
        return None
    else:
        told_at = parse_time(text_at(pod, "metadata", "deletionTimestamp"))
    exited_cleanly = phase == "Succeeded"
    # A Job takes its finalizer off once it has counted a pod. So it has yet to count this one, and sees a success.
    is_tracked = _JOB_FINALIZER in (dig(pod, "metadata", "finalizers") or ())
    return Interruption(told_at, exited_cleanly, counted_by_job=exited_cleanly and is_tracked)


def obstacle(pod: Json, containers: list[Container]) -> Obstacle | None:
    """Returns what keeps a pod from being ready, beyond the ordinary steps of starting."""
    scheduled = _condition(pod, "PodScheduled")
    if scheduled.get("status") == "False":
        gated = scheduled.get("reason") == "SchedulingGated"
        reason = Reason.WAITING_FOR_PODS if gated else Reason.UNSCHEDULABLE
        return Obstacle(reason, _joined(text_at(scheduled, "reason"), text_at(scheduled, "message")))
    if dig(pod, "status", "phase") in ("Succeeded", "Failed"):
        return None
    for each in containers:
        if each.is_sidecar and work_ended_at(containers):  # The kubelet is stopping it.
            continue
        if found := _crash_loop(each) or _wait(each):
            return found
    if dig(pod, "status", "phase") == "Running" and not is_ready(pod, containers):
        message = text_at(_condition(pod, "Ready"), "message")
        return Obstacle(Reason.PODS_NOT_READY, _joined("running but not Ready", message))
    return None


def has_invalid_image(containers: list[Container]) -> bool:
    """Says whether the kubelet cannot even parse the name of a container's image."""
    return any(text_at(each.status, "state", "waiting", "reason") == "InvalidImageName" for each in containers)


def _crash_loop(container: Container) -> Obstacle | None:
    """Gives one answer all the way round the loop: just ended, backing off, or an init container trying again."""
    waiting = text_at(container.status, "state", "waiting", "reason")
    is_trying_again = container.is_running and container.is_init and not container.is_sidecar
    crash = None
    if container.end and not container.has_ended:
        crash = container.exit_in(container.end, restarted=True)
    elif is_trying_again or waiting in _WAITS_BETWEEN_CRASHES:
        crash = container.exit_in(container.last_end, restarted=True)
    if crash and crash.start_error:
        return Obstacle(Reason.CRASH_LOOPING, str(crash))
    if not crash and waiting != "CrashLoopBackOff":
        return None
    code = crash.code if crash else number_at(container.last_end, "exitCode")
    cause = f" ({crash.reason})" if crash and crash.reason not in ("", "Error") else ""
    return Obstacle(Reason.CRASH_LOOPING, f"container {container.name}: CrashLoopBackOff, last exit code {code}{cause}")


def _wait(container: Container) -> Obstacle | None:
    waiting = text_at(container.status, "state", "waiting", "reason")
    if waiting in _ORDINARY_WAITS:
        return None
    reason = Reason.IMAGE_PULL_FAILED if waiting in _PULL_ERRORS else Reason.CONTAINER_ERROR
    message = text_at(container.status, "state", "waiting", "message")
    return Obstacle(reason, _joined(f"container {container.name}", waiting, message))


def _announced(pod: Json, containers: list[Container]) -> Disruption | None:
    """Finds an eviction or a preemption, which leaves a condition on the pod."""
    for type_ in _DISRUPTION_CONDITIONS:
        found = _condition(pod, type_)
        if found.get("status") != "True":
            continue
        at = parse_time(text_at(found, "lastTransitionTime"))
        # The kubelet stops the containers first and sets the condition afterwards. Everyone else sets it first.
        by_kubelet = found.get("reason") == "TerminationByKubelet"
        if not by_kubelet and 0 < work_ended_at(containers) < at:  # A drain also evicts pods that have finished.
            continue
        cause = _joined(text_at(found, "reason") or type_, text_at(found, "message").strip())
        return Disruption(cause, at or None, reported_late=by_kubelet)
    return None


def _ended_by_node(pod: Json, containers: list[Container]) -> Disruption | None:
    """Finds a rejection, a shutdown or an eviction that shows only in the pod's own reason."""
    reason, message = text_at(pod, "status", "reason"), text_at(pod, "status", "message")
    if not reason or reason == "DeadlineExceeded":
        return None
    # Any part of the kubelet may reject a pod, each under a reason of its own. A rejected pod has no containers.
    was_rejected = message.startswith("Pod was rejected") or (not containers and reason != "Evicted")
    # The kubelet also says Evicted of a pod that overran its own storage limit.
    was_stopped = reason in _NODE_REASONS or (reason == "Evicted" and "limit" not in message)
    if not was_rejected and not was_stopped:
        return None
    since = text_at(_condition(pod, "Ready"), "lastTransitionTime") or text_at(pod, "status", "startTime")
    return Disruption(failure(pod), parse_time(since) or None, reported_late=not was_rejected)


def _lost_by_node(pod: Json, containers: list[Container]) -> Disruption | None:
    """Finds a reboot, or a runtime that lost its state. Nothing tells of those but a made-up exit."""
    workers = [each for each in containers if (each.end or each.last_end) and not each.is_sidecar]
    if not workers or text_at(pod, "status", "reason"):
        return None
    # When a pod ends for another cause, the kubelet also "cannot locate" the containers that it never started.
    has_failed = any(each.has_ended and each.exit_in(each.end, restarted=False) for each in workers)
    has_other_cause = has_failed or _deleted_at(pod) is not None
    for each in workers:
        end = each.end if _was_lost(each.end) else each.last_end
        if not _was_lost(end) or (end["reason"] == KUBELET_LOST_IT and has_other_cause):
            continue
        noticed = _condition(pod, "PodReadyToStartContainers") or _condition(pod, "Ready")
        at = each.started_at or finished_at(end) or parse_time(text_at(noticed, "lastTransitionTime"))
        cause = f"its node lost container {each.name}, as in a reboot ({end['reason']})"
        survived = each.restarts_after(number_at(end, "exitCode"))
        return Disruption(cause, at or None, reported_late=True, survived=survived)
    return None


def _was_lost(end: Json) -> bool:
    return end.get("reason") in (RUNTIME_LOST_IT, KUBELET_LOST_IT)


def _deleted_at(pod: Json) -> float | None:
    """Returns when its deletion was asked for: None if it was not, and 0 once the last step has erased that time."""
    deadline = text_at(pod, "metadata", "deletionTimestamp")
    if not deadline:
        return None
    grace = number_at(pod, "metadata", "deletionGracePeriodSeconds")
    return parse_time(deadline) - grace if grace else 0


def _condition(pod: Json, type_: str) -> Json:
    return next((each for each in mappings_at(pod, "status", "conditions") if each.get("type") == type_), {})


def _joined(*parts: str) -> str:
    return printable(": ".join(filter(None, parts)), 300)
