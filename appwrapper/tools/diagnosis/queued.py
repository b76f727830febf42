"""This module says why a Suspended job is not admitted."""

import re

from appwrapper.api import names
from appwrapper.api.conditions import ConditionType, Reason
from appwrapper.formats.durations import format_duration, format_time
from appwrapper.formats.text import counted
from appwrapper.formats.trees import number_at, text_at
from appwrapper.kueue.checks import CheckState
from appwrapper.kueue.report import WorkloadReport
from appwrapper.kueue.rules.statuses import RESUMED
from appwrapper.tools.diagnosis.evidence import Diagnosis, Evidence, Source, condition_of
from appwrapper.tools.diagnosis.place import describe_ahead, describe_place, ordinal
from appwrapper.tools.diagnosis.prospects import HOPELESS
from appwrapper.tools.diagnosis.quota import beyond_reach, comparison, demand_of, quotas_of
from appwrapper.tools.diagnosis.started import advice_after_requeue

_ADMIN = "whoever runs Kueue"
_WORKLOAD_PATIENCE = 60  # Kueue makes a Workload within seconds.


def why_queued(evidence: Evidence) -> Diagnosis:
    """Returns the diagnosis of a Suspended job, with Kueue's words, its queue, its demand and its checks."""
    workload = evidence.workload
    if evidence.policy.paused:
        return _paused(evidence)
    found = _first_cause(evidence)
    has_quota = workload is not None and workload.reserved
    if workload and evidence.wrapper.queue and not workload.paused:
        found.add("Kueue", workload.pending_message)
    if workload and workload.evicted and workload.eviction_message != RESUMED:
        found.add("Evicted", f"{workload.eviction_reason}: {workload.eviction_message}")
    _add_place(found, evidence)
    if evidence.local_queue:
        found.add("Queue", _queue_line(evidence))
    if evidence.wrapper.queue and not has_quota:
        found.add("Demand", *comparison(demand_of(evidence), list(quotas_of(evidence.cluster_queue))))
    for check in workload.checks if workload else ():
        is_news = has_quota or check.state != CheckState.PENDING  # All are Pending before quota.
        state = f" is {check.state}" if is_news else ""
        found.add("Checks", f"{check.name}{state}: {check.message}".removesuffix(": "))
    return found


def _paused(evidence: Evidence) -> Diagnosis:
    """Diagnoses a job that is paused."""
    found = Diagnosis(Reason.PAUSED, "It is paused.", [f"Let it queue again: {evidence.command('resume')}"])
    if evidence.workload and not evidence.workload.deactivated:
        found.add("Kueue", "its Workload is still active, and may hold quota")
        found.advice.append("That takes a moment. If it lasts, ask whether the controller may patch Workloads.")
    return found


def _add_place(found: Diagnosis, evidence: Evidence) -> None:
    """Adds the job's place in its queue and what is ahead, unless its turn would not help it."""
    lineup, workload = evidence.lineup, evidence.workload
    if not lineup or not workload or workload.name not in lineup.places or found.reason in HOPELESS:
        return
    found.place = lineup.places[workload.name]
    found.summary += f" It is {ordinal(found.place)} of {len(lineup.waiting)} there."
    found.add("Place", *describe_place(lineup, workload))
    found.add("Place", "no start time can be told: that depends on when other jobs end, and on which job fits first")
    found.add("Ahead", *describe_ahead(lineup, workload))


def _first_cause(evidence: Evidence) -> Diagnosis:
    """Returns the diagnosis of the first rule that applies. Each rule returns None if it does not."""
    for rule in (_not_queued, _abandoned, _deactivated, _no_queue, _stopped, _no_workload, _checks, _backing_off):
        if found := rule(evidence):
            return found
    return _no_quota(evidence)


def giving_up_of(workload: WorkloadReport | None) -> str:
    """Returns Kueue's words if it will never start the job, and an empty string otherwise."""
    if workload is None:
        return ""
    if workload.start_failure:
        return workload.start_failure
    return workload.eviction_message if workload.deactivation_reason else ""


def _queue_line(evidence: Evidence) -> str:
    """Returns a line that names the job's queues and says how busy they are."""
    local = evidence.local_queue
    counts = evidence.cluster_queue or local
    pending = number_at(counts, "status", "pendingWorkloads")
    holding = number_at(counts, "status", "reservingWorkloads")
    scope = "" if evidence.cluster_queue else " in this LocalQueue"
    priority = ""
    if evidence.workload:
        priority = f"; this job's priority is {evidence.workload.priority}"
    route = f"{evidence.wrapper.queue}, on ClusterQueue {text_at(local, 'spec', 'clusterQueue')}"
    return f"{route}: {pending} waiting and {holding} with quota{scope}{priority}"


