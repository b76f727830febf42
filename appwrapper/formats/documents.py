"""YAML and JSON files as people save them."""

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
    "\t": "the line has a tab, so write spaces",
    "\u00a0": "the line has a non-breaking space, so write a plain one",
    "```": "remove the Markdown fence",
}
_SPACE = re.compile(r"\s*")
_SURROGATE = re.compile("[\ud800-\udfff]")


def read_file(path: Path, limit: int = MIB) -> bytes:
    """No more of it than `load_documents` needs to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise InvalidError([Problem(str(path), f"cannot be read: {error.strerror}")]) from error


def decoded(content: bytes) -> str:
    """The text of a file that `load_documents` accepts."""
    return content.decode("utf-16" if content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig")


def load_documents(
    content: bytes, source: str, limit: int = MIB, warn: Callable[[Problem], object] = lambda _: None
) -> list[Any]:
    """The non-empty documents, with `List` wrappers opened. A byte order mark chooses the encoding."""
    if len(content) > limit:
        raise InvalidError([Problem(source, f"is larger than the limit of {limit // MIB} MiB; split it")])
    text, composer = _text(content, source), Composer(source)
    try:
        documents = composer.compose(_json_events(text) if _is_json(text) else _yaml_events(text))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{source}:{mark.line + 1}" if mark else source
        problem = str(getattr(error, "problem", error))
        # libyaml looks ahead, and may reach a limit of its own before the composer sees ours.
        message = TOO_DEEP if "nesting depth" in problem else f"is not YAML: {problem}{_hint(text, mark)}"
        raise InvalidError([Problem(where, message)]) from error
    for repeat in composer.repeats:
        warn(repeat)
    return [item for document in documents for item in _opened(document)]


def _hint(text: str, mark: yaml.Mark | None) -> str:
    """For what pasting brings, and an editor does not show."""
    line = "".join(text.splitlines()[mark.line : mark.line + 1]) if mark else ""
    return next((f"; {fix}" for sign, fix in _PASTED.items() if sign in line), "")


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
    if text_at(document, "kind").endswith("List") and isinstance(document.get("items", ...), list | None):
        for item in document["items"] or ():
            if isinstance(item, dict) and document["kind"] != "List" and not item.keys() & {"apiVersion", "kind"}:
                item.update(apiVersion=document.get("apiVersion"), kind=document["kind"].removesuffix("List"))
            yield from _opened(item)
    elif document is not None:
        yield document


def _yaml_events(text: str) -> Iterator[tuple[Any, int]]:
    events: Iterator[Any] = yaml.parse(text, yaml.CSafeLoader)
    return ((event, event.start_mark.line + 1) for event in events)


def _is_json(text: str) -> bool:
    """One object, or several in a row. YAML would refuse those, and some of JSON's escapes."""
    decoder, at = json.JSONDecoder(), 0
    try:
        while text.startswith("{", at := _SPACE.match(text, at).end()):  # type: ignore[union-attr]
            at = decoder.raw_decode(text, at)[1]
    except (ValueError, RecursionError):
        return False
    return at == len(text)


def _json_events(text: str) -> Iterator[tuple[Any, int]]:
    line = 1
    for token in (match[0] for match in _JSON_TOKEN.finditer(text)):
        if token == "\n":
            line += 1
        elif token[0] == '"':
            yield yaml.ScalarEvent(None, None, (False, True), _SURROGATE.sub("\ufffd", json.loads(token))), line
        else:
            yield _JSON_BRACKETS.get(token) or yaml.ScalarEvent(None, None, (True, False), token), line
