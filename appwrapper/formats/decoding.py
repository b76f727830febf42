"""This module decodes JSON from the API server, which stores ten times the nesting that our parsers can follow."""

import json
import re
from typing import Any

import orjson

from appwrapper.formats.trees import MAX_NESTING

# What is left of a template is still seen to be too deep, and an ordinary review has too few brackets to need a scan.
_DEEPEST = MAX_NESTING + 150
_BRACKET = re.compile(rb'(?:"(?:[^"\\]++|\\.)*+"|[^"\[\]{}]++)*+([\[\]{}])', re.DOTALL)


def pruned(text: bytes) -> bytes:
    """Returns the same JSON, with null for whatever lies deeper than anything that we accept."""
    branches = text.count(b"{") + text.count(b"[") - text.count(b"{}")
    if branches < _DEEPEST:
        return text
    kept = []
    start = 0  # Of the stretch that is being kept.
    depth = 0
    position = 0
    while match := _BRACKET.match(text, position):
        position = match.end()
        if match[1] in b"{[":
            depth += 1
            if depth == _DEEPEST + 1:
                kept += [text[start : position - 1], b"null"]
        else:
            depth -= 1
            if depth == _DEEPEST:
                start = position
    if depth <= _DEEPEST:
        kept.append(text[start:])
    return b"".join(kept)


def decode(text: bytes) -> Any:
    """Returns the tree that the JSON describes, pruned if it is too deep to parse. May raise ValueError."""
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:  # Too deep, or not JSON, or merely odd. The slower parser takes more.
        try:
            return json.loads(pruned(text))
        except RecursionError:
            raise ValueError("the JSON nests too deeply") from None
