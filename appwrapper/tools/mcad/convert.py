"""Everything that MCAD was given, as what Kueue and we need."""

from collections.abc import Sequence
from dataclasses import dataclass

from appwrapper.api import names
from appwrapper.config.settings import Config
from appwrapper.formats.places import place_of
from appwrapper.formats.problems import Problem
from appwrapper.formats.text import quoted, suggestion
from appwrapper.formats.trees import Json, mapping_at, text_at
from appwrapper.tools.mcad import queues
from appwrapper.tools.mcad.report import Reading, Report
from appwrapper.tools.mcad.schemas import OLD_WRAPPER
from appwrapper.tools.mcad.trees import Tree, read_trees
from appwrapper.tools.mcad.wrappers import Queueing, convert_wrapper, has_finished
from appwrapper.tools.offline.metadata import repeated, title_of
from appwrapper.tools.offline.validate import check

_OLD_VERSIONS = ("mcad.ibm.com/v1beta1", f"{names.GROUP}/v1beta1")


@dataclass(frozen=True, slots=True)
class Choices:
    """A Choices holds what the flags of `migrate` ask for."""

    tree: str = ""
    queue: str = ""
    namespace: str = ""  # For jobs that name none.
    queue_namespaces: Sequence[str] = ()
    preemption: bool = False
    skip_finished: bool = False


def is_old_wrapper(raw: Json) -> bool:
    """Says whether an object is a v1beta1 AppWrapper."""
    return raw["kind"] == names.KIND and raw["apiVersion"] in _OLD_VERSIONS


def is_subtree(raw: Json) -> bool:
    """Says whether an object is a QuotaSubtree."""
    return text_at(raw, "kind") == "QuotaSubtree"


def convert(objects: list[Json], choices: Choices, report: Report) -> list[Json]:
    """Returns the new objects, in the order in which they can be applied. Those of other kinds are passed on."""
    trees = read_trees(filter(is_subtree, objects), report)
    old = list(filter(is_old_wrapper, objects))
    others = [each for each in objects if not is_old_wrapper(each) and not is_subtree(each)]
    for each in others:
        if _is_misspelt(each):
            report.problems.append(
                _about(each, f"is nearly MCAD's; write QuotaSubtree, or {names.KIND} of {' or '.join(_OLD_VERSIONS)}")
            )
        else:
            report.notes.append(_about(each, "is not MCAD's, and is passed on unchanged"))
    queueing = Queueing(trees, _choose_tree(trees, old, choices.tree, report), choices.queue)
    wrappers: list[Json] = []
    priorities: set[int | None] = set()
    requested: set[str] = set()
    for raw in old:
        if choices.skip_finished and has_finished(raw):
            report.notes.append(_about(raw, "had finished, and is left out"))
            continue
        reading = Reading(raw, OLD_WRAPPER, report)
        wrapper, priority = convert_wrapper(reading, queueing)
        if choices.namespace and not wrapper["metadata"].get("namespace"):
            wrapper["metadata"]["namespace"] = choices.namespace
        if reading.finish():
            checked = check(wrapper, Config())
            report.add(checked)
            requested.update(checked.resources)
            wrappers.append(wrapper)
            priorities.add(priority)
    report.problems += repeated(wrappers)
    shared = [queues.priority_class(value) for value in sorted(each for each in priorities if each is not None)]
    local: list[Json] = []
    tree = trees.get(queueing.chosen)
    if tree and tree.nodes:
        shared += queues.cluster_objects(tree, requested, report, preemption=choices.preemption)
        used = {text_at(each, "metadata", "namespace") for each in wrappers}
        used.update(choices.queue_namespaces)
        if choices.namespace:
            used.add(choices.namespace)
        local = [queue for namespace in sorted(used or [""]) for queue in queues.local_queues(tree, namespace)]
    namespaces = [each for each in others if each["kind"] == "Namespace"]
    return [*namespaces, *shared, *local, *(each for each in others if each["kind"] != "Namespace"), *wrappers]


def _is_misspelt(raw: Json) -> bool:
    is_alike = raw["kind"].lower() in ("appwrapper", "appwrappers", "quotasubtree", "quotasubtrees")
    return is_alike and (raw["apiVersion"], raw["kind"]) != (names.API_VERSION, names.KIND)


def _about(raw: Json, message: str) -> Problem:
    return Problem(title_of(raw), message, str(place_of(raw) or ""))


def _choose_tree(trees: dict[str, Tree], wrappers: list[Json], asked: str, report: Report) -> str:
    """Returns the name of the tree to keep, and reports the others. A Workload is charged to only one queue."""
    if asked and trees and asked not in trees:
        fix = suggestion(asked, trees) or f"; choose from {', '.join(trees)}"
        report.problems.append(Problem("--tree", f"the input has no tree {quoted(asked)}{fix}"))
        return asked
    chosen = asked or max(trees, key=lambda name: len(trees[name].leaves), default="")
    for tree in trees.values():
        if tree.name != chosen and tree.nodes:
            message = f"is dropped, and its limits no longer apply: Kueue charges one tree, here {chosen}; see --tree"
            report.lost.append(Problem(f"tree {quoted(tree.name)}", message, tree.nodes[0].place))
    if not chosen:
        labels = (key for each in wrappers for key in mapping_at(each, "metadata", "labels"))
        if chosen := min((key for key in labels if key.startswith("quota")), default=""):
            report.notes.append(Problem("--tree", f"assumed that the label {chosen} names a quota leaf"))
    return chosen
