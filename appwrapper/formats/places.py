"""These trees remember where in a file each of their parts was written."""

import re
from typing import Any, NamedTuple

from appwrapper.formats.problems import Problem
from appwrapper.formats.text import printable

_END_OF_STEP = re.compile(r"[.\[]|$")
_LONGEST_STEP = 320  # The longest key of a label or an annotation fits, with its brackets.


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
    lines: list[int]


def place_of(tree: object, field: str = "") -> Place | None:
    """Returns the place of the field, or of the nearest thing above it that a file has, or None.

    The tree may be made of several files' parts.
    """
    place = None
    rest = f".{field}"
    while isinstance(tree, dict | list):
        key, rest = _next_step(rest, tree)
        if isinstance(tree, PlacedDict | PlacedList):
            if line := _line_of(tree, key):
                place = Place(tree.place.source, line)
            elif place is None or place.source != tree.place.source:
                place = tree.place
        tree = None if key is None else tree[key]
    return place


def _line_of(tree: PlacedDict | PlacedList, key: Any) -> int | None:
    """Returns the line of a key or an index, or None for one that was added after the file was read."""
    if isinstance(tree, PlacedDict):
        return tree.lines.get(key)
    return tree.lines[key] if key is not None and key < len(tree.lines) else None


def _next_step(path: str, tree: dict[str, Any] | list[Any]) -> tuple[Any, str]:
    """Returns the key or index of the tree with which the path begins, or None, and the rest of the path.

    A key may hold dots and brackets itself, so the longest that fits is taken.
    """
    ends = [match.start() for match in _END_OF_STEP.finditer(path, 1, _LONGEST_STEP)]
    for end in reversed(ends):
        step = path[:end]
        key = step[1:-1] if step.startswith("[") else step[1:]
        if isinstance(tree, dict) and key in tree:
            return key, path[end:]
        if isinstance(tree, list) and key.isdecimal() and int(key) < len(tree):
            return int(key), path[end:]
    return None, ""


def placed(problem: Problem, tree: object) -> Problem:
    """Returns the problem with the place of its field in the tree, unless it has a place already."""
    if problem.place:
        return problem
    place = place_of(tree, problem.field)
    return Problem(problem.field, problem.message, str(place) if place else "")
