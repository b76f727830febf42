"""A quota tree as Kueue's objects."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal

from appwrapper.api import names
from appwrapper.formats.problems import Problem
from appwrapper.formats.quantities import format_quantity, is_bytes
from appwrapper.formats.text import quoted
from appwrapper.formats.trees import Json
from appwrapper.kinds.charge import listed, total
from appwrapper.tools.mcad.report import Report
from appwrapper.tools.mcad.trees import Node, Tree

FLAVOR = "mcad"
COUNTED_BY_MCAD = ("cpu", "memory", "nvidia.com/gpu")

_PREEMPTION = {
    "withinClusterQueue": "LowerPriority",
    "reclaimWithinCohort": "Any",
    "borrowWithinCohort": {"policy": "LowerPriority"},
}


def queue_name(text: str) -> str:
    """Returns the text as a name that is short enough for the label that names a LocalQueue."""
    return re.sub(r"[^a-z0-9]+", "-", text.lower())[:63].strip("-")


def priority_class_name(value: int) -> str:
    """Returns the name of the WorkloadPriorityClass for one of MCAD's priorities."""
    return f"mcad-priority-{value}".replace("--", "-minus-")


def priority_class(value: int) -> Json:
    """Returns the WorkloadPriorityClass for one of MCAD's priorities."""
    return _object("WorkloadPriorityClass", priority_class_name(value), value=value)


def cluster_objects(tree: Tree, requested: Iterable[str], report: Report, *, preemption: bool) -> list[Json]:
    """Returns the ResourceFlavor, Cohorts and ClusterQueues for a tree.

    `requested` are the resources that pods ask for. A ClusterQueue that lacks one would never admit them.
    """
    unlimited = sorted({*COUNTED_BY_MCAD, "ephemeral-storage", *requested} - {*tree.resources})
    report.problems += _collisions(tree)
    _describe(tree, unlimited, report, preemption=preemption)
    objects = [_object("ResourceFlavor", FLAVOR)]
    for node in tree.nodes:
        spec: Json = {}
        if node.parent:
            spec["parentName" if node.children else "cohortName"] = _name(tree, node.parent)
        quotas = list(_quotas(node))
        if not node.children:
            spec["namespaceSelector"] = {}
            if preemption:
                spec["preemption"] = _PREEMPTION
            quotas += ({"name": name, "nominalQuota": "1Pi" if is_bytes(name) else "1M"} for name in unlimited)
        if quotas:
            covered = [each["name"] for each in quotas]
            spec["resourceGroups"] = [{"coveredResources": covered, "flavors": [{"name": FLAVOR, "resources": quotas}]}]
        objects.append(_object("Cohort" if node.children else "ClusterQueue", _name(tree, node.name), spec=spec))
    return objects


def local_queues(tree: Tree, namespace: str) -> Iterator[Json]:
    """Yields a LocalQueue for every leaf, since MCAD let anyone name any."""
    for leaf in tree.leaves:
        queue = _object("LocalQueue", queue_name(leaf.name), spec={"clusterQueue": _name(tree, leaf.name)})
        if namespace:
            queue["metadata"]["namespace"] = namespace
        yield queue


def _object(kind: str, name: str, **fields: object) -> Json:
    return {"apiVersion": f"{names.KUEUE_GROUP}/v1beta2", "kind": kind, "metadata": {"name": name}, **fields}


def _name(tree: Tree, node: str) -> str:
    return f"{queue_name(tree.name)}-{queue_name(node)}"


def _quotas(node: Node) -> Iterator[Json]:
    """Yields a node's quota for each resource, less its children's: a Cohort's own adds to that of its members."""
    below = total((1, each.share) for each in node.children)
    for name, share in node.share.items():
        quota = {"name": name, "nominalQuota": format_quantity(name, share - below.get(name, Decimal(0)))}
        if node.hard and node.parent:
            quota["borrowingLimit"] = format_quantity(name, node.quota[name] - share)
        yield quota


def _collisions(tree: Tree) -> Iterator[Problem]:
    seen: dict[str, Node] = {}
    for node in tree.nodes:
        name = queue_name(node.name)
        first = seen.setdefault(name, node)
        subject = f"node {quoted(node.name)}"
        if not name:
            yield Problem(subject, "has no letter or digit to make a name from; rename it", node.place)
        elif first is not node:
            yield Problem(subject, f"and {quoted(first.name)} would both become {name}; rename one", node.place)


def _describe(tree: Tree, unlimited: list[str], report: Report, *, preemption: bool) -> None:
    for node in tree.nodes:
        if cut := [name for name, share in node.share.items() if share < node.quota[name]]:
            now, was = (listed({name: amounts[name] for name in cut}) for amounts in (node.share, node.quota))
            message = f"is sure of {now}, not of {was}, as its parent has too little for all its children"
            consequence = "the rest is borrowed, and cannot be reclaimed"
            report.lost.append(Problem(f"node {quoted(node.name)}", f"{message}; {consequence}", node.place))
    notes = ["Kueue checks quota, not free capacity, and counts a queue's excess as borrowed, not whole jobs"]
    if unlimited:
        consequence = "a pod that asks for a resource not listed is never admitted"
        notes.append(f"no limit is set on {', '.join(unlimited)}; {consequence}")
    if not preemption:
        notes.append("nothing is preempted; add --preemption if MCAD ran with that flag")
    for name in tree.resources:
        if name not in COUNTED_BY_MCAD:
            notes.append(f"{name} is now enforced; MCAD did not count it")
    if any(queue_name(leaf.name) == "default" for leaf in tree.leaves):
        notes.append(
            "the LocalQueue named default takes every job of its namespace that names no queue, wrapped or not"
        )
    report.notes += (Problem(f"tree {quoted(tree.name)}", note, tree.nodes[0].place) for note in notes)
