"""This module reads the node types and counts that a user asks for, one for each pod set."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from appwrapper.api import names
from appwrapper.api.policy import node_list
from appwrapper.api.resource import AppWrapper


class NodeRequest(NamedTuple):
    """A NodeRequest is what a user asks for one pod set."""

    type: str = ""  # An instance type or a group. Empty for any.
    nodes: int | None = None  # None for one node per pod if there is a type, and otherwise as few as will do.


def requested_nodes(wrapper: AppWrapper) -> str:
    """Returns the text of an AppWrapper's node requests, from its annotation or else from its label.

    An annotation that an edit has spoilt is ignored, like any other setting.
    """
    annotation = wrapper.settings.get("nodes", "").strip()
    try:
        node_list(annotation)
    except ValueError:
        annotation = ""
    return annotation or wrapper.labels.get(names.INSTANCES_LABEL, "")


def parse_node_requests(text: str, known_types: Collection[str]) -> list[NodeRequest]:
    """Returns the requests in a text such as "m5.4xlarge_g4dn.xlarge:255", or raises ValueError.

    An underscore separates two types, unless it is within a known type such as Standard_D4s_v5.
    """
    words = node_list(text)
    requests = []
    while words:
        length = _words_in_first_type(words, known_types)
        _, count = words[length - 1]
        requests.append(NodeRequest("_".join(word for word, _ in words[:length]), count))
        words = words[length:]
    return requests


def _words_in_first_type(words: Sequence[tuple[str, int | None]], known_types: Collection[str]) -> int:
    """Returns how many leading words make the longest known type, or 1 if none do. A count ends a type."""
    longest = 1
    for length, (_, count) in enumerate(words, start=1):
        if "_".join(word for word, _ in words[:length]) in known_types:
            longest = length
        if count is not None:
            break
    return longest
