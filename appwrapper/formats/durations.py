"""Go's durations and Kubernetes' timestamps, both as seconds."""

import re
from datetime import UTC, datetime

from appwrapper.formats.text import quoted

_UNITS = {"ns": 1e-9, "us": 1e-6, "\u00b5s": 1e-6, "\u03bcs": 1e-6, "ms": 1e-3, "s": 1, "m": 60, "h": 3600}
_TERM = re.compile(rf"([0-9]+(?:\.[0-9]*)?|\.[0-9]+)({'|'.join(_UNITS)})")
_DURATION = re.compile(rf"[-+]?(?:0|(?:{_TERM.pattern})+)")
_LONGEST = 2**63 / 1e9  # Go counts nanoseconds in an int64.


def parse_duration(text: str) -> float:
    if len(text) > 100 or not _DURATION.fullmatch(text):
        raise ValueError(f'{quoted(text)} is not a duration; write it like "90s", "5m" or "1h30m"')
    seconds = sum(float(number) * _UNITS[unit] for number, unit in _TERM.findall(text))
    if seconds > _LONGEST:
        raise ValueError(f'{quoted(text)} is too long; the longest duration is "2562047h"')
    return -seconds if text.startswith("-") else seconds


def format_duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds, 3), 60)
    hours, minutes = divmod(int(minutes), 60)
    terms = [(hours, f"{hours}h"), (minutes, f"{minutes}m"), (rest, f"{rest:g}s")]
    return "".join(term for amount, term in terms if amount) or "0s"


def parse_time(text: str) -> float:
    """An unreadable timestamp counts as long ago."""
    try:
        return datetime.fromisoformat(text).timestamp()
    except (ValueError, OverflowError):
        return 0


def format_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def deadline(stamp: float, period: float) -> float:
    """When a period that began at a stored timestamp is surely over.

    Timestamps are cut to the second, so the true start may be up to a second later.
    """
    return stamp + period + 1 if period > 0 else 0
