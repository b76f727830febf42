"""A v1beta1 AppWrapper's items as components."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from appwrapper.admission.rules.limits import HIGHEST_POD_SET_LIMIT
from appwrapper.api.resource import Component
from appwrapper.formats.paths import pod_template_at
from appwrapper.formats.text import counted, quoted
from appwrapper.formats.trees import Json, mapping_at, text_at
from appwrapper.kinds import kind_of
from appwrapper.kinds.charge import Amounts, charged_requests, listed, total
from appwrapper.kinds.podsets import resolve
from appwrapper.tools.mcad.queues import COUNTED_BY_MCAD
from appwrapper.tools.mcad.report import Reading, Section
from appwrapper.tools.mcad.schemas import INERT_ITEM_FIELDS
from appwrapper.tools.offline.guesses import Guess, guess_pod_sets

_API_VERSIONS = {
    **dict.fromkeys(["Deployment", "StatefulSet", "ReplicaSet"], "apps/v1"),
    **dict.fromkeys(["Service", "Secret", "ConfigMap", "PersistentVolumeClaim", "PersistentVolume", "Namespace"], "v1"),
    "NetworkPolicy": "networking.k8s.io/v1",
}


@dataclass
class Item:
    """An Item is one object that an old AppWrapper creates, on its way to becoming a component."""

    path: str  # In the old object.
    template: Json
    position: int | None = None  # Among the GenericItems.
    completion: str = ""
    declared: list[tuple[int, Amounts]] = field(default_factory=list)  # So many pods, each with these requests.
    pod_sets: list[Json] = field(default_factory=list)  # Only where they must be declared.
    annotations: dict[str, str] = field(default_factory=dict)

    @property
    def type(self) -> tuple[str, str]:
        """Returns the template's apiVersion and kind."""
        return text_at(self.template, "apiVersion"), text_at(self.template, "kind")

    @property
    def component(self) -> Json:
        """Returns the item as a v1beta2 component."""
        extras = {"annotations": self.annotations, "podSets": self.pod_sets}
        return {**{key: value for key, value in extras.items() if value}, "template": self.template}

    @cached_property
    def pods(self) -> list[tuple[int, Json]]:
        """Returns each pod set's count and pod spec, or none if they cannot be told, which validation then explains."""
        resolved = resolve(Component.parse(self.component))
        pod_sets = () if resolved.problems else resolved.pod_sets
        return [(each.replicas, pod_template_at(self.template, each.path)["spec"]) for each in pod_sets]


def read_items(reading: Reading, resources: Section, wrapper_name: str) -> list[Item]:
    """Returns the items under `spec.resources`: first the legacy Items, then the GenericItems."""
    reading.drop(resources, "metadata")
    items = [
        item
        for index, section in enumerate(resources.sections("Items"))
        for item in _legacy(reading, section, f"{wrapper_name.rstrip('-')}-{index}")
    ]
    items += (_generic(reading, each, index) for index, each in enumerate(resources.sections("GenericItems")))
    if not items:
        reading.refuse(resources.path, "has no item; list the objects under GenericItems")
    for item in items:
        name = text_at(item.template, "metadata", "name")
        if len(name) > 63:
            item.template["metadata"]["name"] = name[:63]
            reading.note(item.path, f"its name is cut to {quoted(name[:63])}, as MCAD cut it")
        _declare_pod_sets(reading, item)
        _compare_demand(reading, item)
    return items


def _template(reading: Reading, section: Section, key: str) -> Json:
    reading.drop(section, *INERT_ITEM_FIELDS)
    return mapping_at(section.values, key)


def _expect_one(reading: Reading, section: Section) -> None:
    replicas = section.values.get("replicas", 1)
    if replicas > 1:
        reading.lose(section.field("replicas"), f"{replicas} is dropped; one object is created, as MCAD did")


