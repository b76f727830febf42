"""`schedulingSpec`, as fault-tolerance settings and Kueue's time limit."""

from appwrapper.api.policy import Growth, Policy, ReadyWhen
from appwrapper.formats.durations import format_duration
from appwrapper.formats.sections import Section
from appwrapper.formats.text import counted, quoted
from appwrapper.formats.values import as_text
from appwrapper.tools.mcad.items import COUNT
from appwrapper.tools.mcad.report import Reading

UNLIMITED_RETRIES = 1_000_000

_DEFAULT_GRACE = 300
_BACKOFF = "20s"


def settings_from(reading: Reading, scheduling: Section, pods: int) -> dict[str, str]:
    reading.drop(
        scheduling, "nodeSelector", consequence="MCAD never passed it to a pod; put it in the templates if you want it"
    )
    reading.drop(scheduling, "clusterScheduling", consequence="it runs in this cluster, unless you set up MultiKueue")
    reading.drop(
        scheduling, "dispatchingWindow", consequence="it starts as soon as it is admitted, as it did under MCAD"
    )
    settings = {"podsReadyWhen": ReadyWhen.RUNNING.value}  # MCAD never looked at readiness.
    field, needed = scheduling.field("minAvailable"), scheduling.get("minAvailable", COUNT, 0)
    if not needed:
        reading.drop(scheduling, "requeuing", consequence="without minAvailable, MCAD ignored it too")
        reading.lose(
            field,
            "is 0 or absent, so MCAD never checked the pods; now all must run, or the job is retried and then fails",
        )
        return settings
    if needed != pods:
        reading.lose(
            field, f"is {needed}, but the job has {counted(pods, 'pod')} and is now retried unless all of them run"
        )
    return settings | _requeuing(reading, scheduling)


def _requeuing(reading: Reading, scheduling: Section) -> dict[str, str]:
    section, is_given = scheduling.section("requeuing"), scheduling.values.get("requeuing") is not None
    limit = section.get("maxNumRequeuings", COUNT, 0)
    settings = {
        "retryLimit": str(min(limit or UNLIMITED_RETRIES, UNLIMITED_RETRIES)),
        "retryPausePeriodDuration": _BACKOFF,
    }
    # Older releases wrote the grown period back, and kept the first one beside it.
    current, initial = section.get("timeInSeconds", COUNT, 0), section.get("initialTimeInSeconds", COUNT, 0)
    grace = _period(reading, section.field("timeInSeconds"), initial or current or _DEFAULT_GRACE)
    settings |= {"admissionGracePeriodDuration": grace, "warmupGracePeriodDuration": grace}
    growth = section.get("growthType", as_text, Growth.EXPONENTIAL.value if is_given else Growth.NONE.value)
    if growth not in tuple(Growth):
        reading.note(section.field("growthType"), f"{quoted(growth)} means no growth, as it did to MCAD")
        growth = Growth.NONE.value
    settings["retryGrowth"] = growth
    if ceiling := section.get("maxTimeInSeconds", COUNT, 0):
        settings["retryGrowthCeilingDuration"] = _period(reading, section.field("maxTimeInSeconds"), ceiling)
    if spent := section.get("numRequeuings", COUNT, 0):
        reading.note(section.field("numRequeuings"), f"was {spent}; the count starts again at 0")
    differences = ["a retry keeps its quota, where a requeue gave it up"]
    differences += ["the pause between attempts grows along with the warm-up"] * (growth != Growth.NONE)
    differences += [
        f"after {limit} the job ends as Failed, not Deleted" if limit else "as before, it is retried without end"
    ]
    reading.note(section.path, "; ".join(differences))
    return settings


def _period(reading: Reading, field: str, seconds: int) -> str:
    if seconds > (ceiling := Policy().ceiling):
        reading.lose(field, f"{seconds} is cut to {format_duration(ceiling)}, unless gracePeriodCeiling is raised")
    return f"{seconds}s"


def time_limit_from(reading: Reading, duration: Section) -> int:
    reading.drop(duration, "expected", "overrun")
    if limit := duration.get("limit", COUNT, 0):
        message = "counts only the time with quota; past it, Kueue deactivates the job, which stays Suspended"
        reading.note(duration.field("limit"), message)
    return limit
