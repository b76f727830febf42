"""`schedulingSpec`, as fault-tolerance settings and Kueue's time limit."""

from appwrapper.api.policy import Growth, Policy, ReadyWhen
from appwrapper.formats.durations import format_duration
from appwrapper.formats.text import counted, quoted
from appwrapper.tools.mcad.report import Reading, Section

UNLIMITED_RETRIES = 1_000_000

_DEFAULT_GRACE = 300
_BACKOFF = "20s"


def settings_from(reading: Reading, scheduling: Section, pods: int, *, ends_on_failure: bool) -> dict[str, str]:
    """Returns the settings that make a job of so many pods behave as its `schedulingSpec` did.

    `ends_on_failure` says whether some item's `completionstatus` names a failure.
    """
    reading.drop(
        scheduling, "nodeSelector", consequence="MCAD never passed it to a pod; put it in the templates if you want it"
    )
    reading.drop(scheduling, "clusterScheduling", consequence="it runs in this cluster, unless you set up MultiKueue")
    reading.drop(
        scheduling, "dispatchingWindow", consequence="it starts as soon as it is admitted, as it did under MCAD"
    )
    settings = {"podsReadyWhen": ReadyWhen.RUNNING.value}  # MCAD never looked at readiness.
    field = scheduling.field("minAvailable")
    needed = scheduling.values.get("minAvailable", 0)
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
    return settings | _requeuing(reading, scheduling, ends_on_failure=ends_on_failure)


def _requeuing(reading: Reading, scheduling: Section, *, ends_on_failure: bool) -> dict[str, str]:
    section = scheduling.section("requeuing")
    limit = section.values.get("maxNumRequeuings", 0)
    settings = {}
    if limit or not ends_on_failure:
        settings["retryLimit"] = str(min(limit or UNLIMITED_RETRIES, UNLIMITED_RETRIES))
    else:  # One limit now counts failures and requeues alike, and a job that fails must not run without end.
        message = (
            "sets no limit, but completionstatus ended the job at its first failure; no retryLimit does both, "
            "so the cluster's default applies. Set maxNumRequeuings to choose another"
        )
        reading.lose(section.field("maxNumRequeuings"), message)
    settings["retryPausePeriodDuration"] = _BACKOFF
    # Older releases wrote the grown period back, and kept the first one beside it.
    seconds = section.values.get("initialTimeInSeconds") or section.values.get("timeInSeconds") or _DEFAULT_GRACE
    grace = _period(reading, section.field("timeInSeconds"), seconds)
    settings |= {"admissionGracePeriodDuration": grace, "warmupGracePeriodDuration": grace}
    default_growth = Growth.EXPONENTIAL if "requeuing" in scheduling.values else Growth.NONE
    growth = section.values.get("growthType", default_growth.value)
    if growth not in tuple(Growth):
        reading.note(section.field("growthType"), f"{quoted(growth)} means no growth, as it did to MCAD")
        growth = Growth.NONE.value
    settings["retryGrowth"] = growth
    if ceiling := section.values.get("maxTimeInSeconds", 0):
        settings["retryGrowthCeilingDuration"] = _period(reading, section.field("maxTimeInSeconds"), ceiling)
    if spent := section.values.get("numRequeuings", 0):
        reading.note(section.field("numRequeuings"), f"was {spent}; the count starts again at 0")
    differences = ["a retry keeps its quota, where a requeue gave it up"]
    if growth != Growth.NONE:
        differences.append("the pause between attempts grows along with the warm-up")
    if limit:
        differences.append(f"after {limit} the job ends as Failed, not Deleted")
    elif not ends_on_failure:
        differences.append("as before, it is retried without end")
    reading.note(section.path, "; ".join(differences))
    return settings


def _period(reading: Reading, field: str, seconds: int) -> str:
    ceiling = Policy().ceiling
    if seconds > ceiling:
        reading.lose(field, f"{seconds} is cut to {format_duration(ceiling)}, unless gracePeriodCeiling is raised")
    return f"{seconds}s"


def time_limit_from(reading: Reading, duration: Section) -> int:
    """Returns the seconds that `dispatchDuration` allows, or 0 if it sets no limit."""
    reading.drop(duration, "expected", "overrun")
    limit: int = duration.values.get("limit", 0)
    if limit:
        message = "counts only the time with quota; past it, Kueue deactivates the job, which stays Suspended"
        reading.note(duration.field("limit"), message)
    return limit
