"""This module puts users' text into messages."""

import difflib
import json
from collections.abc import Iterable


def printable(text: str, limit: int = 600) -> str:
    """Returns the text as one bounded line, with nothing that a terminal or a log reader would act on."""
    if len(text) > limit:
        text = text[: limit - 3] + "..."
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else " " for character in text)


def quoted(value: object) -> str:
    """Returns a value as its author would recognise it. A mapping or a list is only named, because it can be huge."""
    if isinstance(value, dict):
        return "a mapping"
    if isinstance(value, list):
        return "a list"
    if isinstance(value, str):
        value = printable(value, 80)
    return printable(json.dumps(value, ensure_ascii=False, default=str), 100)


def counted(number: int, noun: str) -> str:
    """Returns the number with its noun, which gets an "s" unless the number is 1."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def suggestion(word: str, known: Iterable[str]) -> str:
    """Returns a clause that offers the nearest known word, or the empty string if none is near."""
    by_lowercase = {name.lower(): name for name in known}
    nearest = difflib.get_close_matches(word[:100].lower(), by_lowercase, n=1)
    return f"; did you mean {quoted(by_lowercase[nearest[0]])}?" if nearest else ""
