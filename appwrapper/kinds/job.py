"""These are the rules for a batch Job. A JobSet applies some of them to its own Jobs."""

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
    """Returns the most pods that a Job runs at once. `path` says where the Job is, for messages."""
    spec = dig(job, "spec")
    parallelism = count(spec, "parallelism", f"{path}.spec")
    return min(parallelism, count(spec, "completions", f"{path}.spec", default=parallelism))


def impossibilities(job: object, path: str) -> Iterator[Problem]:
    """Yields a problem if the counts of the Job at `path` would never let it finish."""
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
    succeeded = number_at(job, "status", "succeeded")
    at_once = concurrent_pods(job, "template")
    is_work_queue = dig(job, "spec", "completions") is None
    if is_work_queue and succeeded:  # A work queue starts no pod after its first success.
        return Progress(finished={_PATH: at_once}, most_to_come={_PATH: max(0, at_once - succeeded)}, tolerant=True)
    given_up = _count_failed_indexes(job)
    finished = succeeded + given_up
    left = max(0, number_at(job, "spec", "completions") - finished)
    is_winding_down = finished != 0 and left < at_once
    most_to_come = {_PATH: left} if is_winding_down else {}
    return Progress(finished={_PATH: finished}, most_to_come=most_to_come, tolerant=bool(given_up))


def _count_failed_indexes(job: Json) -> int:
    """Counts the indexes past their own backoff limit. The Job gives them up, and decides later what that means."""
    ranges = re.findall(r"([0-9]+)(?:-([0-9]+))?", text_at(job, "status", "failedIndexes"))
    return sum(int(last or first) - int(first) + 1 for first, last in ranges)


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
