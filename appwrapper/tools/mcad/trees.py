"""Reading QuotaSubtrees, and working out what Kueue can guarantee each node."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from appwrapper.formats.places import placed
from appwrapper.formats.problems import Problem
from appwrapper.formats.quantities import is_bytes
from appwrapper.formats.text import quoted, suggestion
from appwrapper.formats.trees import Json, text_at
from appwrapper.kinds.charge import Amounts, total
from appwrapper.tools.mcad.report import Reading, Report
from appwrapper.tools.mcad.schemas import QUOTA_SUBTREE


@dataclass(slots=True, eq=False)
class Node:
    """A Node is one entry of a quota tree."""

    name: str
    parent: str
    quota: Amounts  # Of itself and everything below it.
    hard: bool = False
    place: str = ""
    children: list["Node"] = field(default_factory=list)
    share: Amounts = field(default_factory=dict)  # The part of its quota that it can be sure of.


@dataclass(frozen=True, slots=True)
class Tree:
    """A Tree is a quota tree, joined from all the QuotaSubtrees that carry its name."""

    name: str
    nodes: list[Node]  # Parents first.

    @property
    def leaves(self) -> list[Node]:
        """Returns the nodes that have no children, which are those that a job can name."""
        return [each for each in self.nodes if not each.children]

    @property
    def resources(self) -> list[str]:
        """Returns the sorted names of the resources for which any node has a quota."""
        return sorted({name for each in self.nodes for name in each.quota})


def read_trees(subtrees: Iterable[Json], report: Report) -> dict[str, Tree]:
    """Returns, by name, the trees that some QuotaSubtrees describe."""
    found: dict[str, list[Node]] = {}
    for raw in subtrees:
        reading = Reading(raw, QUOTA_SUBTREE, report)
        nodes = _nodes(reading)
        if name := text_at(raw, "metadata", "labels", "tree"):
            found.setdefault(name, []).extend(nodes)
        else:
            reading.lose("metadata.labels", "has no label tree, so the object is dropped; MCAD ignored it too")
        reading.finish()
    return {name: assemble(name, nodes, report) for name, nodes in found.items() if nodes}


def _nodes(reading: Reading) -> list[Node]:
    spec = reading.root.section("spec")
    nodes = []
    parent = spec.values.get("parent", "")
    reading.drop(spec, "parentNamespace")
    for child in spec.sections("children"):
        quotas = child.section("quotas")
        reading.drop(child, "namespace", "path")
        reading.drop(quotas, "disabled")
        quota = quotas.values.get("requests", {})
        hard = quotas.values.get("hardLimit", False)
        if name := child.values.get("name", ""):
            place = placed(Problem(child.path, ""), reading.raw).place
            nodes.append(Node(name, "" if parent == "nil" else parent, quota, hard, place))
    return nodes


def assemble(name: str, nodes: list[Node], report: Report) -> Tree:
    """Links the nodes into a tree, gives each its share, and reports those that do not fit in."""

    def refuse(node: Node, message: str) -> None:
        report.problems.append(Problem(f"node {quoted(node.name)} of tree {quoted(name)}", message, node.place))

    by_name: dict[str, Node] = {}
    for node in nodes:
        first = by_name.setdefault(node.name, node)
        if first is not node:
            refuse(node, f"repeats the one at {first.place}; remove or rename one")
    ordered = [each for each in by_name.values() if not each.parent]
    for extra in ordered[1:]:
        refuse(extra, f"is a second root, beside {quoted(ordered[0].name)}; give it a spec.parent")
    for node in by_name.values():
        if node.parent in by_name:
            by_name[node.parent].children.append(node)
        elif node.parent:
            fix = suggestion(node.parent, by_name) or "; add the file that defines it"
            refuse(node, f"has the parent {quoted(node.parent)}, which is not a node{fix}")
    for node in ordered:
        ordered += node.children
    reached = set(ordered)
    unreached = [each for each in by_name.values() if each not in reached]
    has_every_parent = all(each.parent in by_name for each in by_name.values() if each.parent)
    if unreached and has_every_parent:
        refuse(unreached[0], "never leads to a root; correct the circle of parents above it")
    tree = Tree(name, ordered)
    _share_out(tree)
    return tree


def _share_out(tree: Tree) -> None:
    """Sets each node's share.

    Children may promise more than their parent has. Kueue adds them up, so they are scaled to fit.
    """
    resources = tree.resources
    for node in tree.nodes:
        node.quota = {name: node.quota.get(name, Decimal(0)) for name in resources}
    for node in tree.nodes:
        if not node.parent:
            node.share = dict(node.quota)
        promised = total((1, each.quota) for each in node.children)
        for child in node.children:
            child.share = {
                name: _scaled(name, child.quota[name], node.share[name], promised[name]) for name in resources
            }


def _scaled(resource: str, quota: Decimal, available: Decimal, promised: Decimal) -> Decimal:
    """Returns a child's part of what is available, rounded down to the resource's unit."""
    if promised <= available:
        return quota
    if resource == "cpu":
        unit = Decimal("0.001")
    elif is_bytes(resource):
        unit = Decimal(2**20)
    else:
        unit = Decimal(1)
    return Fraction(quota) * Fraction(available) / Fraction(promised) // Fraction(unit) * unit
