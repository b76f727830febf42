"""YAML files as people save them."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from pathlib import Path
from typing import Any

import yaml

from appwrapper.api.problems import InvalidError, Problem
from appwrapper.api.trees import MAX_NESTING, mappings_at, text_at

MAX_BYTES = 2**20


def read_file(path: Path) -> bytes:
    """No more of it than `load_documents` needs to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InvalidError([Problem(str(path), f"cannot be read: {error.strerror}")]) from error


def decoded(content: bytes) -> str:
    """The text of a file that `load_documents` accepts."""
    return content.decode("utf-16" if content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig")


def load_documents(content: bytes, source: str) -> list[Any]:
    """The non-empty documents, with `List` wrappers opened. A byte order mark chooses the encoding."""
    if len(content) > MAX_BYTES:
        raise InvalidError([Problem(source, "is larger than the limit of 1 MiB")])
    try:
        _check_extent(content, source)
        documents = list(yaml.load_all(content, yaml.CSafeLoader))
    except InvalidError:
        raise
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{source}, line {mark.line + 1}" if mark else source
        raise InvalidError([Problem(where, f"is not YAML: {getattr(error, 'problem', error)}")]) from error
    return [
        item
        for document in documents
        for item in (mappings_at(document, "items") if text_at(document, "kind").endswith("List") else [document])
        if item is not None
    ]


def _check_extent(content: bytes, source: str) -> None:
    """The loader recurses and follows aliases; the parser does neither, so it can measure first."""
    nodes = 0
    expanded: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(content, yaml.CSafeLoader):
        nodes += expanded.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, nodes))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            expanded[anchor] = nodes - before
        if len(opened) > MAX_NESTING:
            raise InvalidError([Problem(source, f"nests deeper than the limit of {MAX_NESTING} levels")])
        if nodes > MAX_BYTES:
            raise InvalidError([Problem(source, f"has aliases that expand past {MAX_BYTES} values")])
