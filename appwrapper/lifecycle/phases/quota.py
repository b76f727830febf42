"""Whether Kueue lets an unsuspended AppWrapper start.

Kueue lets a user clear `suspend`, and replaces a Workload that undercounts, correcting both only afterwards.
So `suspend` alone decides only where Kueue is absent or does not manage the AppWrapper.
"""

from appwrapper.api.status import ConditionType, Phase, Reason
from appwrapper.kueue.workload import Workload
from appwrapper.lifecycle.draft import Draft
from appwrapper.lifecycle.plan import Delete, EvictWorkload, Live, SuspendSelf

# Kueue suspends a job of its own that has no Workload at once. Not a setting: it guards against the user.
KUEUE_OBJECTION_PERIOD = 60


def explain_wait(draft: Draft) -> None:
    queue = draft.wrapper.queue
    message = f"Waiting for Kueue to admit it from LocalQueue {queue}" if queue else "suspend is true"
    draft.set(ConditionType.QUOTA_RESERVED, False, Phase.SUSPENDED, message)


def needs_workload(draft: Draft) -> bool:
    """Where the Workloads are ours. One that is already running without a queue label may finish without one."""
    settings = draft.config.own_workloads
    if draft.wrapper.queue:
        return True
    if not settings or not settings.manage_unlabelled or draft.conditions.holds(ConditionType.QUOTA_RESERVED):
        return False
    return not draft.confirmed(Live.NAMESPACE) or draft.observed.namespace_selected


def may_start(draft: Draft) -> bool:
    """If not, a condition says why."""
    wrapper, workload = draft.wrapper, draft.observed.workload
    if workload and workload.queue == wrapper.queue:
        return _is_cleared_by(draft, workload)
    if draft.observed.own_workloads:
        if workload and draft.status.phase is Phase.RESETTING:  # Relabelled while the webhooks were off.
            return _is_cleared_by(draft, workload)
        if not workload and not needs_workload(draft):
            return True
        _hold(draft, Reason.NOT_ADMITTED, "suspend is false, but no Workload is admitted for it")
        return False
    if wrapper.generation == 1:  # Kueue's webhook suspends all that it manages, so it passed this one over.
        return True
    if not draft.confirmed(Live.WORKLOAD):
        return False
    if not draft.observed.kueue_installed or not (wrapper.queue or workload):
        return True
    if any(component.assignments for component in wrapper.components):
        _hold(
            draft,
            Reason.NOT_ADMITTED,
            "Kueue assigned this AppWrapper before, but has no Workload for it now",
        )
        return False
    if draft.status.phase is Phase.RESETTING:  # Kueue has let it run without a Workload.
        return True
    message = "suspend is false, but Kueue has no Workload for it; it starts in 1m unless Kueue claims it"
    _hold(draft, Reason.WAITING_FOR_WORKLOAD, message)
    return draft.is_over(draft.conditions.since(ConditionType.QUOTA_RESERVED), KUEUE_OBJECTION_PERIOD)


def _is_cleared_by(draft: Draft, workload: Workload) -> bool:
    needed, charged = list(draft.status.pod_counts), list(workload.counts)
    is_short = len(charged) != len(needed) or any(paid < due for paid, due in zip(charged, needed, strict=True))
    pairs = zip(draft.wrapper.components, draft.status.components, strict=True)
    if not workload.admitted:
        objection = f"suspend is false, but Workload {workload.name} is not admitted"
    elif draft.observed.own_workloads and (is_short or draft.conditions.holds(ConditionType.QUOTA_RETURNED)):
        objection = f"Workload {workload.name} no longer charges for every pod, so it queues again"
        if draft.confirmed(Live.WORKLOAD):
            draft.actions.append(EvictWorkload(workload))
    elif is_short:
        objection = f"Workload {workload.name} charges {charged} pods, but the pod sets have {needed}"
        # Kueue's scheduler can admit the counts from before a correction, and Kueue compares only the spec.
        if workload.undercharged and draft.confirmed(Live.WORKLOAD):
            objection += "; deleting it so that Kueue makes another"
            draft.actions.append(Delete(workload))
    elif any(len(component.assignments) != len(recorded.pod_sets) for component, recorded in pairs):
        objection = f"Workload {workload.name} is admitted, but the podSetInfos are missing; suspending to get them"
        if draft.confirmed(Live.WORKLOAD):  # Kueue writes them only as it starts a suspended job.
            draft.actions.append(SuspendSelf())
    else:
        return draft.confirmed(Live.WORKLOAD)
    _hold(draft, Reason.NOT_ADMITTED, objection)
    return False


def _hold(draft: Draft, reason: Reason, message: str) -> None:
    type_ = ConditionType.RESOURCES_DEPLOYED if draft.status.phase is Phase.RESETTING else ConditionType.QUOTA_RESERVED
    anew = reason is Reason.WAITING_FOR_WORKLOAD and draft.conditions.reason(type_) != reason
    draft.set(type_, False, reason, message, anew=anew)
