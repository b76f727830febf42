"""What every Kubernetes object has: a name, a version, owners and conditions."""

from typing import NamedTuple

from appwrapper.formats.text import printable
from appwrapper.formats.trees import Json, mappings_at, text_at


class Key(NamedTuple):
    namespace: str
    name: str

    def __str__(self) -> str:
        return f"{self.namespace}/{self.name}"


def version_of(raw: Json) -> int:
    """Within one resource, a later state has a higher resourceVersion."""
    return int(text_at(raw, "metadata", "resourceVersion") or 0)


def controller_of(raw: Json) -> Json:
    return next((owner for owner in mappings_at(raw, "metadata", "ownerReferences") if owner.get("controller")), {})


def conditions_of(workload: Json) -> dict[str, Json]:
    return {text_at(each, "type"): each for each in mappings_at(workload, "status", "conditions")}


def true_conditions(component: Json) -> dict[str, str]:
    """By type, what each condition that holds has to say."""
    return {
        text_at(condition, "type"): printable(text_at(condition, "message") or text_at(condition, "reason"), 300)
        for condition in mappings_at(component, "status", "conditions")
        if condition.get("status") == "True"
    }
