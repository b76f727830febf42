"""A JobSet."""

from collections.abc import Iterator

from appwrapper.api import names
from appwrapper.api.status import PodSet
from appwrapper.formats.problems import Problem
from appwrapper.formats.trees import Json, dig, mappings_at, number_at, text_at
from appwrapper.kinds import job
from appwrapper.kinds.base import Inferred, Kind, Progress, count, items, stays_suspended, verdict_by_conditions

_PODS = "template.spec.template"  # Under a replicated Job.


def _replicated_jobs(jobset: Json) -> Iterator[tuple[str, Json, int, int]]:
    """Each with its path, its number of Jobs, and the pods of one Job."""
    for path, replicated in items(jobset.get("spec"), "replicatedJobs", "template.spec"):
        pods = job.concurrent_pods(dig(replicated, "template"), f"{path}.template")
        yield path, replicated, count(replicated, "replicas", path), pods


def _infer(jobset: Json) -> Iterator[Inferred]:
    for path, _, jobs, pods in _replicated_jobs(jobset):
        annotations = {
            **job.INDEX_ANNOTATION,
            names.SUB_GROUP_INDEX_ANNOTATION: "jobset.sigs.k8s.io/job-index",
            names.SUB_GROUP_COUNT_ANNOTATION: str(jobs),
        }
        yield Inferred(PodSet(f"{path}.{_PODS}", jobs * pods, annotations))


def _progress(jobset: Json) -> Progress:
    statuses = {text_at(each, "name"): each for each in mappings_at(jobset, "status", "replicatedJobsStatus")}
    ordered = dig(jobset, "spec", "startupPolicy", "startupPolicyOrder") == "InOrder"
    finished, vouched, most_to_come, completions, deferred = {}, {}, {}, {}, 0
    complete: set[str] = set()
    waiting: set[str] = set()
    for path, replicated, jobs, pods in _replicated_jobs(jobset):  # A dependency comes before what depends on it.
        name = text_at(replicated, "name")
        succeeded, ready = (number_at(statuses, name, state) for state in ("succeeded", "ready"))
        finished[f"{path}.{_PODS}"], vouched[f"{path}.{_PODS}"] = succeeded * pods, (succeeded + ready) * pods
        if not _may_run_again(jobset, replicated):
            most_to_come[f"{path}.{_PODS}"] = max(0, jobs - succeeded) * pods
            completions[f"{path}.{_PODS}"] = jobs * (number_at(replicated, "template", "spec", "completions") or pods)
        if succeeded >= jobs:
            complete.add(name)
        for dependency in mappings_at(replicated, "dependsOn"):
            ordered, other = True, text_at(dependency, "name")
            if other in waiting or (dependency.get("status") == "Complete" and other not in complete):
                waiting.add(name)
        deferred += jobs * pods * (name in waiting)
    return Progress(finished, vouched, most_to_come, completions, deferred=deferred, ordered=ordered)


def _may_run_again(jobset: Json, replicated: Json) -> bool:
    """A restart makes every Job anew, and so does a finished Job's deleting itself."""
    policy = dig(jobset, "spec", "failurePolicy")
    return (
        number_at(policy, "maxRestarts") > 0
        or any(rule.get("action") not in ("FailJobSet", "RestartJobSet") for rule in mappings_at(policy, "rules"))
        or dig(replicated, "template", "spec", "ttlSecondsAfterFinished") is not None
    )


def _impossibilities(jobset: Json) -> Iterator[Problem]:
    for path, replicated, _, _ in _replicated_jobs(jobset):
        yield from job.impossibilities(dig(replicated, "template"), f"{path}.template")


KINDS = [
    Kind(
        "jobset.x-k8s.io",
        "JobSet",
        _infer,
        verdict_by_conditions(["Completed"], ["Failed"]),
        progress=_progress,
        impossibilities=_impossibilities,
        cautions=lambda jobset: stays_suspended(jobset, "spec"),
    )
]
