"""The composer builds trees from a parser's events as kubectl would, without recursion and within limits."""

import base64
import copy
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import yaml

from appwrapper.formats.places import Place, PlacedDict, PlacedList
from appwrapper.formats.problems import InvalidError, Problem
from appwrapper.formats.scalars import Scalar, as_key, as_value, resolve
from appwrapper.formats.text import quoted
from appwrapper.formats.trees import MAX_NESTING

MAX_VALUES = 1_000_000  # In one file. Real manifests reach the limit on a file's size first.
MAX_EXPANSION = 2**20  # Values and characters that aliases may add to a file.
TOO_DEEP = f"nests deeper than the limit of {MAX_NESTING} levels"

_TAG = "tag:yaml.org,2002:"
_TAGGED_TYPES: dict[str | None, tuple[type, ...]] = {
    f"{_TAG}int": (int,),
    f"{_TAG}float": (float, int),
    f"{_TAG}bool": (bool,),
    f"{_TAG}null": (type(None),),
}
_MERGE = object()
# A no-break space where YAML wants a plain one: as indentation, or after a colon or a dash.
_FALSE_SPACE = re.compile("(^-?|:| -?)\u00a0")


@dataclass(slots=True)
class _Open:
    """An _Open is a mapping or a list whose end has not been read yet."""

    tree: PlacedDict | PlacedList
    anchor: str | None
    size_before: int
    height: int = 1
    key: Any = None  # None while a key is due.


@dataclass(frozen=True, slots=True)
class _Anchored:
    """An _Anchored is a value that an alias may repeat, with what each repetition adds in size and depth."""

    value: Any
    size: int
    height: int


class Composer:
    """A Composer builds the documents of one file, which `source` names in messages and places."""

    def __init__(self, source: str) -> None:
        self.warnings: list[Problem] = []
        self._source = source
        self._documents: list[Any] = []
        self._open: list[_Open] = []
        self._anchors: dict[str | None, _Anchored] = {}
        self._values = 0
        self._size = 0
        self._expansion = 0  # The part of the size that aliases have added.

    def compose(self, events: Iterable[tuple[Any, int]]) -> list[Any]:
        """Returns the documents that the events describe, or raises InvalidError. Each event comes with its line."""
        for event, line in events:
            try:
                self._take(event, line)
            except ValueError as error:
                subject = f"{quoted(event.value)} " if isinstance(event, yaml.ScalarEvent) else ""
                raise InvalidError([self._problem(line, f"{subject}{error}")]) from error
            if self._values > MAX_VALUES:
                raise InvalidError([Problem(self._source, f"has more than the limit of {MAX_VALUES} values; split it")])
        # Aliases are copied only now, so that refusing too many of them costs nothing.
        return [_unshared(each) for each in self._documents] if self._expansion else self._documents

    def _problem(self, line: int, message: str) -> Problem:
        return Problem(str(Place(self._source, line)), message)

    def _take(self, event: Any, line: int) -> None:
        if isinstance(event, yaml.ScalarEvent):
            value = _scalar(event)
            if event.implicit[0] and _FALSE_SPACE.search(event.value):
                message = f"{quoted(event.value)} has a no-break space, which YAML takes for text; write a plain one"
                self.warnings.append(self._problem(line, message))
            size = len(event.value) + 1
            self._size += size
            if event.anchor:
                self._anchors[event.anchor] = _Anchored(value, size, 0)
            self._add(value, line, 0, merges=event.value == "<<" and event.implicit[0])
        elif isinstance(event, yaml.CollectionStartEvent):
            tree = _empty_tree(event, Place(self._source, line))
            self._check_depth(1)
            self._anchors.pop(event.anchor, None)
            self._open.append(_Open(tree, event.anchor, self._size))
            self._size += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            done = self._open.pop()
            if done.anchor:
                self._anchors[done.anchor] = _Anchored(done.tree, self._size - done.size_before, done.height)
            self._add(done.tree, done.tree.place.line, done.height)
        elif isinstance(event, yaml.AliasEvent):
            self._expand(event.anchor, line)
        elif isinstance(event, yaml.DocumentEndEvent):
            self._anchors.clear()

    def _expand(self, anchor: str | None, line: int) -> None:
        found = self._anchors.get(anchor)
        if found is None:
            raise ValueError(f"*{anchor} has no anchor that ends before it in this document; if it is text, quote it")
        self._size += found.size
        self._expansion += found.size
        if self._expansion > MAX_EXPANSION:
            raise ValueError(f"has aliases that expand past {MAX_EXPANSION} values and characters; write fewer")
        self._check_depth(found.height)
        self._add(found.value, line, found.height)

    def _check_depth(self, added: int) -> None:
        if len(self._open) + added > MAX_NESTING:
            raise ValueError(TOO_DEEP)

    def _add(self, value: Any, line: int, height: int, *, merges: bool = False) -> None:
        if not self._open:
            self._values += 1
            self._documents.append(as_value(value))
            return
        parent = self._open[-1]
        parent.height = max(parent.height, height + 1)
        if isinstance(parent.tree, PlacedList):
            self._values += 1
            parent.tree.lines.append(line)
            parent.tree.append(as_value(value))
        elif parent.key is None:
            parent.key = _MERGE if merges else self._take_key(parent.tree, value, line)
        elif parent.key is _MERGE:
            parent.tree.update(_merged(value))
            parent.key = None
        else:
            self._values += 1
            parent.tree[parent.key] = as_value(value)
            parent.key = None

    def _take_key(self, mapping: PlacedDict, value: Any, line: int) -> str:
        """Records the line of a key, and whether it is a repeat. Returns the key as text."""
        if isinstance(value, dict | list):
            raise ValueError("has a mapping or a list as a key; if this is a {{ template }}, render it first")
        key = as_key(value)
        if key in mapping.lines:  # As with kubectl, the last one counts.
            message = f"{quoted(key)} repeats line {mapping.lines[key]}, which is ignored; remove one, or add a ---"
            self.warnings.append(self._problem(line, message))
        mapping.lines[key] = line
        return key


def _empty_tree(start: yaml.CollectionStartEvent, place: Place) -> PlacedDict | PlacedList:
    tree: PlacedDict | PlacedList
    if isinstance(start, yaml.MappingStartEvent):
        tree = PlacedDict()
        tree.lines = {}
    else:
        tree = PlacedList()
        tree.lines = []
    tree.place = place
    return tree


def _unshared(tree: Any) -> Any:
    if isinstance(tree, dict | list):
        tree = copy.copy(tree)
        for key, child in list(tree.items() if isinstance(tree, dict) else enumerate(tree)):
            tree[key] = _unshared(child)
    return tree


def _scalar(event: Any) -> Scalar:
    text: str = event.value
    if event.tag == f"{_TAG}binary":
        return base64.b64decode(text).decode(errors="replace")
    if event.tag in _TAGGED_TYPES:
        value = resolve(text)
        if type(value) not in _TAGGED_TYPES[event.tag]:
            raise ValueError(f"is not a !!{event.tag.removeprefix(_TAG)}; remove the tag")
        return value
    is_plain = event.implicit[0] and not event.tag
    return resolve(text) if is_plain else text


def _merged(value: object) -> dict[str, Any]:
    """Returns the entries that a `<<` key brings in. Among several mappings, the first that has a key wins."""
    sources = value if isinstance(value, list) else [value]
    if not all(isinstance(each, dict) for each in sources):
        raise ValueError("follows <<, which needs a mapping or a list of mappings")
    return {key: item for source in reversed(sources) for key, item in source.items()}
