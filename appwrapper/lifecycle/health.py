"""What is wrong with a running attempt, and whose fault it is."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from appwrapper.api.durations import format_duration
from appwrapper.api.status import ConditionType, Reason
from appwrapper.api.text import counted
from appwrapper.lifecycle.census import Census, is_crashing, is_stranded, stage_started
from appwrapper.lifecycle.draft import Draft
from appwrapper.lifecycle.obstacles import cannot_create, example_of, obstacle_of, refused_creates
from appwrapper.lifecycle.records import Pod
from appwrapper.lifecycle.symptoms import Exit

UNHEALTHY = ConditionType.UNHEALTHY

# For so long after a disruption, what else goes wrong is put down to it: peers crash when they lose a rank.
AFTERMATH = 300


@dataclass(frozen=True, slots=True)
class Trouble:
    reason: Reason
    message: str
    pod: Pod | None = None
    may_heal: bool = False  # It gets the failure grace period.
    retryable: bool = True

    @property
    def is_disruption(self) -> bool:
        """Not the job's fault, so it spends no retry."""
        return self.reason in (Reason.DISRUPTED, Reason.AUTOPILOT_NO_EXECUTE)


def find_trouble(draft: Draft, census: list[Census]) -> Trouble | None:
    """The most pressing thing that is wrong."""
    unfinished = [each for each in census if not each.recorded.succeeded]
    found = [
        (each, trouble)
        for rule in (_missing, _evacuated, _failed_component, _late, _stalled, _failed_pods, _lost_pods)
        for each in unfinished
        for trouble in rule(draft, each)
    ]
    if not found:
        return None
    component, trouble = found[0]
    terminal = next(filter(None, (each.recorded.conditions.get(UNHEALTHY) for each in unfinished)), None)
    if terminal and trouble.retryable:
        message = trouble.message if terminal.message in trouble.message else f"{trouble.message}; {terminal.message}"
        return replace(trouble, message=f"{message}, a terminal exit code", retryable=False)
    return _as_disruption(draft, component, trouble) or _with_crash_codes(draft, trouble)


def terminal_exit(draft: Draft, census: Census) -> str:
    """The exit that forbids a retry, if there was one. It is recorded, because the pod may not last."""
    policy = draft.policy
    for pod in sorted(draft.owned.pods_by_index[census.index], key=lambda pod: pod.name):
        for exit_ in pod.exits if not pod.disruption else ():
            # One restart by a liveness probe must not doom a job merely because its code is not listed as retryable.
            fatal = exit_.code in policy.terminal_exit_codes if exit_.restarted else policy.forbids_retry(exit_.code)
            if fatal and not _is_collateral(draft, exit_):
                return _describe(pod, exit_)
    return ""


def _missing(draft: Draft, census: Census) -> Iterator[Trouble]:
    found = census.found
    if census.index not in draft.observed.unreadable and not census.verdict and (found is None or found.leaving):
        yield Trouble(Reason.MISSING_COMPONENT, f"{census.recorded} was deleted from outside", retryable=False)


def _evacuated(draft: Draft, census: Census) -> Iterator[Trouble]:
    for pod in census.pods:
        node = draft.observed.nodes.get(pod.node)
        if node and not pod.finished:
            for resource in node.evacuate.keys() & pod.resources:
                message = f"{pod} uses {resource}, which is flagged {node.evacuate[resource]}"
                yield Trouble(Reason.AUTOPILOT_NO_EXECUTE, message, pod)


def _failed_component(draft: Draft, census: Census) -> Iterator[Trouble]:
    if census.verdict and not census.verdict.succeeded:
        pod = _culprit(draft, census)
        details = "; ".join(filter(None, [census.verdict.message.rstrip("."), _describe(pod) if pod else ""]))
        yield Trouble(Reason.FAILED_COMPONENT, f"{census.recorded} failed{': ' * bool(details)}{details}", pod)


def _late(draft: Draft, census: Census) -> Iterator[Trouble]:
    # With a failed pod the failure grace period is running, and gives the better reason.
    if draft.status.is_warm or census.ready >= census.expected or census.failed:
        return
    # Where each pod waits for the one before, the first is all that can be asked for this early.
    if census.present < (1 if census.progress.ordered else census.expected):
        period, name = draft.policy.admission_grace, "admission grace period"
        state = f"created {census.present} of {counted(census.expected, 'pod')}"
    else:
        period, name = draft.policy.warmup(draft.status.retries), "warm-up"
        state = f"had {census.ready} of {counted(census.expected, 'pod')} ready"
    if draft.is_over(stage_started(draft), period):
        yield _explained(draft, census, f"{census.recorded} {state} within the {name} of {format_duration(period)}")


