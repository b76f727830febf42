"""These are the rules for a JobSet, which has one pod set for each replicated Job."""

from collections.abc import Iterator
from typing import NamedTuple

from appwrapper.api import names
from appwrapper.api.status import PodSet
from appwrapper.formats.problems import Problem
from appwrapper.formats.trees import Json, dig, mappings_at, number_at, text_at
from appwrapper.kinds import job
from appwrapper.kinds.base import Inferred, Kind, Progress, count, items, stays_suspended, verdict_by_conditions


class _ReplicatedJob(NamedTuple):
    """A _ReplicatedJob is one entry of `spec.replicatedJobs`."""

    path: str
    raw: Json
    jobs: int
    pods_per_job: int

    @property
    def pod_set_path(self) -> str:
        return f"{self.path}.template.spec.template"

    @property
    def pods(self) -> int:
        return self.jobs * self.pods_per_job


def _replicated_jobs(jobset: Json) -> Iterator[_ReplicatedJob]:
    for path, raw in items(jobset.get("spec"), "replicatedJobs", "template.spec"):
        pods_per_job = job.concurrent_pods(dig(raw, "template"), f"{path}.template")
        yield _ReplicatedJob(path, raw, count(raw, "replicas", path), pods_per_job)


def _infer(jobset: Json) -> Iterator[Inferred]:
    for replicated in _replicated_jobs(jobset):
        annotations = {
            **job.INDEX_ANNOTATION,
            names.SUB_GROUP_INDEX_ANNOTATION: "jobset.sigs.k8s.io/job-index",
            names.SUB_GROUP_COUNT_ANNOTATION: str(replicated.jobs),
        }
        yield Inferred(PodSet(replicated.pod_set_path, replicated.pods, annotations))


def _progress(jobset: Json) -> Progress:
    statuses = {text_at(each, "name"): each for each in mappings_at(jobset, "status", "replicatedJobsStatus")}
    ordered = dig(jobset, "spec", "startupPolicy", "startupPolicyOrder") == "InOrder"
    finished: dict[str, int] = {}
    vouched: dict[str, int] = {}
    most_to_come: dict[str, int] = {}
    completions: dict[str, int] = {}
    deferred = 0
    complete: set[str] = set()
    waiting: set[str] = set()
    for replicated in _replicated_jobs(jobset):  # A dependency comes before what depends on it.
        name = text_at(replicated.raw, "name")
        path = replicated.pod_set_path
        succeeded_jobs = number_at(statuses, name, "succeeded")
        ready_jobs = number_at(statuses, name, "ready")
        finished[path] = succeeded_jobs * replicated.pods_per_job
        vouched[path] = (succeeded_jobs + ready_jobs) * replicated.pods_per_job
        if not _may_run_again(jobset, replicated.raw):
            most_to_come[path] = max(0, replicated.jobs - succeeded_jobs) * replicated.pods_per_job
            per_job = number_at(replicated.raw, "template", "spec", "completions") or replicated.pods_per_job
            completions[path] = replicated.jobs * per_job
        if succeeded_jobs >= replicated.jobs:
            complete.add(name)
        for dependency in mappings_at(replicated.raw, "dependsOn"):
            ordered = True
            other = text_at(dependency, "name")
            awaits_completion = dependency.get("status") == "Complete" and other not in complete
            if awaits_completion or other in waiting:
                waiting.add(name)
        if name in waiting:
            deferred += replicated.pods
    return Progress(finished, vouched, most_to_come, completions, deferred=deferred, ordered=ordered)


def _may_run_again(jobset: Json, replicated: Json) -> bool:
    """Says whether a finished Job may be made anew: a restart does that, and so does the Job's deleting itself."""
    policy = dig(jobset, "spec", "failurePolicy")
    return (
        number_at(policy, "maxRestarts") > 0
        or any(rule.get("action") not in ("FailJobSet", "RestartJobSet") for rule in mappings_at(policy, "rules"))
        or dig(replicated, "template", "spec", "ttlSecondsAfterFinished") is not None
    )


def _impossibilities(jobset: Json) -> Iterator[Problem]:
    for replicated in _replicated_jobs(jobset):
        yield from job.impossibilities(dig(replicated.raw, "template"), f"{replicated.path}.template")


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
