"""Fault-tolerance settings: the cluster's defaults, overridden by an AppWrapper's annotations."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from appwrapper.api.durations import parse_duration
from appwrapper.api.text import quoted

HOUR = 3600


@dataclass(frozen=True, slots=True)
class Policy:
    """Periods are in seconds."""

    admission_grace: float = 60
    warmup_grace: float = 300
    failure_grace: float = 60
    retry_pause: float = 90
    retry_limit: int = 3
    forceful_deletion_grace: float = 600
    deletion_on_failure_grace: float = 0
    success_ttl: float = 168 * HOUR
    terminal_exit_codes: frozenset[int] = frozenset()
    retryable_exit_codes: frozenset[int] = frozenset()
    ceiling: float = 24 * HOUR

    def forbids_retry(self, exit_code: int) -> bool:
        unlisted = bool(self.retryable_exit_codes) and exit_code not in self.retryable_exit_codes
        return exit_code != 0 and (exit_code in self.terminal_exit_codes or unlisted)


_INTEGER = re.compile(r"\s*[-+]?[0-9]{1,9}\s*")


def _count(text: str) -> int:
    if not _INTEGER.fullmatch(text) or int(text) < 0:
        raise ValueError(f'{quoted(text)} is not a count; write a whole number such as "0" or "3"')
    return int(text)


def _exit_codes(text: str) -> frozenset[int]:
    codes = [code for code in text.split(",") if code.strip()]
    if not all(map(_INTEGER.fullmatch, codes)):
        raise ValueError(f'{quoted(text)} is not a list of exit codes; write it like "1,42,137"')
    return frozenset(map(int, codes))


class Setting(NamedTuple):
    field: str
    parse: Callable[[str], Any]


SETTINGS = {
    "admissionGracePeriodDuration": Setting("admission_grace", parse_duration),
    "warmupGracePeriodDuration": Setting("warmup_grace", parse_duration),
    "failureGracePeriodDuration": Setting("failure_grace", parse_duration),
    "retryPausePeriodDuration": Setting("retry_pause", parse_duration),
    "retryLimit": Setting("retry_limit", _count),
    "forcefulDeletionGracePeriodDuration": Setting("forceful_deletion_grace", parse_duration),
    "deletionOnFailureGracePeriodDuration": Setting("deletion_on_failure_grace", parse_duration),
    "successTTLDuration": Setting("success_ttl", parse_duration),
    "terminalExitCodes": Setting("terminal_exit_codes", _exit_codes),
    "retryableExitCodes": Setting("retryable_exit_codes", _exit_codes),
}

_CAPPED = (
    "admission_grace",
    "warmup_grace",
    "failure_grace",
    "retry_pause",
    "forceful_deletion_grace",
    "deletion_on_failure_grace",
)


def policy_for(settings: Mapping[str, str], defaults: Policy) -> Policy:
    """A malformed annotation leaves the default in force."""
    values: dict[str, Any] = {}
    for name in settings.keys() & SETTINGS.keys():
        with suppress(ValueError):
            values[SETTINGS[name].field] = SETTINGS[name].parse(settings[name])
    for field in _CAPPED:
        values[field] = max(0, min(values.get(field, getattr(defaults, field)), defaults.ceiling))
    if not 0 < values.get("success_ttl", 0) < defaults.success_ttl:
        values.pop("success_ttl", None)
    return replace(defaults, **values)
