"""Putting users' text into messages."""

import difflib
import json
from collections.abc import Iterable


def printable(text: str, limit: int = 600) -> str:
    """One bounded line, with nothing that a terminal or a log reader would act on."""
    if len(text) > limit:
        text = text[: limit - 3] + "..."
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def quoted(value: object) -> str:
    """A value as its author would recognise it. Containers are only named: they can be huge."""
    if isinstance(value, dict):
        return "a mapping"
    if isinstance(value, list):
        return "a list"
    if isinstance(value, str):
        value = printable(value, 80)
    return printable(json.dumps(value, ensure_ascii=False, default=str), 100)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def suggestion(word: str, known: Iterable[str]) -> str:
    """A clause that offers the nearest known word, or nothing if none is near."""
    by_lowercase = {name.lower(): name for name in known}
    nearest = difflib.get_close_matches(word[:100].lower(), by_lowercase, n=1)
    return f"; did you mean {quoted(by_lowercase[nearest[0]])}?" if nearest else ""
