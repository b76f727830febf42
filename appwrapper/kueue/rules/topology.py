"""What a pod set asks of Kueue's topology-aware scheduling."""

import re
from collections.abc import Iterator, Mapping

from appwrapper.api import names
from appwrapper.formats.problems import Problem
from appwrapper.formats.text import quoted
from appwrapper.formats.trees import Json
from appwrapper.kueue.workload import V1BETA1

_PREFIX = f"{names.KUEUE_GROUP}/podset-"
LEVELS = ("required", "preferred", "unconstrained")  # The first that is given counts.
UNCONSTRAINED_ANNOTATION = f"{_PREFIX}unconstrained-topology"

_TRUTHS = {"true": True, "t": True, "1": True, "false": False, "f": False, "0": False}
_LABEL_KEY = re.compile(r"([a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?/)?[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?", re.ASCII)
_SLICE_LEVEL, _SLICE_SIZE, _GROUP = f"{_PREFIX}slice-required-topology", f"{_PREFIX}slice-size", f"{_PREFIX}group-name"


def topology_problems(annotations: Json, where: str) -> Iterator[Problem]:
    """What Kueue refuses in the pod templates of the kinds that it integrates with."""
    return (Problem(f"{where}[{key}]", message) for key, message in _faults(annotations))


def _faults(given: Json) -> Iterator[tuple[str, str]]:
    levels = [key for kind in LEVELS if (key := f"{_PREFIX}{kind}-topology") in given]
    yield from ((key, f"cannot stand beside {levels[0]}; remove one") for key in levels[1:])
    for key in (*levels, *given.keys() & {_SLICE_LEVEL}):
        if key == UNCONSTRAINED_ANNOTATION and str(given[key]).lower() not in _TRUTHS:
            yield key, f'is {quoted(given[key])}; write "true" or "false"'
        elif not _LABEL_KEY.fullmatch(str(given[key])):
            yield key, f'is {quoted(given[key])}; write the key of a node label, like "kubernetes.io/hostname"'
    if _SLICE_SIZE in given and not (_is_count(given[_SLICE_SIZE]) and int(given[_SLICE_SIZE])):
        yield _SLICE_SIZE, f"is {quoted(given[_SLICE_SIZE])}; write a number of pods, 1 or more"
    for key, partner in ((_SLICE_LEVEL, _SLICE_SIZE), (_SLICE_SIZE, _SLICE_LEVEL)):
        if key in given and partner not in given:
            yield key, f"needs {partner} beside it; add that, or remove this"
    if _GROUP in given and (_SLICE_SIZE in given or not set(levels) - {UNCONSTRAINED_ANNOTATION}):
        yield _GROUP, "needs a required or preferred topology, and no slices; change those, or remove this"


def topology_request(of_pod: Json, of_pod_set: Mapping[str, str], api_version: str) -> Json:
    """From the annotations of each. Raises ValueError for one that cannot be read."""
    request = _level(of_pod)
    if request.keys() & {"required", "preferred"} and _GROUP in of_pod:
        request["podSetGroupName"] = of_pod[_GROUP]
    level, size = _SLICE_LEVEL, _SLICE_SIZE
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
