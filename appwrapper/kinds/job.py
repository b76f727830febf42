"""A batch Job."""

import re
from collections.abc import Iterator

from appwrapper.api import names
from appwrapper.api.status import PodSet
from appwrapper.formats.problems import Problem
from appwrapper.formats.trees import Json, dig, number_at, text_at
from appwrapper.kinds.base import Inferred, Kind, Progress, count, stays_suspended, verdict_by_conditions

_PATH = "template.spec.template"
INDEX_ANNOTATION = {names.POD_INDEX_ANNOTATION: "batch.kubernetes.io/job-completion-index"}


def concurrent_pods(job: object, path: str) -> int:
    spec = dig(job, "spec")
    parallelism = count(spec, "parallelism", f"{path}.spec")
    return min(parallelism, count(spec, "completions", f"{path}.spec", default=parallelism))


def impossibilities(job: object, path: str) -> Iterator[Problem]:
    if dig(job, "spec", "parallelism") == 0 and dig(job, "spec", "completions") != 0:
        yield Problem(f"{path}.spec.parallelism", "is 0, so this Job could never finish; write 1 or more")


def _infer(job: Json) -> list[Inferred]:
    return [Inferred(PodSet(_PATH, concurrent_pods(job, "template"), INDEX_ANNOTATION))]


def _impossibilities(job: Json) -> Iterator[Problem]:
    yield from impossibilities(job, "template")
    if len(text_at(job, "metadata", "name")) > 63:
        yield Problem("template.metadata.name", "is too long for the label that a Job gives its pods; use at most 63")


def _cautions(job: Json) -> Iterator[Problem]:
    yield from stays_suspended(job, "spec")
    if dig(job, "spec", "template", "spec", "restartPolicy") in (None, "Always"):
        yield Problem(f"{_PATH}.spec.restartPolicy", "a Job cannot be created without Never or OnFailure here")


def _progress(job: Json) -> Progress:
    succeeded, at_once = number_at(job, "status", "succeeded"), concurrent_pods(job, "template")
    if succeeded and dig(job, "spec", "completions") is None:  # A work queue starts no pod after its first success.
        return Progress({_PATH: at_once}, most_to_come={_PATH: max(0, at_once - succeeded)}, tolerant=True)
    # Indexes past their own backoff limit are given up, and the Job decides later what that means.
    ranges = re.findall(r"([0-9]+)(?:-([0-9]+))?", text_at(job, "status", "failedIndexes"))
    given_up = sum(int(last or first) - int(first) + 1 for first, last in ranges)
    progress = Progress({_PATH: succeeded + given_up}, tolerant=bool(given_up))
    left = max(0, number_at(job, "spec", "completions") - succeeded - given_up)
    return progress._replace(most_to_come={_PATH: left}) if succeeded + given_up and left < at_once else progress


KINDS = [
    Kind(
        "batch",
        "Job",
        _infer,
        # The second of each pair is as final as the first, and comes without waiting for the remaining pods to stop.
        verdict_by_conditions(["Complete", "SuccessCriteriaMet"], ["Failed", "FailureTarget"]),
        progress=_progress,
        impossibilities=_impossibilities,
        cautions=_cautions,
    )
]
