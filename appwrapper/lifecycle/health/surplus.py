"""Pods beyond those that Kueue charges for, as after `kubectl scale`."""

from appwrapper.api.conditions import ConditionType, Reason
from appwrapper.formats.durations import format_duration
from appwrapper.formats.text import counted
from appwrapper.lifecycle.draft import Draft
from appwrapper.lifecycle.health.census import Census
from appwrapper.lifecycle.health.findings import Trouble
from appwrapper.lifecycle.plan import Live

OVER_QUOTA = ConditionType.OVER_QUOTA

_PATIENCE = 5  # An operator may make a pod too many for a moment.
_TIME_TO_SHRINK = 30  # Not a setting of the job's, because it guards against the job.


def record_surplus(draft: Draft, census: list[Census]) -> Trouble | None:
    """Says in a condition whether pods run without quota. Returns trouble if the administrator has that stopped."""
    over = next((each for each in census if each.surplus), None)
    if over is None or not (draft.wrapper.queue or draft.observed.workload):
        if OVER_QUOTA in draft.conditions:
            draft.unset(OVER_QUOTA)
        return None
    message = f"{over.recorded} runs {counted(len(over.surplus), 'pod')} more than the quota that it was admitted for"
    condition = message
    if draft.config.stop_over_quota:
        condition += f"; the attempt ends unless it shrinks within {format_duration(_TIME_TO_SHRINK)}"
    if not draft.conditions.holds(OVER_QUOTA):
        has_lasted = draft.wait_out(min(pod.created for pod in over.surplus), _PATIENCE)
        if not has_lasted or not draft.require_live(Live.OBJECTS):
            return None
        draft.report(Reason.OVER_QUOTA, condition, warning=True)
    draft.set(OVER_QUOTA, True, Reason.OVER_QUOTA, condition)
    if draft.config.stop_over_quota and draft.wait_out(draft.conditions.since(OVER_QUOTA), _TIME_TO_SHRINK):
        return Trouble(Reason.OVER_QUOTA, message)
    return None
