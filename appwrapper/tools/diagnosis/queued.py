"""This module says why a Suspended job is not admitted."""

import re

from appwrapper.api import names
from appwrapper.api.conditions import ConditionType, Reason
from appwrapper.formats.durations import format_duration, parse_time
from appwrapper.formats.text import counted
from appwrapper.formats.trees import Json, dig, mappings_at, number_at, text_at
from appwrapper.tools.diagnosis.evidence import Diagnosis, Evidence, Source, condition_of
from appwrapper.tools.diagnosis.quota import beyond_reach, comparison, demand_of, quotas_of

_ADMIN = "whoever runs Kueue"


def why_queued(evidence: Evidence) -> Diagnosis:
    """Returns the diagnosis of a Suspended job, with Kueue's words, its queue, its demand and its checks."""
    found = _first_cause(evidence)
    workload = evidence.workload
    reserved = condition_of(workload, "QuotaReserved")
    has_quota = reserved.get("status") == "True"
    if reserved.get("status") == "False":
        found.add("Kueue", text_at(reserved, "message"))
    evicted = condition_of(workload, "Evicted")
    if evicted.get("status") == "True":
        found.add("Evicted", f"{text_at(evicted, 'reason')}: {text_at(evicted, 'message')}")
    if evidence.local_queue:
        found.add("Queue", _queue_line(evidence))
    if evidence.wrapper.queue and not has_quota:
        found.add("Demand", *comparison(demand_of(evidence), list(quotas_of(evidence.cluster_queue))))
    for check in mappings_at(workload, "status", "admissionChecks"):
        is_news = has_quota or check["state"] != "Pending"  # All are Pending before quota.
        state = f" is {check['state']}" if is_news else ""
        found.add("Checks", f"{check['name']}{state}: {text_at(check, 'message')}".removesuffix(": "))
    return found


def _first_cause(evidence: Evidence) -> Diagnosis:
    """Returns the diagnosis of the first rule that applies. Each rule returns None if it does not."""
    for rule in (_not_queued, _abandoned, _deactivated, _no_queue, _stopped, _no_workload, _checks, _backing_off):
        if found := rule(evidence):
            return found
    return _no_quota(evidence)


def giving_up_of(workload: Json | None) -> str:
    """Returns Kueue's words if it will never start the job, and an empty string otherwise."""
    finished = condition_of(workload, "Finished")
    if finished.get("reason") == "FailedToStart":
        return text_at(finished, "message") or "FailedToStart"
    if _deactivation_of(workload):
        return text_at(condition_of(workload, "Evicted"), "message")
    return ""


def _deactivation_of(workload: Json | None) -> str:
    """Returns Kueue's reason if it was Kueue that deactivated the Workload, and an empty string otherwise."""
    reason = text_at(condition_of(workload, "Evicted"), "reason")
    is_inactive = dig(workload, "spec", "active") is False
    return reason if is_inactive and reason.startswith("DeactivatedDueTo") else ""


def _queue_line(evidence: Evidence) -> str:
    """Returns a line that names the job's queues and says how busy they are."""
    local = evidence.local_queue
    counts = evidence.cluster_queue or local
    pending = number_at(counts, "status", "pendingWorkloads")
    holding = number_at(counts, "status", "reservingWorkloads")
    scope = "" if evidence.cluster_queue else " in this LocalQueue"
    priority = ""
    if evidence.workload:
        priority = f"; this job's priority is {number_at(evidence.workload, 'spec', 'priority')}"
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
    finished = condition_of(evidence.workload, "Finished")
    if finished.get("reason") != "FailedToStart":
        return None
    advice = [f"Remove the cause, or ask {_ADMIN} to. Then delete the AppWrapper and create it again."]
    return Diagnosis("FailedToStart", f"Kueue could not start it: {text_at(finished, 'message')}", advice)


def _deactivated(evidence: Evidence) -> Diagnosis | None:
    """Diagnoses a job whose Workload is not active."""
    if dig(evidence.workload, "spec", "active") is not False:
        return None
    name = text_at(evidence.workload, "metadata", "name")
    reason = _deactivation_of(evidence.workload)
    # Kueue's built-in integration never requeues one that Kueue deactivated, even if it is made active again.
    if reason:
        cure = f"delete workload {name}"
    else:
        cure = f"""patch workload {name} --type=merge -p '{{"spec":{{"active":true}}}}'"""
    advice = [
        f"Queue it again: {evidence.kubectl(cure)}",
        "Without the right to do that, delete the AppWrapper and create it again.",
    ]
    if "ExecutionTime" in reason:
        advice = [f"Create it again with a higher {names.TIME_LIMIT_LABEL} label."]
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
            return Diagnosis(
                "QueueStopped", summary, [f"Ask {_ADMIN} when it will be resumed. The job keeps its place."]
            )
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
            advice.append(f"It also gets none if there is no WorkloadPriorityClass {priority}.")
        return Diagnosis(Reason.WAITING_FOR_WORKLOAD, "It has no Workload yet, so Kueue has not considered it.", advice)
    return None


def _checks(evidence: Evidence) -> Diagnosis | None:
    """Diagnoses a job that has its quota, and may still wait for admission checks."""
    if condition_of(evidence.workload, "QuotaReserved").get("status") != "True":
        return None
    checks = mappings_at(evidence.workload, "status", "admissionChecks")
    if pending := [each["name"] for each in checks if each["state"] != "Ready"]:
        summary = f"It has its quota, and waits for {counted(len(pending), 'admission check')}: {', '.join(pending)}."
        return Diagnosis("AdmissionCheck", summary, [f"Wait. If a check makes no progress, ask {_ADMIN} about it."])
    return Diagnosis("Admitted", "It has its quota, and is about to start.")


def _backing_off(evidence: Evidence) -> Diagnosis | None:
    """Diagnoses a job that was evicted and may not rejoin its queue yet."""
    moment = text_at(evidence.workload, "status", "requeueState", "requeueAt")
    left = round(parse_time(moment) - evidence.now)
    if left <= 0:
        return None
    return Diagnosis(
        "BackingOff", f"It was evicted, and rejoins its queue in {format_duration(left)}, at {moment}.", ["Wait."]
    )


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
    message = text_at(condition_of(evidence.workload, "QuotaReserved"), "message")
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
    if message and condition_of(evidence.workload, "Evicted").get("message") != message:
        return Diagnosis(
            "Inadmissible", "Kueue cannot admit it as it is.", [f"Remove the cause that Kueue gives, or ask {_ADMIN}."]
        )
    return Diagnosis("Queued", f"It waits for its turn in queue {evidence.wrapper.queue}.", ["Wait."])
