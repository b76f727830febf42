"""A JobSet."""

from collections.abc import Iterator

from appwrapper.api import names
from appwrapper.api.status import PodSet
from appwrapper.api.trees import Json, dig
from appwrapper.kinds import job
from appwrapper.kinds.base import Inferred, Kind, count, items, verdict_by_condition


def _infer(jobset: Json) -> Iterator[Inferred]:
    for path, replicated in items(jobset.get("spec"), "replicatedJobs", "template.spec"):
        jobs = count(replicated, "replicas", path)
        annotations = {
            **job.INDEX_ANNOTATION,
            names.SUB_GROUP_INDEX_ANNOTATION: "jobset.sigs.k8s.io/job-index",
            names.SUB_GROUP_COUNT_ANNOTATION: str(jobs),
        }
        pods = jobs * job.concurrent_pods(dig(replicated, "template"), f"{path}.template")
        yield Inferred(PodSet(f"{path}.template.spec.template", pods, annotations))


KINDS = [Kind("jobset.x-k8s.io", "JobSet", _infer, verdict_by_condition("Completed", "Failed"))]
