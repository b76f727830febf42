"""Finding the pod templates in a kind that we do not know."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from appwrapper.api.status import PodSet
from appwrapper.formats.paths import ROOT
from appwrapper.formats.trees import Json, dig, is_integer, mappings_at

_COUNT_FIELDS = ("replicas", "parallelism", "numNodes", "instances", "count", "size")
_UNNAMEABLE = re.compile(r"[.\[\]]|^$")


class Guess(NamedTuple):
    """A Guess is a place that seems to hold a pod spec, with the count that seems to go with it."""

    pod_set: PodSet
    fields: tuple[str, ...]  # Those whose product is the count.
    declarable: bool  # It is a pod template, and a path can name it.

    @property
    def basis(self) -> str:
        """Returns a clause that says where the count came from."""
        return f"from {' times '.join(self.fields)}" if self.fields else "as no field above it gives a count"


def guess_pod_sets(template: Json) -> list[Guess]:
    """Returns a guess for each pod spec in an object, outside its status."""
    if (template.get("apiVersion"), template.get("kind")) == ("v1", "PodTemplate"):  # It runs nothing.
        return []
    return list(_search({key: value for key, value in template.items() if key != "status"}, ROOT, {}, nameable=True))


def _search(node: object, path: str, counts: dict[str, int], *, nameable: bool) -> Iterator[Guess]:
    if isinstance(node, list):
        for index, item in enumerate(node):
            yield from _search(item, f"{path}[{index}]", counts, nameable=nameable)
    elif isinstance(node, dict):
        if field := _count_field(node):
            counts = {**counts, f"{path}.{field}": node[field]}
        if _is_pod_spec(dig(node, "spec")) or _is_pod_spec(node):
            declarable = nameable and _is_pod_spec(dig(node, "spec"))
            yield Guess(PodSet(path, math.prod(counts.values())), tuple(counts), declarable)
        else:
            for key, child in node.items():
                yield from _search(child, f"{path}.{key}", counts, nameable=nameable and not _UNNAMEABLE.search(key))


def _count_field(node: Json) -> str:
    """Returns the key, if any, that says how many there are of what lies below the node."""
    for field in _COUNT_FIELDS:
        if is_integer(node.get(field)) and node[field] >= 0:
            completions = dig(node, "completions")
            is_capped = field == "parallelism" and is_integer(completions) and completions < node[field]
            return "completions" if is_capped else field
    return ""


def _is_pod_spec(node: object) -> bool:
    return any("name" in each or "image" in each for each in mappings_at(node, "containers"))
