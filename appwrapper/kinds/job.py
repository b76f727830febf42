"""A batch Job."""

from appwrapper.api import names
from appwrapper.api.status import PodSet
from appwrapper.api.trees import Json, dig, number_at
from appwrapper.kinds.base import Inferred, Kind, Progress, count, verdict_by_condition

INDEX_ANNOTATION = {names.POD_INDEX_ANNOTATION: "batch.kubernetes.io/job-completion-index"}


def concurrent_pods(job: object, path: str) -> int:
    spec = dig(job, "spec")
    parallelism = count(spec, "parallelism", f"{path}.spec")
    return min(parallelism, count(spec, "completions", f"{path}.spec", default=parallelism))


def _infer(job: Json) -> list[Inferred]:
    return [Inferred(PodSet("template.spec.template", concurrent_pods(job, "template"), INDEX_ANNOTATION))]


def _progress(job: Json) -> Progress:
    return Progress(finished=number_at(job, "status", "succeeded"))


KINDS = [Kind("batch", "Job", _infer, verdict_by_condition("Complete", "Failed"), _progress)]
