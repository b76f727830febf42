"""This module reads YAML and JSON files as people save them."""

import json
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import yaml

from appwrapper.formats.composer import TOO_DEEP, Composer
from appwrapper.formats.problems import InvalidError, Problem
from appwrapper.formats.trees import text_at

MIB = 2**20

_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[][{}\n]|[^][{}\s,:"]+')
_JSON_BRACKETS = {
    "{": yaml.MappingStartEvent(None, None, True),
    "[": yaml.SequenceStartEvent(None, None, True),
    "}": yaml.MappingEndEvent(),
    "]": yaml.SequenceEndEvent(),
}
_PASTED = {
    "\t": "a tab, so write spaces",
    "\u00a0": "a no-break space, so write a plain one",
    "```": "a Markdown fence, so remove it",
}
_LINES_BEHIND = 3
_NOT_SPACE = re.compile(r"\S")
_SURROGATE = re.compile("[\ud800-\udfff]")


def read_file(path: Path, limit: int = MIB) -> bytes:
    """Returns a file's content, but no more than `load_documents` needs to refuse one that is over the limit."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise InvalidError([Problem(str(path), f"cannot be read: {error.strerror}")]) from error


def decoded(content: bytes) -> str:
    """Returns the text of a file that `load_documents` accepts."""
    return content.decode("utf-16" if content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig")


def load_documents(
    content: bytes, source: str, limit: int = MIB, warn: Callable[[Problem], object] = lambda _: None
) -> list[Any]:
    """Returns a file's non-empty documents, with `List` wrappers opened, or raises InvalidError.

    A byte order mark chooses the encoding. `warn` is called for a key that is given twice, and for a no-break space.
    """
    if len(content) > limit:
        raise InvalidError([Problem(source, f"is larger than the limit of {limit // MIB} MiB; split it")])
    text = _text(content, source)
    composer = Composer(source)
    try:
        documents = composer.compose(_json_events(text) if _is_json(text) else _yaml_events(text))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{source}:{mark.line + 1}" if mark else source
        problem = str(getattr(error, "problem", error))
        # libyaml looks ahead, and may reach a limit of its own before the composer sees ours.
        message = TOO_DEEP if "nesting depth" in problem else f"is not YAML: {problem}{_hint(text, error)}"
        raise InvalidError([Problem(where, message)]) from error
    for warning in composer.warnings:
        warn(warning)
    return [item for document in documents for item in _opened(document)]


def _hint(text: str, error: yaml.YAMLError) -> str:
    """Returns a clause of advice if the error is near something that pasting brings and an editor does not show."""
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        return ""
    # A line that is not understood runs on into the next ones, so the parser notices it only later.
    last = error.problem_mark.line
    first = max(0, last - _LINES_BEHIND)
    nearby = list(enumerate(text.splitlines()[first : last + 1], start=first))
    for index, line in reversed(nearby):
        for sign, fix in _PASTED.items():
            if sign in line:
                subject = "the line" if index == last else f"line {index + 1}"
                return f"; {subject} has {fix}"
    return ""


def _text(content: bytes, source: str) -> str:
    try:
        text = decoded(content)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InvalidError([Problem(f"{source}:{line}", "is not UTF-8 or UTF-16; save it as UTF-8")]) from error
    if "\0" in text:
        raise InvalidError([Problem(source, "has NUL bytes; save it as UTF-8, or as UTF-16 with a byte order mark")])
    # As kubectl does, which reads line by line and each document by itself. Joined files have a mark inside.
    return text.replace("\n\ufeff", "\n").removesuffix("\n") + "\n"


def _opened(document: Any) -> Iterator[Any]:
    """Yields the document, or its items if it is a list. An item of a typed list may leave its type to the list."""
    kind = text_at(document, "kind")
    is_list = kind.endswith("List") and "items" in document and isinstance(document["items"], list | None)
    if is_list:
        for item in document["items"] or ():
            is_untyped = isinstance(item, dict) and "apiVersion" not in item and "kind" not in item
            if is_untyped and kind != "List":
                item.update(apiVersion=document.get("apiVersion"), kind=kind.removesuffix("List"))
            yield from _opened(item)
    elif document is not None:
        yield document


def _yaml_events(text: str) -> Iterator[tuple[Any, int]]:
    events: Iterator[Any] = yaml.parse(text, yaml.CSafeLoader)
    return ((event, event.start_mark.line + 1) for event in events)


def _is_json(text: str) -> bool:
    """Says whether the text is JSON objects in a row. YAML would refuse more than one, and some of JSON's escapes."""
    decoder = json.JSONDecoder(object_pairs_hook=len)  # Only the syntax matters, so no mapping is kept.
    position = _skip_space(text, 0)
    while text.startswith("{", position):
        try:
            _, end = decoder.raw_decode(text, position)
        except (ValueError, RecursionError):
            return False
        position = _skip_space(text, end)
    return position == len(text)


def _skip_space(text: str, position: int) -> int:
    match = _NOT_SPACE.search(text, position)
    return match.start() if match else len(text)


def _json_events(text: str) -> Iterator[tuple[Any, int]]:
    line = 1
    for token in (match[0] for match in _JSON_TOKEN.finditer(text)):
        if token == "\n":
            line += 1
        elif token[0] == '"':
            yield yaml.ScalarEvent(None, None, (False, True), _SURROGATE.sub("\ufffd", json.loads(token))), line
        elif token in _JSON_BRACKETS:
            yield _JSON_BRACKETS[token], line
        else:
            yield yaml.ScalarEvent(None, None, (True, False), token), line
