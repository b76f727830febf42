"""From the evidence to one screen."""

from appwrapper.api.status import Attempt, Phase, Reason
from appwrapper.capacity.rules.plan import WARNINGS
from appwrapper.formats.durations import format_duration, format_time
from appwrapper.formats.trees import Json, text_at
from appwrapper.tools.diagnosis.evidence import Diagnosis, Evidence
from appwrapper.tools.diagnosis.queued import why_queued
from appwrapper.tools.diagnosis.started import why_started

_MOST_ATTEMPTS = 5
_MOST_WARNINGS = 3


def explain(evidence: Evidence) -> Diagnosis:
    wrapper = evidence.wrapper
    if not wrapper.is_ours:
        return Diagnosis(
            "ManagedElsewhere", f"It is run by {wrapper.managed_by}.", ["Ask in the cluster where it runs."]
        )
    if wrapper.status.phase is None:
        advice = ["That takes a moment. If it lasts, ask an administrator whether the controller is up."]
        return Diagnosis("NotSeen", "The controller has not looked at it yet.", advice)
    found = why_queued(evidence) if wrapper.status.phase is Phase.SUSPENDED else why_started(evidence)
    attempts = wrapper.status.attempts
    found.add("Attempts", *map(_attempt, attempts[-_MOST_ATTEMPTS:]))
    if len(attempts) > _MOST_ATTEMPTS:
        found.add("Attempts", "earlier ones are in status.attempts")
    if found.reason not in (Phase.RUNNING, Reason.CONTAINERS_LEFT_RUNNING):
        found.add("Warnings", *_warnings(evidence))
    return found


def _attempt(attempt: Attempt) -> str:
    culprit = {"exit code": attempt.exit_code, "node": attempt.node}
    facts = "".join(f", {name} {value}" for name, value in culprit.items() if value)
    lasted = format_duration(attempt.end - attempt.start)
    return f"{format_time(attempt.start)}, {lasted}, {attempt.reason}{facts}: {attempt.message}"


def _warnings(evidence: Evidence) -> list[str]:
    """The latest that no status repeats: a volume that will not mount, or what an admission check has met."""
    subjects = {text_at(each, "metadata", "uid") for each in (*evidence.pods, evidence.workload) if each}
    about_it = [
        each
        for each in evidence.events
        if (subject := text_at(each, "involvedObject", "uid")) in subjects
        or (subject == evidence.wrapper.uid and each.get("reason") in WARNINGS)
        if each.get("reason") not in ("Pending", "FailedScheduling")
    ]
    latest = {text_at(each, "reason"): each for each in sorted(about_it, key=_moment)}
    shown = sorted(latest.values(), key=_moment)[-_MOST_WARNINGS:]
    return [
        f"{text_at(each, 'involvedObject', 'name')}: {text_at(each, 'reason')}: {text_at(each, 'message')}"
        for each in shown
    ]


def _moment(event: Json) -> str:
    return text_at(event, "lastTimestamp") or text_at(event, "metadata", "creationTimestamp")
