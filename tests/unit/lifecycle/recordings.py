"""Editing and combining what a real kubelet wrote, and naming the outcomes."""

from appwrapper.formats.durations import format_time, parse_time
from appwrapper.lifecycle.facts.records import Pod
from appwrapper.tools.diagnosis.evidence import Evidence
from appwrapper.tools.diagnosis.explain import explain
from tests.manifests import training_job
from tests.unit.lifecycle.replay import Step, recording

DISRUPTED, RETRIED, FAILED = ("Resetting", 0, 1), ("Resetting", 1, 0), ("Failed", 0, 0)
RUNNING, SUCCEEDED = ("Running", 0, 0), ("Succeeded", 0, 0)
STRICT = {"retryableExitCodes": "42"}
PYTORCH = training_job("PyTorchJob", {"Master": (1, ""), "Worker": (1, "")})
DAY = 24 * 3600


def without_job(name):
    """As under a Job that has not yet reached its backoffLimit."""
    return [each for each in recording(name) if each.raw["kind"] != "Job"]


def later(steps, seconds):
    """The same steps, with every timestamp moved."""

    def moved(value):
        if isinstance(value, dict):
            return {key: moved(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(moved, value))
        is_time = isinstance(value, str) and value.startswith("20") and parse_time(value)
        return format_time(parse_time(value) + seconds) if is_time else value

    return [Step(each.at + seconds, each.type, moved(each.raw)) for each in steps]


def beginning_at(moment, steps):
    return later(steps, round(moment - steps[0].at))


def merged(*recordings):
    return sorted((step for steps in recordings for step in steps), key=lambda each: each.at)


def healthy_pod(moment):
    """A pod that starts at that moment, and runs on."""
    return beginning_at(moment, [each for each in without_job("oom-killed") if not has_exit(each.raw)])


def has_exit(raw):
    return raw["kind"] == "Pod" and bool(Pod.parse(raw).exits)


def has_ended(raw):
    return any("terminated" in each["state"] for each in raw["status"].get("containerStatuses", ()))


def verdict(type_, moment):
    return {"conditions": [{"type": type_, "status": "True", "lastTransitionTime": format_time(moment)}]}


def why(replay, pods=()):
    return explain(Evidence(replay.scenario.wrapper, replay.scenario.now, pods=list(pods)))
