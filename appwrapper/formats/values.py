"""Readers of single values, for a `Section`. Each raises ValueError with the fix."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from appwrapper.formats.durations import parse_duration
from appwrapper.formats.quantities import parse_quantity
from appwrapper.formats.text import quoted
from appwrapper.formats.trees import Json, is_integer


def as_boolean(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"must be true or false, without quotes, not {quoted(value)}")
    return value


def as_text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"must be a string, not {quoted(value)}; put it in quotes")
    return value


def as_texts(value: object) -> tuple[str, ...]:
    if not isinstance(value, list):
        raise ValueError(f"must be a list of strings, not {quoted(value)}")
    return tuple(map(as_text, value))


def as_name(value: object) -> str:
    if not re.fullmatch(r"[-a-z0-9.]{0,253}", name := as_text(value)):
        raise ValueError(f"{quoted(name)} cannot be a name; use lower-case letters, digits, dots and dashes")
    return name


def between(lowest: int, highest: int) -> Callable[[Any], int]:
    def parse(value: Any) -> int:
        if not is_integer(value) or not lowest <= value <= highest:
            raise ValueError(f"must be a whole number from {lowest} to {highest}, not {quoted(value)}")
        return int(value)

    return parse


def as_period(value: Any) -> float:
    if isinstance(value, str) and value.isascii() and value.isdecimal() and len(value) < 20:
        value = int(value)  # Nanoseconds that a template has put in quotes.
    if isinstance(value, str):
        seconds = parse_duration(value)
    elif (is_integer(value) or isinstance(value, float)) and abs(value) < 2**63:
        seconds = value / 1e9
    else:
        raise ValueError(f'must be a duration such as "90s", or nanoseconds, not {quoted(value)}')
    if seconds < 0:
        raise ValueError('must not be negative; "0s" means no wait')
    if 0 < seconds < 1e-3 and not isinstance(value, str):
        # Nobody wants a grace period of 300 nanoseconds, and it would fail every job.
        raise ValueError(f'a bare number counts nanoseconds; for seconds write "{value}s"')
    return seconds


def as_mapping(value: object) -> Json:
    if not isinstance(value, dict):
        raise ValueError(f"must be a mapping, not {quoted(value)}")
    return value


def as_amounts(value: object) -> dict[str, Decimal]:
    found = {}
    for name, quantity in as_mapping(value).items():
        try:
            found[name] = parse_quantity(quantity or 0)
        except ValueError as error:
            raise ValueError(f"{quoted(name)}: {error}") from error
        if not 0 <= found[name] < 2**63:
            raise ValueError(f"{quoted(name)} is {quoted(quantity)}; write an amount from 0 to 7Ei")
    return found
