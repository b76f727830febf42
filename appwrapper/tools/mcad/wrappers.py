"""A v1beta1 AppWrapper as a v1beta2 one."""

from collections.abc import Mapping
from typing import NamedTuple

from appwrapper.api import names
from appwrapper.formats.text import quoted, suggestion
from appwrapper.formats.trees import Json, dig, mapping_at, text_at
from appwrapper.tools.mcad.completion import carry_completion, ends_on_failure
from appwrapper.tools.mcad.instances import carry_instances
from appwrapper.tools.mcad.items import read_items
from appwrapper.tools.mcad.queues import priority_class_name, queue_name
from appwrapper.tools.mcad.report import Reading
from appwrapper.tools.mcad.scheduling import settings_from, time_limit_from
from appwrapper.tools.mcad.trees import Tree
from appwrapper.tools.offline.metadata import strip_server_fields

_INSTASCALE_FINALIZER = "instascale.codeflare.dev/finalizer"


class Queueing(NamedTuple):
    """A Queueing holds what decides the queue of each converted job."""

    trees: Mapping[str, Tree]  # All that the input has.
    chosen: str  # It need not be among them.
    fallback: str  # The queue for a job that names no leaf.


class Converted(NamedTuple):
    """A Converted is a new AppWrapper, with the priority that it needs a class for."""

    wrapper: Json
    priority: int | None  # Of the class that it names.


def has_finished(raw: Json) -> bool:
    """Says whether MCAD was done with an old AppWrapper."""
    return text_at(raw, "status", "state") in ("Completed", "Failed", "Deleted")


def convert_wrapper(reading: Reading, queueing: Queueing) -> Converted:
    """Returns the v1beta2 form of an old AppWrapper, whose parts it takes and changes."""
    metadata = _metadata(reading)
    labels = dict(mapping_at(metadata, "labels"))
    spec = reading.root.section("spec")
    scheduling = spec.section("schedulingSpec")
    name = text_at(metadata, "name") or text_at(metadata, "generateName")
    items = read_items(reading, spec.section("resources"), name)
    carry_completion(reading, items)
    carry_instances(reading, items, labels)
    pods = sum(count for each in items for count, _ in each.pods)
    settings = settings_from(reading, scheduling, pods, ends_on_failure=any(map(ends_on_failure, items)))
    reading.drop(spec, "service", "selector")
    reading.drop(spec, "priorityslope", consequence="the priority no longer grows while the job waits")
    if queue := _queue(reading, labels, queueing):
        labels[names.QUEUE_LABEL] = queue
    priority: int | None = spec.values.get("priority", 0)
    # Without the label, Kueue would go by the pods' PriorityClass, which MCAD did not.
    if priority or any(pod.get("priorityClassName") for each in items for _, pod in each.pods):
        labels[names.PRIORITY_LABEL] = priority_class_name(priority or 0)
    else:
        priority = None
    if limit := time_limit_from(reading, scheduling.section("dispatchDuration")):
        labels[names.TIME_LIMIT_LABEL] = str(limit)
    ours = {names.ANNOTATION_PREFIX + key: value for key, value in settings.items()}
    if labels:
        metadata["labels"] = labels
    metadata["annotations"] = ours | mapping_at(metadata, "annotations")
    body = {"metadata": metadata, "spec": {"components": [each.component for each in items]}}
    return Converted({"apiVersion": names.API_VERSION, "kind": names.KIND, **body}, priority)


def _metadata(reading: Reading) -> Json:
    raw = reading.raw
    metadata = mapping_at(raw, "metadata")
    if has_finished(raw):
        message = (
            f"is {dig(raw, 'status', 'state')}, but the new one will run again; --skip-finished leaves such jobs out"
        )
        reading.lose("status.state", message)
    if strip_server_fields(raw):
        reading.note("metadata", "the status and what else the cluster had added are removed; the job starts afresh")
    if metadata.pop("ownerReferences", None):
        reading.lose("metadata.ownerReferences", "is dropped; the job is no longer deleted with its owner")
    if finalizers := metadata.pop("finalizers", None):
        say = reading.note if finalizers == [_INSTASCALE_FINALIZER] else reading.lose
        say("metadata.finalizers", "is dropped; deleting the job no longer waits for whoever set it")
    return metadata


def _queue(reading: Reading, labels: Json, queueing: Queueing) -> str:
    """Returns the queue to label the job with, if any."""
    if labels.get(names.QUEUE_LABEL):
        if queueing.chosen in labels:
            reading.lose(f"metadata.labels[{queueing.chosen}]", f"no longer limits the job; {names.QUEUE_LABEL} does")
        return ""
    for other in labels:
        if other != queueing.chosen and (other in queueing.trees or other.startswith("quota")):
            reading.lose(f"metadata.labels[{other}]", f"no longer limits the job; only the tree {queueing.chosen} does")
    tree = queueing.trees.get(queueing.chosen)
    leaf = text_at(labels, queueing.chosen)
    if not leaf and (queueing.fallback or tree is None):
        if not queueing.fallback:
            message = (
                "names no queue, so it starts at once unless the cluster has a default; add --queue, or the quota tree"
            )
            reading.lose("metadata.labels", message)
        return queueing.fallback
    field = f"metadata.labels[{queueing.chosen}]"
    leaf = leaf or "default"
    queue = queue_name(leaf)
    if tree is None:
        reading.note(field, f"needs a LocalQueue named {queue}; convert the quota tree too, to get one")
        return queue
    leaves = [each.name for each in tree.leaves]
    if queue not in map(queue_name, leaves):
        reading.note(field, f"{quoted(leaf)} is not a leaf, so the job will wait, as it did{suggestion(leaf, leaves)}")
    elif leaf not in leaves:
        reading.note(field, f"{quoted(leaf)} was not a leaf, but now names the queue {queue}")
    return queue
