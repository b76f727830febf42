"""Whose fault trouble is: the job's, the cluster's, or that of a template which can never work."""

from dataclasses import replace

from appwrapper.api.conditions import ConditionType, Reason
from appwrapper.lifecycle.draft import Draft
from appwrapper.lifecycle.health.census import Census, is_crashing
from appwrapper.lifecycle.health.disruptions import open_disruptions
from appwrapper.lifecycle.health.exit_codes import terminal_crash
from appwrapper.lifecycle.health.failures import describe
from appwrapper.lifecycle.health.findings import Trouble
from appwrapper.lifecycle.health.obstacles import latest_warning, pod_in_the_way, refused_creates

UNHEALTHY = ConditionType.UNHEALTHY


def with_blame(draft: Draft, unfinished: list[Census], component: Census, trouble: Trouble) -> Trouble:
    """Returns the trouble as final if a retry cannot help, or as a disruption if the job is not at fault."""
    terminals = [each.recorded.conditions[UNHEALTHY] for each in unfinished if UNHEALTHY in each.recorded.conditions]
    if terminals and trouble.retryable:
        terminal = terminals[0]
        message = trouble.message if terminal.message in trouble.message else f"{trouble.message}; {terminal.message}"
        return replace(trouble, message=f"{message}, a terminal exit code", retryable=False)
    if disruption := _as_disruption(draft, component, trouble):
        return disruption
    trouble = _with_crash_codes(draft, component, trouble)
    if trouble.reason is Reason.INSUFFICIENT_PODS_READY and trouble.retryable:
        return _by_what_holds_pods_up(draft, component, trouble)
    return trouble


def _by_what_holds_pods_up(draft: Draft, census: Census, trouble: Trouble) -> Trouble:
    """Returns a lack of ready pods as the fault of whatever keeps them from starting."""
    if census.found and not census.found.is_marked and not census.recorded.made_by_go:
        message = f"{census.recorded} was edited and lost the labels by which its pods are known"
        return replace(trouble, reason=Reason.DISRUPTED, message=message)
    if trouble.pod:
        if trouble.pod.has_invalid_image:
            return replace(trouble, retryable=False)
        is_unschedulable = trouble.pod.obstacle and trouble.pod.obstacle.reason is Reason.UNSCHEDULABLE
        # One that has never run may ask for what no node has.
        return replace(trouble, reason=Reason.UNSCHEDULABLE) if is_unschedulable and draft.attempt.has_run else trouble
    latest_pod = max((pod.created for pod in census.pods), default=draft.attempt.started_at)
    refusals = refused_creates(draft, census, latest_pod)
    if pod_in_the_way(draft, census) or (refusals and refusals[-1].is_outage):
        return replace(trouble, reason=Reason.WAITING_FOR_CLUSTER)
    # An Event that only its name ties to the component may be another job's, which is too little for a final verdict.
    is_invalid = any(each.is_invalid and each.subject_uid == census.recorded.uid for each in refusals)
    warning = latest_warning(draft, census)
    is_rejected = warning is not None and warning.is_rejection and not census.pods
    if (is_invalid or is_rejected) and not draft.attempt.has_run:
        return replace(trouble, retryable=False)
    return trouble


def _with_crash_codes(draft: Draft, census: Census, trouble: Trouble) -> Trouble:
    """Returns the trouble as final if a container keeps crashing with a code that forbids a retry."""
    crash = terminal_crash(draft, census) if trouble.retryable and not trouble.is_disruption else None
    if crash is None:
        return trouble
    message = trouble.message
    is_named = trouble.pod is crash.pod and (is_crashing(crash.pod) or trouble.reason is Reason.FAILED_COMPONENT)
    if not is_named:
        message += f"; {describe(draft, crash)}"
    return replace(trouble, message=f"{message}, a terminal exit code", pod=crash.pod, retryable=False)


def _as_disruption(draft: Draft, census: Census, trouble: Trouble) -> Trouble | None:
    """Puts the trouble down to a disruption from which the attempt has not recovered, if there is one."""
    is_bare_pod = census.recorded.kind == "Pod"  # Nothing replaces it, and its eviction removes the component.
    missing = trouble.reason is Reason.MISSING_COMPONENT
    if trouble.is_disruption or (missing and not is_bare_pod):
        return None
    disruptions = open_disruptions(draft)
    if missing:
        disruptions = [each for each in disruptions if each.pod in draft.owned.pods_by_index[census.index]]
    if disruptions:
        pod, message = disruptions[0].pod, str(disruptions[0])
    elif draft.attempt.trouble and draft.attempt.trouble.reason == Reason.DISRUPTED:
        pod, message = None, draft.attempt.trouble.message  # The pod is gone, and this process never saw it.
    else:
        return None
    hopeless = is_bare_pod and bool(census.failed)
    return Trouble(Reason.DISRUPTED, message, pod, may_heal=trouble.may_heal and not hopeless)
