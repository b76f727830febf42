"""Causes that the kubelet gives only in Events: probes, hooks, volumes, sandboxes and some evictions.

Events can be late or lost, so these go into messages. Only `with_eviction` changes a verdict.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from appwrapper.api.conditions import Reason
from appwrapper.formats.durations import parse_time
from appwrapper.formats.objects import Key, version_of
from appwrapper.formats.text import printable
from appwrapper.formats.trees import Json, dig, mapping_at, text_at
from appwrapper.lifecycle.facts.containers import Exit
from appwrapper.lifecycle.facts.records import Pod
from appwrapper.lifecycle.facts.symptoms import Interruption, Obstacle

# While one of these goes on, the pod's status says only ContainerCreating.
_SETUP_FAILURES = (
    "FailedMount",
    "FailedAttachVolume",
    "FailedMapVolume",
    "FailedCreatePodSandBox",
    "FailedCreatePodContainer",
    "FailedPrepareDynamicResources",
    "NetworkNotReady",
)
_PROBE_FAILURE = "Unhealthy"
_HOOK_FAILURE = "FailedPostStartHook"
_EVICTION = "Evicted"
_DEADLY_PROBES = ("Liveness probe", "Startup probe")
_KILL_CODES = (137, 143)  # SIGKILL and SIGTERM.
# A kill follows its warning by a grace period. The kubelet also reports a repeated warning only every five minutes.
_KILL_LAG = 330


@dataclass(frozen=True, slots=True, kw_only=True)
class PodWarning:
    """A PodWarning is the kubelet's Event about one of our pods."""

    uid: str
    version: int = field(default=0, compare=False)
    wrapper: Key
    pod_uid: str
    container: str
    reason: str
    message: str
    at: float

    def explains(self, exit_: Exit) -> bool:
        """Says whether the kubelet killed the container over this. A failed hook always kills; a probe may yet pass."""
        if self.container != exit_.container or self.at < exit_.at - _KILL_LAG:
            return False
        return self.reason == _HOOK_FAILURE or (self.message.startswith(_DEADLY_PROBES) and exit_.code in _KILL_CODES)

    @classmethod
    def parse(cls, raw: Json, wrapper: Key) -> Self | None:
        """Returns None for an Event that adds nothing to the pod's status."""
        reason, subject = text_at(raw, "reason"), mapping_at(raw, "involvedObject")
        if reason not in (*_SETUP_FAILURES, _PROBE_FAILURE, _HOOK_FAILURE, _EVICTION):
            return None
        moments = (dig(raw, "series", "lastObservedTime"), raw.get("lastTimestamp"), raw.get("eventTime"))
        return cls(
            uid=text_at(raw, "metadata", "uid"),
            version=version_of(raw),
            wrapper=wrapper,
            pod_uid=text_at(subject, "uid"),
            container=text_at(subject, "fieldPath").partition("{")[2].removesuffix("}"),  # spec.containers{main}
            reason=reason,
            message=printable(text_at(raw, "message").strip().removesuffix(":"), 300),
            at=parse_time(next(filter(None, moments), "")),
        )


def by_pod(warnings: Sequence[PodWarning]) -> dict[str, list[PodWarning]]:
    """Groups them by their pod's UID, the latest first."""
    groups: dict[str, list[PodWarning]] = {}
    for each in sorted(warnings, key=lambda each: (each.at, each.version), reverse=True):
        groups.setdefault(each.pod_uid, []).append(each)
    return groups


def with_eviction(pod: Pod, warnings: Sequence[PodWarning]) -> Pod:
    """Returns the pod as failed if it exited with 0 when it was evicted over its own storage limit.

    The kubelet reports such a pod as Succeeded, with no reason.
    """
    eviction = next((each for each in warnings if each.reason == _EVICTION), None)
    if eviction is None or pod.phase != "Succeeded":
        return pod
    interruption = Interruption(eviction.at, exited_cleanly=True, counted_by_job=True)
    return replace(pod, phase="Failed", failure=f"{_EVICTION}: {eviction.message}", interruption=interruption)


def explain_exit(exit_: Exit, warnings: Sequence[PodWarning]) -> str:
    """Says how a container ended, and over what the kubelet killed it, if it did."""
    return f"{exit_}{_killed_over(exit_, warnings)}"


def explain_wait(pod: Pod, warnings: Sequence[PodWarning]) -> Obstacle:
    """Says what keeps an unready pod from being ready."""
    if pod.obstacle is None:
        for each in warnings:
            if each.reason in _SETUP_FAILURES and not pod.has_sandbox:
                return Obstacle(Reason.CONTAINER_ERROR, f"{each.reason}: {each.message}")
        return Obstacle(Reason.WAITING_FOR_PODS, "starting" if pod.node else "waiting for its scheduler")
    reason, detail = pod.obstacle
    if reason is Reason.CRASH_LOOPING and pod.exits:
        detail += _killed_over(max(pod.exits, key=lambda each: each.at), warnings)
    elif reason is Reason.PODS_NOT_READY:
        detail += next((f"; {each.message}" for each in warnings if each.reason == _PROBE_FAILURE), "")
    return Obstacle(reason, detail)


def _killed_over(exit_: Exit, warnings: Sequence[PodWarning]) -> str:
    if exit_.reason not in ("", "Error"):  # The runtime has named a cause of its own.
        return ""
    for each in warnings:
        if each.explains(exit_):
            return f" after {each.reason}: {each.message}"
    return ""
