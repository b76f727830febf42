"""The Kubeflow training jobs."""

from collections.abc import Iterator

from appwrapper.api import names
from appwrapper.api.status import PodSet
from appwrapper.api.trees import Json, mapping_at
from appwrapper.kinds.base import Inferred, Kind, count, verdict_by_condition

_INDEX_ANNOTATION = {names.POD_INDEX_ANNOTATION: "training.kubeflow.org/replica-index"}


def _infer(job: Json) -> Iterator[Inferred]:
    specs = mapping_at(job, "spec", "pytorchReplicaSpecs")
    for role in ("Master", "Worker"):
        if specs.get(role) is not None:
            path = f"template.spec.pytorchReplicaSpecs.{role}"
            yield Inferred(PodSet(f"{path}.template", count(specs[role], "replicas", path), _INDEX_ANNOTATION))


KINDS = [Kind("kubeflow.org", "PyTorchJob", _infer, verdict_by_condition("Succeeded", "Failed"))]
