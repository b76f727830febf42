"""The ways in which an attempt begins and ends, and the conditions that each sets."""

from dataclasses import replace

from appwrapper.api.durations import format_duration
from appwrapper.api.status import Attempt, ComponentStatus, ConditionType, Phase, Reason
from appwrapper.api.text import counted, printable
from appwrapper.lifecycle.draft import Draft
from appwrapper.lifecycle.health import Trouble
from appwrapper.lifecycle.plan import Live
from appwrapper.lifecycle.records import Pod
from appwrapper.lifecycle.render import name_for
from appwrapper.lifecycle.teardown import begin_deletion

ATTEMPTS_KEPT = 10


def name_components(draft: Draft) -> None:
    for index, (component, recorded) in enumerate(zip(draft.wrapper.components, draft.status.components, strict=True)):
        if not recorded.name:
            name = name_for(draft.wrapper, index)
            draft.set_component(
                index, replace(recorded, name=name, kind=component.kind, api_version=component.api_version)
            )


def begin_attempt(draft: Draft, message: str) -> None:
    """Records the claim on quota and the names, before anything is created."""
    fresh = tuple(ComponentStatus(each.pod_sets) for each in draft.status.components)
    draft.status = replace(draft.status, components=fresh)
    name_components(draft)
    draft.enter(Phase.RESUMING, message)
    if not draft.conditions.holds(ConditionType.QUOTA_RESERVED):
        draft.set(ConditionType.QUOTA_RESERVED, True, Phase.RESUMING, message)
    draft.set(ConditionType.RESOURCES_DEPLOYED, True, Phase.RESUMING, message, anew=True)
    draft.set(ConditionType.PODS_READY, False, Phase.RESUMING, "Creating the components")
    draft.set(ConditionType.UNHEALTHY, False, Phase.RESUMING, message)
    draft.unset(ConditionType.DELETING_RESOURCES)
    draft.unset(ConditionType.QUOTA_RETURNED)


def record_attempt(draft: Draft, reason: str, message: str, pod: Pod | None = None, *, spent: bool = False) -> None:
    """Call it before leaving the phase Resuming or Running."""
    if draft.status.phase not in (Phase.RESUMING, Phase.RUNNING):
        return
    attempt = Attempt(draft.status.attempt_started, int(draft.now), reason, printable(message, 500), spent)
    if pod:
        attempt = replace(attempt, pod=pod.name, node=pod.node)
    if pod and pod.exits:
        first = pod.exits[0]
        attempt = replace(attempt, container=first.container, exit_code=0 if first.start_error else first.code)
    draft.status = replace(draft.status, attempts=(*draft.status.attempts, attempt)[-ATTEMPTS_KEPT:])


def suspend(draft: Draft) -> None:
    workload = draft.observed.workload
    if workload and not workload.eviction:  # Its watch may be behind the AppWrapper's.
        draft.confirmed(Live.WORKLOAD)
    cause = "suspend is true"
    if workload and workload.eviction:
        cause = f"Kueue evicted it ({workload.eviction})"
    elif workload and (workload.deleting or workload.deactivated):
        cause = f"Its Workload was {'deleted' if workload.deleting else 'deactivated'}"
    record_attempt(draft, Phase.SUSPENDED, cause)
    is_freed = workload and workload.deactivated  # Kueue stops counting an inactive Workload at once.
    message = f"{cause}: deleting the components{'' if is_freed else ' before the quota is given up'}"
    draft.enter(Phase.SUSPENDING, message)
    draft.set(ConditionType.PODS_READY, False, Phase.SUSPENDING, message)
    draft.count_pods(0)
    if draft.status.deployed:
        begin_deletion(draft)


def end_attempt(draft: Draft, trouble: Trouble) -> None:
    """Resets while the budget for that kind of trouble lasts, and otherwise fails."""
    status, policy, phase = draft.status, draft.policy, Phase.FAILED
    if not trouble.retryable:
        outcome = "this is not retried"
    elif trouble.is_disruption and status.disruptions < policy.disruption_limit:
        phase, draft.status = Phase.RESETTING, replace(status, disruptions=status.disruptions + 1)
        outcome = f"no retry is spent (disruption {status.disruptions + 1} of {policy.disruption_limit})"
    elif trouble.is_disruption:
        outcome = f"the limit of {counted(policy.disruption_limit, 'disruption')} is reached"
    elif status.retries < policy.retry_limit:
        phase, draft.status = Phase.RESETTING, replace(status, retries=status.retries + 1)
        outcome = f"retry {status.retries + 1} of {policy.retry_limit} follows"
    else:
        outcome = f"no retry is left ({status.retries} of {policy.retry_limit} spent)"
    record_attempt(draft, trouble.reason, trouble.message, trouble.pod, spent=draft.status.retries > status.retries)
    message = f"{printable(trouble.message, 900)}; {outcome}"
    draft.status = replace(draft.status, phase=phase)
    draft.report(trouble.reason, f"{phase}: {message}", warning=True)
    draft.set(ConditionType.UNHEALTHY, True, trouble.reason, message)
    draft.set(ConditionType.PODS_READY, False, phase, "The attempt has ended")
    draft.count_pods(0)
    if phase is Phase.RESETTING:
        begin_deletion(draft)
    elif draft.status.deployed:
        delay_deletion(draft)


def delay_deletion(draft: Draft) -> bool:
    """Whether a failed AppWrapper's objects are being kept for inspection."""
    deleting, period = ConditionType.DELETING_RESOURCES, draft.policy.deletion_on_failure_grace
    paused = draft.conditions.reason(deleting) == Reason.DELETION_PAUSED
    since = draft.conditions.since(deleting) if paused else int(draft.now)
    if draft.conditions.holds(deleting) or draft.wrapper.suspend or draft.is_over(since, period):
        begin_deletion(draft)
        return False
    message = f"Kept for inspection, with its quota, for {format_duration(period)}; suspend or delete it to end that"
    draft.set(deleting, False, Reason.DELETION_PAUSED, message, anew=not paused)
    return True


def release(draft: Draft, reason: Phase, message: str) -> None:
    """Gives up the quota. Only for when no pod is left."""
    draft.set(ConditionType.QUOTA_RESERVED, False, reason, message)
    draft.set(ConditionType.RESOURCES_DEPLOYED, False, reason, message)
    draft.count_pods(0)