def _generic(reading: Reading, section: Section, position: int) -> Item:
    item = Item(section.path, _template(reading, section, "generictemplate"), position)
    item.completion = section.values.get("completionstatus", "")
    _expect_one(reading, section)
    for entry in section.sections("custompodresources"):
        requests = {name: amount for name, amount in entry.values.get("requests", {}).items() if amount}
        item.declared.append((entry.values.get("replicas", 0), entry.values.get("limits", {}) | requests))
    return item


def _legacy(reading: Reading, section: Section, prefix: str) -> Iterator[Item]:
    template = _template(reading, section, "template")
    kind = section.values.get("type", "")
    if kind != "Pod":
        _expect_one(reading, section)
        if kind in _API_VERSIONS:
            template.setdefault("apiVersion", _API_VERSIONS[kind])
            template.setdefault("kind", kind)
        yield Item(section.path, template)
        return
    pod = mapping_at(template, "template") or template
    replicas = section.values.get("replicas", 1)
    if replicas > HIGHEST_POD_SET_LIMIT:
        message = f"at most {HIGHEST_POD_SET_LIMIT} single Pods can be wrapped; make them a Job"
        reading.refuse(section.field("replicas"), message)
        return
    reading.note(section.path, f"becomes {counted(replicas, 'Pod')}, named {prefix}-0 and so on")
    for number in range(replicas):
        metadata = {**mapping_at(template, "metadata"), **mapping_at(pod, "metadata"), "name": f"{prefix}-{number}"}
        body = {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": pod.get("spec")}
        yield Item(section.path, copy.deepcopy(body))


def _declare_pod_sets(reading: Reading, item: Item) -> None:
    if item.type[0] == "ray.io/v1alpha1":  # We infer these, but Kueue does so only for v1.
        item.pod_sets = [each.to_json() for each in resolve(Component.parse(item.component)).pod_sets]
        reading.note(item.path, "keeps ray.io/v1alpha1; if your KubeRay no longer serves that, write ray.io/v1")
    if kind_of(*item.type):
        return
    guesses = guess_pod_sets(item.template)
    entries = _entries_for(item, guesses)
    for index, guess in enumerate(guesses):
        path, replicas, basis = guess.pod_set.path, guess.pod_set.replicas, guess.basis
        if not guess.declarable:
            reading.lose(
                item.path, f"no pod set can name the containers at {path}; their pods are not charged or watched"
            )
            continue
        declared = item.declared[entries[index]][0] if index in entries else 0
        if declared and not guess.fields:
            replicas, basis = declared, f"from custompodresources[{entries[index]}]"
        item.pod_sets.append({"path": path, "replicas": replicas})
        reading.note(item.path, f"assumed {counted(replicas, 'pod')} at {path}, {basis}")


def _entries_for(item: Item, guesses: list[Guess]) -> dict[int, int]:
    """Returns, for each guess, the index of the entry in custompodresources that describes it.

    MCAD only added the entries up, so they are matched by their requests first, and by their order last.
    """
    if len(item.declared) != len(guesses):
        return {}
    found = {}
    unused = list(range(len(guesses)))
    for index, guess in enumerate(guesses):
        spec = pod_template_at(item.template, guess.pod_set.path)["spec"] if guess.declarable else {}
        requests = _counted(charged_requests(spec, own_workloads=False))
        if alike := [each for each in unused if _counted(item.declared[each][1]) == requests]:
            found[index] = alike[0]
            unused.remove(alike[0])
    unmatched = [index for index in range(len(guesses)) if index not in found]
    return found | dict(zip(unmatched, unused, strict=True))


def _counted(amounts: Amounts) -> Amounts:
    return {name: amounts[name] for name in COUNTED_BY_MCAD if amounts.get(name)}


def _compare_demand(reading: Reading, item: Item) -> None:
    real = total((count, charged_requests(spec, own_workloads=False)) for count, spec in item.pods)
    was, now = _counted(total(item.declared)), _counted(real)
    if item.declared and was != now:
        message = f"declares {listed(was)}, but Kueue charges what the pods ask for: {listed(now)}"
        reading.lose(f"{item.path}.custompodresources", message)