def _not_queued(evidence: Evidence) -> Diagnosis | None:
    """Diagnoses a job that cannot be put into a queue, or that is suspended by hand."""
    wrapper = evidence.wrapper
    reserved = wrapper.status.conditions.get(ConditionType.QUOTA_RESERVED)
    if reserved and reserved.reason in (Reason.CANNOT_QUEUE, Reason.WAITING_FOR_WORKLOAD):
        return Diagnosis(reserved.reason, reserved.message, [f"Supply what is missing. Failing that, ask {_ADMIN}."])
    if wrapper.queue or evidence.workload:
        return None
    patch = evidence.kubectl(f"""patch appwrapper {wrapper.name} --type=merge -p '{{"spec":{{"suspend":false}}}}'""")
    return Diagnosis(
        "Suspended", "spec.suspend is true, and it names no queue that would clear it.", [f"Start it: {patch}"]
    )


def _abandoned(evidence: Evidence) -> Diagnosis | None:
    """Diagnoses a job that Kueue failed to start."""
    if not evidence.workload or not evidence.workload.start_failure:
        return None
    advice = [f"Remove the cause, or ask {_ADMIN} to. Then: {evidence.command('resubmit --force')}"]
    return Diagnosis("FailedToStart", f"Kueue could not start it: {evidence.workload.start_failure}", advice)


def _deactivated(evidence: Evidence) -> Diagnosis | None:
    """Diagnoses a job whose Workload is not active."""
    if not evidence.workload or not evidence.workload.deactivated:
        return None
    if evidence.workload.paused and not evidence.workload.deactivation_reason:
        return Diagnosis("Queued", f"It has been resumed, and is about to rejoin queue {evidence.wrapper.queue}.")
    name = evidence.workload.name
    reason = evidence.workload.deactivation_reason
    # Kueue's built-in integration never requeues one that Kueue deactivated, even if it is made active again.
    if reason:
        cure = f"delete workload {name}"
    else:
        cure = f"""patch workload {name} --type=merge -p '{{"spec":{{"active":true}}}}'"""
    advice = [
        f"Queue it again: {evidence.kubectl(cure)}",
        f"Without the right to do that, submit it anew: {evidence.command('resubmit --force')}",
    ]
    if "ExecutionTime" in reason:
        advice = [f"Raise its label {names.TIME_LIMIT_LABEL}, and then: {evidence.command('resubmit --force')}"]
    if reason.endswith("AdmissionCheck"):
        advice.insert(0, f"Remove the cause that the check gives, or ask {_ADMIN} to.")
        return Diagnosis("Deactivated", "An admission check has rejected it, so it will not be admitted.", advice)
    who = "Kueue has deactivated its Workload" if reason else "Its Workload has been deactivated"
    return Diagnosis("Deactivated", f"{who}, so it will not be admitted.", advice)


def _no_queue(evidence: Evidence) -> Diagnosis | None:
    """Diagnoses a job that names no LocalQueue, or one that does not exist."""
    wrapper = evidence.wrapper
    if not wrapper.queue:
        summary = "Kueue manages it, but it names no queue."
    elif evidence.local_queue is None and Source.LOCAL_QUEUE not in evidence.unreadable:
        summary = f"There is no LocalQueue {wrapper.queue} in namespace {wrapper.namespace}."
    else:
        return None
    label = evidence.kubectl(f"label appwrapper {wrapper.name} --overwrite {names.QUEUE_LABEL}=QUEUE")
    return Diagnosis(
        "QueueMissing", summary, [f"See which there are: {evidence.kubectl('get localqueues')}", f"Move it: {label}"]
    )


def _stopped(evidence: Evidence) -> Diagnosis | None:
    """Diagnoses a job whose queue is stopped, inactive or without its ClusterQueue."""
    local = evidence.local_queue
    cluster = evidence.cluster_queue
    name = text_at(local, "spec", "clusterQueue")
    for kind, queue in (("LocalQueue", local), ("ClusterQueue", cluster)):
        policy = text_at(queue, "spec", "stopPolicy")
        if policy not in ("", "None"):
            summary = f"{kind} {text_at(queue, 'metadata', 'name')} is stopped ({policy}), and admits nothing."
            return Diagnosis("QueueStopped", summary, [f"Ask {_ADMIN} when it will be resumed. The job stays queued."])
    active = condition_of(cluster or local, "Active")
    is_missing = local and cluster is None and Source.CLUSTER_QUEUE not in evidence.unreadable
    if is_missing or active.get("reason") == "ClusterQueueDoesNotExist":
        summary = f"Its LocalQueue points to ClusterQueue {name}, which does not exist."
        return Diagnosis("QueueMissing", summary, [f"Ask {_ADMIN} to create it, or move the job to another queue."])
    if active.get("status") == "False":
        summary = f"ClusterQueue {name} is stopped or inactive: {text_at(active, 'message')}"
        culprit = "admissionchecks" if "AdmissionCheck" in summary else f"clusterqueue {name}"
        return Diagnosis("QueueInactive", summary, [f"Ask {_ADMIN} to look at: kubectl describe {culprit}"])
    return None


