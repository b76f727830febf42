"""Deployments and StatefulSets, which run until they are stopped."""

from appwrapper.api.status import PodSet
from appwrapper.api.trees import Json
from appwrapper.kinds.base import Inferred, Kind, count


def _infer(template: Json) -> list[Inferred]:
    return [Inferred(PodSet("template.spec.template", count(template.get("spec"), "replicas", "template.spec")))]


KINDS = [Kind("apps", name, _infer, outlives_success=True) for name in ("Deployment", "StatefulSet")]