def _stalled(draft: Draft, census: Census) -> Iterator[Trouble]:
    """A Job's succeeded pods make up its count, so its later pods need a rule of their own."""
    alive = [pod for pod in census.pods if not pod.finished]
    if not census.succeeded or census.sound < census.expected:
        return
    ended = [pod for pod in census.pods if pod.finished]
    latest = max(ended, key=lambda pod: (pod.created, pod.phase == "Failed", pod.name), default=None)
    warmup = draft.policy.warmup(draft.status.retries)
    if crashing := [pod for pod in alive if is_crashing(pod)]:
        example = example_of(draft, crashing)
        yield Trouble(Reason.FOUND_FAILED_PODS, example.text, example.pod, may_heal=True)
    elif any(pod.phase != "Pending" for pod in alive):  # The work goes on.
        return
    elif latest and latest.phase == "Failed" and not census.progress.tolerant:
        yield Trouble(Reason.FOUND_FAILED_PODS, _describe(latest), latest, may_heal=True)
    elif not alive:
        refusals = refused_creates(draft, census, latest.created if latest else draft.status.attempt_started)
        if refusals and draft.is_over(min(each.first_at for each in refusals), warmup):
            yield Trouble(Reason.INSUFFICIENT_PODS_READY, cannot_create(census, refusals), may_heal=True)
    elif draft.is_over(max(pod.created for pod in alive), warmup):
        example = example_of(draft, alive)
        message = f"{census.recorded} started no further pod within the warm-up of {format_duration(warmup)}"
        yield Trouble(Reason.INSUFFICIENT_PODS_READY, f"{message}; {example.text}", example.pod)


def _failed_pods(draft: Draft, census: Census) -> Iterator[Trouble]:
    terminal = census.recorded.conditions.get(UNHEALTHY)
    if terminal:
        yield Trouble(Reason.FOUND_FAILED_PODS, terminal.message, _culprit(draft, census), may_heal=True)
    elif census.failed and census.sound < census.expected:
        pod = _culprit(draft, census) or census.failed[0]
        yield Trouble(Reason.FOUND_FAILED_PODS, _describe(pod), pod, may_heal=True)


def _lost_pods(draft: Draft, census: Census) -> Iterator[Trouble]:
    if draft.status.is_warm and census.sound < census.expected:
        message = f"{census.recorded} is down to {census.sound} of {counted(census.expected, 'pod')} ready"
        trouble = replace(_explained(draft, census, message), may_heal=True)
        yield replace(trouble, reason=Reason.FOUND_FAILED_PODS) if trouble.pod and is_crashing(trouble.pod) else trouble


def _explained(draft: Draft, census: Census, message: str) -> Trouble:
    obstacle = obstacle_of(draft, census)
    if obstacle is None:
        return Trouble(Reason.INSUFFICIENT_PODS_READY, message)
    return Trouble(Reason.INSUFFICIENT_PODS_READY, f"{message}; {obstacle.text}", obstacle.pod)


def _with_crash_codes(draft: Draft, trouble: Trouble) -> Trouble:
    """The code with which a container keeps crashing counts once that ends the attempt."""
    pod = trouble.pod
    if pod and is_crashing(pod) and any(draft.policy.forbids_retry(each.code) for each in pod.exits):
        return replace(trouble, message=f"{trouble.message}, a terminal exit code", retryable=False)
    return trouble


def _as_disruption(draft: Draft, census: Census, trouble: Trouble) -> Trouble | None:
    is_bare_pod = census.recorded.kind == "Pod"  # Nothing replaces it, and its eviction removes the component.
    missing = trouble.reason is Reason.MISSING_COMPONENT
    if trouble.is_disruption or (missing and not is_bare_pod):
        return None
    suspects = draft.owned.pods_by_index[census.index] if missing else draft.owned.pods
    pod = min((each for each in suspects if _is_disrupted(draft, each)), key=lambda each: each.name, default=None)
    if pod:
        message = f"{pod} was disrupted: {pod.disruption.cause if pod.disruption else 'the node is lost'}"
    elif draft.conditions.holds(UNHEALTHY) and draft.conditions.reason(UNHEALTHY) == Reason.DISRUPTED:
        message = draft.conditions[UNHEALTHY].message  # The pod is gone, and this process never saw it.
    else:
        return None
    hopeless = is_bare_pod and bool(census.failed)
    return Trouble(Reason.DISRUPTED, message, pod, may_heal=trouble.may_heal and not hopeless)


def _is_disrupted(draft: Draft, pod: Pod) -> bool:
    """And not by a disruption from which the attempt has recovered."""
    if pod.disruption is None:
        return is_stranded(draft, pod) and not pod.gone
    at = pod.disruption.at
    if at is None or (not pod.gone and not pod.finished):
        return True
    if pod.gone and at < draft.now - AFTERMATH and draft.conditions.reason(UNHEALTHY) != Reason.DISRUPTED:
        return False
    if draft.conditions.reason(UNHEALTHY) == Reason.FOUND_NO_FAILED_PODS:
        return at > draft.conditions.since(UNHEALTHY)
    later_trouble = draft.conditions.holds(UNHEALTHY) and draft.conditions.reason(UNHEALTHY) != Reason.DISRUPTED
    return at >= (draft.conditions.since(UNHEALTHY) + 1 if later_trouble else draft.status.attempt_started)


def _is_collateral(draft: Draft, exit_: Exit) -> bool:
    return any(
        is_stranded(draft, pod) or (pod.disruption and 0 <= exit_.at - (pod.disruption.at or exit_.at) <= AFTERMATH)
        for pod in draft.owned.pods
    )


def _culprit(draft: Draft, census: Census) -> Pod | None:
    """The pod that failed first. Its operator may have deleted it already."""
    departed = [pod for pod in draft.owned.pods_by_index[census.index] if pod.exits]
    candidates = census.failed or departed
    return min(candidates, key=lambda pod: (pod.exits[0].at if pod.exits else 0, pod.name), default=None)


def _describe(pod: Pod, exit_: Exit | None = None) -> str:
    cause = exit_ or next(iter(pod.exits), None) or pod.failure
    return f"{pod} failed: {cause}" if cause else f"{pod} failed"
