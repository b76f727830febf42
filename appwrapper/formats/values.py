"""The values that a schema's `format` can name, and that need more than a type to be read."""

import re
from decimal import Decimal
from typing import Any

from appwrapper.formats.durations import parse_duration
from appwrapper.formats.identifiers import DNS_SUBDOMAIN_RULE
from appwrapper.formats.quantities import parse_quantity
from appwrapper.formats.text import quoted
from appwrapper.formats.trees import is_integer, mapping_at


def as_name(value: object) -> object:
    """Returns the value as it is, or raises ValueError if it is text that cannot name an object."""
    if isinstance(value, str) and not re.fullmatch(r"[-a-z0-9.]{0,253}", value):
        raise ValueError(f"{quoted(value)} cannot be a name; use {DNS_SUBDOMAIN_RULE}")
    return value


def as_period(value: Any) -> float:
    """Returns the seconds in a Go duration or in a number of nanoseconds, or raises ValueError with the fix."""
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


def as_amounts(value: object) -> dict[str, Decimal]:
    """Returns the amount of each resource in a mapping of quantities, or raises ValueError with the fix."""
    found = {}
    for name, quantity in mapping_at(value).items():
        try:
            found[name] = parse_quantity(quantity or 0)
        except ValueError as error:
            raise ValueError(f"{quoted(name)}: {error}") from error
        if not 0 <= found[name] < 2**63:
            raise ValueError(f"{quoted(name)} is {quoted(quantity)}; write an amount from 0 to 7Ei")
    return found
