"""These trees remember where in a file each of their parts was written."""

from typing import Any, NamedTuple

from appwrapper.formats.problems import Problem
from appwrapper.formats.text import printable


class Place(NamedTuple):
    """A Place is a line of a file, and prints as `file:line`."""

    source: str
    line: int

    def __str__(self) -> str:
        return f"{printable(self.source, 200)}:{self.line}"


class PlacedDict(dict[str, Any]):
    """A PlacedDict is a mapping that knows where it begins, and the line of each key."""

    __slots__ = ("lines", "place")
    place: Place
    lines: dict[str, int]


class PlacedList(list[Any]):
    """A PlacedList is a list that knows where it begins, and the line of each item."""

    __slots__ = ("lines", "place")
    place: Place
    lines: dict[str, int]  # By index.


def place_of(tree: object, field: str = "") -> Place | None:
    """Returns the place of the field, or of the nearest thing above it that a file has, or None.

    The tree may be made of several files' parts.
    """
    place = None
    rest = f".{field}"
    while isinstance(tree, dict | list):
        children = tree if isinstance(tree, dict) else {str(index): item for index, item in enumerate(tree)}
        key, rest = _next_step(rest, list(children))
        if isinstance(tree, PlacedDict | PlacedList):
            if key is not None and key in tree.lines:
                place = Place(tree.place.source, tree.lines[key])
            elif place is None or place.source != tree.place.source:
                place = tree.place
        tree = None if key is None else children[key]
    return place


def _next_step(path: str, keys: list[str]) -> tuple[str | None, str]:
    """Returns the key with which the path begins, or None, and the rest of the path.

    A key may hold dots and brackets itself, so the longest that fits is taken.
    """
    for key in sorted(keys, key=len, reverse=True):
        for step in (f".{key}", f"[{key}]"):
            if path.startswith(step) and path[len(step) : len(step) + 1] in ("", ".", "["):
                return key, path[len(step) :]
    return None, ""


def placed(problem: Problem, tree: object) -> Problem:
    """Returns the problem with the place of its field in the tree, unless it has a place already."""
    if problem.place:
        return problem
    place = place_of(tree, problem.field)
    return Problem(problem.field, problem.message, str(place) if place else "")
