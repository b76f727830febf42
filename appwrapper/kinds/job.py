"""A batch Job."""

from collections.abc import Iterator

from appwrapper.api import names
from appwrapper.api.problems import Problem
from appwrapper.api.status import PodSet
from appwrapper.api.trees import Json, dig, number_at
from appwrapper.kinds.base import Inferred, Kind, Progress, count, stays_suspended, verdict_by_conditions

INDEX_ANNOTATION = {names.POD_INDEX_ANNOTATION: "batch.kubernetes.io/job-completion-index"}


def concurrent_pods(job: object, path: str) -> int:
    spec = dig(job, "spec")
    parallelism = count(spec, "parallelism", f"{path}.spec")
    return min(parallelism, count(spec, "completions", f"{path}.spec", default=parallelism))


def impossibilities(job: object, path: str) -> Iterator[Problem]:
    if dig(job, "spec", "parallelism") == 0 and dig(job, "spec", "completions") != 0:
        yield Problem(f"{path}.spec.parallelism", "is 0, so this Job could never finish; write 1 or more")


def _infer(job: Json) -> list[Inferred]:
    return [Inferred(PodSet("template.spec.template", concurrent_pods(job, "template"), INDEX_ANNOTATION))]


KINDS = [
    Kind(
        "batch",
        "Job",
        _infer,
        # The second of each pair is as final as the first, and comes without waiting for the remaining pods to stop.
        verdict_by_conditions(["Complete", "SuccessCriteriaMet"], ["Failed", "FailureTarget"]),
        progress=lambda job: Progress(finished=number_at(job, "status", "succeeded")),
        impossibilities=lambda job: impossibilities(job, "template"),
        cautions=lambda job: stays_suspended(job, "spec"),
    )
]
