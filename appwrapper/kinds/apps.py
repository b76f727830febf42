"""Deployments and StatefulSets run until they are stopped."""

from appwrapper.api.status import PodSet
from appwrapper.formats.trees import Json, dig
from appwrapper.kinds.base import Inferred, Kind, Progress, count


def _infer(template: Json) -> list[Inferred]:
    replicas = count(template.get("spec"), "replicas", "template.spec")
    return [Inferred(PodSet("template.spec.template", replicas))]


def _stateful_progress(stateful_set: Json) -> Progress:
    return Progress(ordered=dig(stateful_set, "spec", "podManagementPolicy") != "Parallel")


KINDS = [
    Kind("apps", "Deployment", _infer, outlives_success=True),
    Kind("apps", "StatefulSet", _infer, progress=_stateful_progress, outlives_success=True),
]
