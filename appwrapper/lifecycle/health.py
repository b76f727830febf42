"""What a running attempt's components and pods say about it."""

from collections.abc import Iterator
from dataclasses import dataclass

from appwrapper.api.durations import format_duration
from appwrapper.api.status import ComponentStatus, ConditionType, Reason
from appwrapper.api.text import counted
from appwrapper.kinds import kind_of
from appwrapper.lifecycle.draft import Draft
from appwrapper.lifecycle.records import Deployed, Exit, Pod


@dataclass(frozen=True, slots=True)
class Trouble:
    reason: Reason
    message: str
    may_heal: bool = False  # It gets the failure grace period.
    retryable: bool = True
    disruption: bool = False  # Not the job's fault, so it spends no retry.


@dataclass(frozen=True, slots=True)
class Census:
    """One component's pods against what it should have."""

    index: int
    recorded: ComponentStatus
    found: Deployed | None
    pods: list[Pod]  # Without those on their way out.
    judged: bool  # It has a verdict of its own.
    expected: int
    succeeded: int
    ready: int  # Or succeeded, and never more than expected.
    present: int

    @property
    def failed(self) -> list[Pod]:
        return [pod for pod in self.pods if pod.phase == "Failed"]

    @property
    def is_work(self) -> bool:
        """Whether the AppWrapper's success waits for it."""
        return self.judged or self.recorded.pod_count > 0

    @property
    def success(self) -> str | None:
        """Why it has succeeded, if it has."""
        if self.judged:
            verdict = self.found.verdict if self.found else None
            return verdict.message if verdict and verdict.succeeded else None
        if self.is_work and len(self.pods) == self.succeeded >= self.recorded.pod_count:
            return f"{counted(self.succeeded, 'pod')} succeeded"
        return None


def take_census(draft: Draft) -> list[Census]:
    return [_census(draft, index, recorded) for index, recorded in enumerate(draft.status.components)]


def _census(draft: Draft, index: int, recorded: ComponentStatus) -> Census:
    found = draft.owned.by_index.get(index)
    pods = [pod for pod in draft.owned.pods_by_index[index] if not pod.leaving]
    kind = kind_of(recorded.api_version, recorded.kind)
    expected = recorded.pod_count
    if found and found.wanted_pods is not None:
        expected = max(0, min(expected, found.wanted_pods))
    # A succeeded pod may since have been collected, so the component's own count can be the higher.
    succeeded = max(sum(pod.phase == "Succeeded" for pod in pods), found.finished_pods if found else 0)
    ready = succeeded + sum(pod.ready and not pod.finished for pod in pods)
    present = succeeded + sum(pod.phase != "Succeeded" for pod in pods)
    if recorded.succeeded:
        ready = present = expected
    judged = bool(kind and kind.verdict) and index not in draft.observed.unreadable
    return Census(index, recorded, found, pods, judged, expected, succeeded, min(ready, expected), present)


def is_warm(draft: Draft) -> bool:
    """Whether this attempt's pods have all been ready at some time."""
    ready = ConditionType.PODS_READY
    return draft.conditions.holds(ready) or draft.conditions.reason(ready) == Reason.INSUFFICIENT_PODS_READY


def readiness(census: list[Census]) -> str:
    return f"{sum(each.ready for each in census)} of {counted(sum(each.expected for each in census), 'pod')} ready"


def find_trouble(draft: Draft, census: list[Census]) -> Trouble | None:
    """The most pressing thing that is wrong."""
    unfinished = [each for each in census if not each.recorded.succeeded]
    troubles = [
        trouble
        for rule in (_missing, _evacuated, _failed_component, _late, _failed_pods, _lost_pods)
        for each in unfinished
        for trouble in rule(draft, each)
    ]
    return troubles[0] if troubles else None


def terminal_exit(draft: Draft, census: Census) -> str:
    """The exit that forbids a retry, if there was one. It is recorded, because the pod may not last."""
    for pod in sorted(census.failed, key=lambda pod: pod.name):
        for exit_ in pod.exits:
            if draft.policy.forbids_retry(exit_.code):
                return _describe(pod, exit_)
    return ""


def _missing(draft: Draft, census: Census) -> Iterator[Trouble]:
    found = census.found
    if census.index in draft.observed.unreadable or (found and found.verdict):
        return
    if found is None or found.leaving:
        yield Trouble(Reason.MISSING_COMPONENT, f"{census.recorded} was deleted from outside", retryable=False)


def _evacuated(draft: Draft, census: Census) -> Iterator[Trouble]:
    for pod in census.pods if draft.observed.nodes else ():
        node = draft.observed.nodes.get(pod.node)
        for resource in pod.resources if node and not pod.finished else ():
            if node and resource in node.evacuate:
                message = f"Pod {pod.name} uses {resource} on node {pod.node}, flagged {node.evacuate[resource]}"
                yield Trouble(Reason.AUTOPILOT_NO_EXECUTE, message, disruption=True)


def _failed_component(draft: Draft, census: Census) -> Iterator[Trouble]:
    verdict = census.found.verdict if census.found else None
    if verdict and not verdict.succeeded:
        details = "; ".join(filter(None, [verdict.message.rstrip("."), _first_failure(census)]))
        yield Trouble(Reason.FAILED_COMPONENT, f"{census.recorded} failed{': ' * bool(details)}{details}")


def _late(draft: Draft, census: Census) -> Iterator[Trouble]:
    if is_warm(draft) or census.ready >= census.expected:
        return
    started, policy = draft.status.attempt_started, draft.policy
    if census.present < census.expected and draft.is_over(started, policy.admission_grace):
        state = f"created {census.present} of {counted(census.expected, 'pod')}"
        period = f"admission grace period of {format_duration(policy.admission_grace)}"
    elif census.present >= census.expected and draft.is_over(started, policy.warmup_grace):
        state = f"had {census.ready} of {counted(census.expected, 'pod')} ready"
        period = f"warm-up of {format_duration(policy.warmup_grace)}"
    else:
        return
    if not census.failed:  # Otherwise the failure grace period is running, and gives the better reason.
        yield Trouble(Reason.INSUFFICIENT_PODS_READY, f"{census.recorded} {state} within the {period}")


def _failed_pods(draft: Draft, census: Census) -> Iterator[Trouble]:
    terminal = census.recorded.conditions.get(ConditionType.UNHEALTHY)
    if terminal:
        yield Trouble(Reason.FOUND_FAILED_PODS, terminal.message, may_heal=True)
    elif census.failed and census.ready < census.expected:
        yield Trouble(Reason.FOUND_FAILED_PODS, _first_failure(census), may_heal=True)


def _lost_pods(draft: Draft, census: Census) -> Iterator[Trouble]:
    if is_warm(draft) and census.ready < census.expected:
        message = f"{census.recorded} is down to {census.ready} of {counted(census.expected, 'pod')} ready"
        yield Trouble(Reason.INSUFFICIENT_PODS_READY, message, may_heal=True)


def _first_failure(census: Census) -> str:
    pod = min(census.failed, key=lambda pod: pod.name, default=None)
    return _describe(pod, next(iter(pod.exits), None)) if pod else ""


def _describe(pod: Pod, exit_: Exit | None) -> str:
    where = f" on node {pod.node}" if pod.node else ""
    if exit_ is None:
        return f"Pod {pod.name} failed{where}"
    cause = f" ({exit_.reason})" if exit_.reason not in ("", "Error") else ""
    return f"Pod {pod.name} failed{where}: container {exit_.container} exited with code {exit_.code}{cause}"
