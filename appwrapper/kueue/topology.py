"""What a pod set asks of Kueue's topology-aware scheduling."""

from collections.abc import Mapping

from appwrapper.api import names
from appwrapper.api.text import quoted
from appwrapper.api.trees import Json
from appwrapper.api.workload import V1BETA1

_PREFIX = f"{names.KUEUE_GROUP}/podset-"
LEVELS = ("required", "preferred", "unconstrained")  # The first that is given counts.
UNCONSTRAINED_ANNOTATION = f"{_PREFIX}unconstrained-topology"

_TRUTHS = {"true": True, "t": True, "1": True, "false": False, "f": False, "0": False}


def topology_request(of_pod: Json, of_pod_set: Mapping[str, str], api_version: str) -> Json:
    """From the annotations of each. Raises ValueError for one that cannot be read."""
    request = _level(of_pod)
    if request.keys() & {"required", "preferred"} and f"{_PREFIX}group-name" in of_pod:
        request["podSetGroupName"] = of_pod[f"{_PREFIX}group-name"]
    level, size = f"{_PREFIX}slice-required-topology", f"{_PREFIX}slice-size"
    if level in of_pod and size in of_pod:
        if not _is_count(of_pod[size]):
            raise ValueError(f"the annotation {size} is {quoted(of_pod[size])}; write a number of pods")
        request.update(podSetSliceRequiredTopology=of_pod[level], podSetSliceSize=int(of_pod[size]))
    if not request and api_version == V1BETA1:  # An old Kueue takes any request as one for a topology.
        return {}
    for field, annotation in (
        ("podIndexLabel", names.POD_INDEX_ANNOTATION),
        ("subGroupIndexLabel", names.SUB_GROUP_INDEX_ANNOTATION),
    ):
        if annotation in of_pod_set:
            request[field] = of_pod_set[annotation]
    if _is_count(groups := of_pod_set.get(names.SUB_GROUP_COUNT_ANNOTATION, "")):
        request["subGroupCount"] = int(groups)
    return request


def _level(annotations: Json) -> Json:
    for kind in ("required", "preferred"):
        if f"{_PREFIX}{kind}-topology" in annotations:
            return {kind: annotations[f"{_PREFIX}{kind}-topology"]}
    if (given := annotations.get(UNCONSTRAINED_ANNOTATION)) is None:
        return {}
    if str(given).lower() not in _TRUTHS:
        raise ValueError(f'the annotation {UNCONSTRAINED_ANNOTATION} is {quoted(given)}; write "true" or "false"')
    return {"unconstrained": _TRUTHS[str(given).lower()]}


def _is_count(text: object) -> bool:
    return isinstance(text, str) and text.isascii() and text.isdecimal() and len(text) < 10
