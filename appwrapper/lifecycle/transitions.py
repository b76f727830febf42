"""The ways in which an attempt begins and ends, and the conditions that each sets."""

from dataclasses import replace

from appwrapper.api.durations import format_duration
from appwrapper.api.status import ComponentStatus, ConditionType, Phase, Reason
from appwrapper.lifecycle.draft import Draft
from appwrapper.lifecycle.health import Trouble
from appwrapper.lifecycle.render import name_for
from appwrapper.lifecycle.teardown import begin_deletion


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


def suspend(draft: Draft) -> None:
    message = "suspend is true: deleting the components before the quota is given up"
    draft.enter(Phase.SUSPENDING, message)
    draft.set(ConditionType.PODS_READY, False, Phase.SUSPENDING, message)
    if draft.status.deployed:
        begin_deletion(draft)


def end_attempt(draft: Draft, trouble: Trouble) -> None:
    """Resets while retries remain, and otherwise fails."""
    spent, limit = draft.status.retries, draft.policy.retry_limit
    if not trouble.retryable:
        phase, outcome = Phase.FAILED, "this is not retried"
    elif trouble.disruption:
        phase, outcome = Phase.RESETTING, "restarting without spending a retry"
    elif spent < limit:
        phase, outcome = Phase.RESETTING, f"retry {spent + 1} of {limit} follows"
        draft.status = replace(draft.status, retries=spent + 1)
    else:
        phase, outcome = Phase.FAILED, f"no retry is left ({spent} of {limit} spent)"
    message = f"{trouble.message}; {outcome}"
    draft.status = replace(draft.status, phase=phase)
    draft.report(trouble.reason, f"{phase}: {message}", warning=True)
    draft.set(ConditionType.UNHEALTHY, True, trouble.reason, message)
    draft.set(ConditionType.PODS_READY, False, phase, "The attempt has ended")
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
