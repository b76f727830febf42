"""This module reads what every Kubernetes object has: a name, a version, owners and conditions."""

from typing import NamedTuple

from appwrapper.formats.text import printable
from appwrapper.formats.trees import Json, mappings_at, text_at


class Key(NamedTuple):
    """A Key identifies an object among those of its kind, and prints as `namespace/name`."""

    namespace: str
    name: str

    def __str__(self) -> str:
        return f"{self.namespace}/{self.name}"


def version_of(raw: Json) -> int:
    """Returns an object's resourceVersion, or 0 if it has none. Within one resource, a later state has a higher one."""
    return int(text_at(raw, "metadata", "resourceVersion") or 0)


def controller_of(raw: Json) -> Json:
    """Returns the owner reference that is marked as the object's controller, or an empty mapping."""
    return next((owner for owner in mappings_at(raw, "metadata", "ownerReferences") if owner.get("controller")), {})


def conditions_of(raw: Json) -> dict[str, Json]:
    """Returns the conditions in an object's status, by type."""
    return {text_at(each, "type"): each for each in mappings_at(raw, "status", "conditions")}


def true_conditions(raw: Json) -> dict[str, str]:
    """Returns, by type, the message of each condition that is True, or its reason if it has no message."""
    return {
        text_at(condition, "type"): printable(text_at(condition, "message") or text_at(condition, "reason"), 300)
        for condition in mappings_at(raw, "status", "conditions")
        if condition.get("status") == "True"
    }