def _no_workload(evidence: Evidence) -> Diagnosis | None:
    """Diagnoses a job whose Workload does not exist or could not be read."""
    if Source.WORKLOAD in evidence.unreadable:
        summary = f"It waits in queue {evidence.wrapper.queue}. The reason is in its Workload, which could not be read."
        return Diagnosis("Queued", summary, ["Ask an administrator for the role appwrapper-viewer-role here."])
    if evidence.workload is None:
        advice = [f"That takes a moment. If it lasts, ask {_ADMIN} whether it is up, and integrates AppWrappers."]
        priority = evidence.wrapper.labels.get(names.PRIORITY_LABEL)
        if priority and not evidence.priority_class:
            fix = f"Correct its label {names.PRIORITY_LABEL}, or ask {_ADMIN} to create the class."
            if Source.PRIORITY_CLASS not in evidence.unreadable:
                return Diagnosis(Reason.CANNOT_QUEUE, f"There is no WorkloadPriorityClass {priority}.", [fix])
            if evidence.now > evidence.wrapper.created + _WORKLOAD_PATIENCE:
                summary = f"It has no Workload, most likely because there is no WorkloadPriorityClass {priority}."
                return Diagnosis(Reason.CANNOT_QUEUE, summary, [fix])
            advice.append(f"It also gets none if there is no WorkloadPriorityClass {priority}.")
        return Diagnosis(Reason.WAITING_FOR_WORKLOAD, "It has no Workload yet, so Kueue has not considered it.", advice)
    return None


def _checks(evidence: Evidence) -> Diagnosis | None:
    """Diagnoses a job that has its quota, and may still wait for admission checks."""
    if not evidence.workload or not evidence.workload.reserved:
        return None
    if pending := [each.name for each in evidence.workload.checks if each.state != CheckState.READY]:
        summary = f"It has its quota, and waits for {counted(len(pending), 'admission check')}: {', '.join(pending)}."
        return Diagnosis("AdmissionCheck", summary, [f"Wait. If a check makes no progress, ask {_ADMIN} about it."])
    return Diagnosis("Admitted", "It has its quota, and is about to start.")


def _backing_off(evidence: Evidence) -> Diagnosis | None:
    """Diagnoses a job that was evicted and may not rejoin its queue yet."""
    moment = evidence.workload.requeue_at if evidence.workload else 0
    left = round(moment - evidence.now)
    if left <= 0:
        return None
    summary = f"It was evicted, and rejoins its queue in {format_duration(left)}, at {format_time(moment)}."
    return Diagnosis("BackingOff", summary, advice_after_requeue(evidence) or ["Wait."])


def _is_hopeless(message: str) -> bool:
    """Says whether Kueue's message shows a pod set that no flavor could ever hold.

    Kueue gives reasons by pod set, resource and flavor. One such pod set is enough.
    """
    for reasons in message.split("; "):
        passing = set(re.findall(r"insufficient unused quota for \S+ in flavor ([^\s,]+)", reasons))
        too_small = set(re.findall(r"insufficient quota for \S+ in flavor ([^\s,]+)", reasons))
        if too_small and passing <= too_small:
            return True
    return False


def _no_quota(evidence: Evidence) -> Diagnosis:
    """Diagnoses a job that is properly queued, by what Kueue says about its quota."""
    workload = evidence.workload
    message = workload.pending_message if workload else ""
    lacks = "; ".join(beyond_reach(demand_of(evidence), list(quotas_of(evidence.cluster_queue))))
    if uncovered := re.search(r"resource (\S+) unavailable in", message):
        summary = f"Queue {evidence.wrapper.queue} has no quota for {uncovered[1]} at all."
        return Diagnosis("TooLarge", summary, [f"Do not ask for it, use another queue, or have {_ADMIN} add it."])
    if lacks or _is_hopeless(message):
        detail = f": {lacks}" if lacks else ""
        summary = f"It can never fit into queue {evidence.wrapper.queue}{detail}."
        return Diagnosis("TooLarge", summary, ["Ask for less, use another queue, or have the quota raised."])
    if "quota" in message or "preemption" in message:
        advice = ["Wait for other jobs to end. A smaller job, or a higher priority, may start sooner."]
        return Diagnosis("InsufficientQuota", f"It waits for quota in queue {evidence.wrapper.queue}.", advice)
    if workload and message not in ("", workload.eviction_message):
        return Diagnosis(
            "Inadmissible", "Kueue cannot admit it as it is.", [f"Remove the cause that Kueue gives, or ask {_ADMIN}."]
        )
    return Diagnosis("Queued", f"It waits for its turn in queue {evidence.wrapper.queue}.", ["Wait."])
