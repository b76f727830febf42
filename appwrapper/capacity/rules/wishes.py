"""The node types and counts that a user asks for, one for each pod set."""

from collections.abc import Collection
from typing import NamedTuple

from appwrapper.api import names
from appwrapper.api.policy import node_list
from appwrapper.api.resource import AppWrapper


class Wish(NamedTuple):
    type: str = ""  # An instance type or a group. Empty for any.
    nodes: int | None = None  # None for one node per pod if there is a type, and otherwise as few as will do.


def wished_in(wrapper: AppWrapper) -> str:
    """An annotation that an edit has spoilt is ignored, like any other setting."""
    annotation = wrapper.settings.get("nodes", "").strip()
    try:
        node_list(annotation)
    except ValueError:
        annotation = ""
    return annotation or wrapper.labels.get(names.INSTANCES_LABEL, "")


def parse_wishes(text: str, known: Collection[str]) -> list[Wish]:
    """Raises ValueError. An underscore parts two types, unless it is within a known one such as Standard_D4s_v5."""
    words, wishes = node_list(text), []
    while words:
        joined = ["_".join(word for word, _ in words[:length]) for length in range(len(words), 0, -1)]
        uncounted = next((index for index, (_, count) in enumerate(words) if count is not None), len(words))
        type_ = next((each for each in joined if each in known and each.count("_") <= uncounted), joined[-1])
        wishes.append(Wish(type_, words[type_.count("_")][1]))
        words = words[type_.count("_") + 1 :]
    return wishes
