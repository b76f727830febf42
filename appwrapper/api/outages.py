"""An outage is a time in which the cluster could not act. It does not count against a job's periods."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from appwrapper.formats.durations import deadline, format_time, parse_time
from appwrapper.formats.trees import Json, text_at

_KEPT = 5
# The scheduler and the controllers lose their Leases in a long outage, and need about so long to get going again.
_LONGEST_RECOVERY = 30


class Outage(NamedTuple):
    """An Outage lasts from one moment to another. While it goes on, its end is infinite."""

    start: float
    end: float

    @classmethod
    def parse(cls, raw: Json) -> Self:
        """Reads one entry of `currentAttempt.outages`."""
        return cls(parse_time(text_at(raw, "startTime")), parse_time(text_at(raw, "endTime")))

    def to_json(self) -> Json:
        """Returns one that has ended as it is stored."""
        return {"startTime": format_time(self.start), "endTime": format_time(self.end)}


def joined(first: Iterable[Outage], second: Iterable[Outage]) -> tuple[Outage, ...]:
    """Returns the latest few of both in order, with those that overlap made one."""
    result: list[Outage] = []
    for each in sorted([*first, *second]):
        if result and each.start <= result[-1].end:
            result[-1] = Outage(result[-1].start, max(result[-1].end, each.end))
        else:
            result.append(each)
    return tuple(result[-_KEPT:])


def extended_deadline(since: float, period: float, outages: Iterable[Outage]) -> float:
    """Returns when a period is over, if its clock stands still during each outage and the recovery from it."""
    due = deadline(since, period)
    counted_until = since
    for start, end in outages:
        recovered_at = end + min(end - start, _LONGEST_RECOVERY)
        if start < due and recovered_at > counted_until:
            due += recovered_at - max(start, counted_until)
            counted_until = recovered_at
    return due
