"""What a decision asks to have read from pods' logs, and what is known of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from appwrapper.formats.patterns import Pattern

LogTail = Sequence[tuple[float, str]]  # Lines, each after its time.


class LogSource(NamedTuple):
    """A LogSource is one container's log."""

    pod: str
    container: str
    previous: bool = False  # Of the run before the present one.


class LogProbe(NamedTuple):
    """A LogProbe asks whether any of the logs has shown progress between two moments."""

    sources: tuple[LogSource, ...]
    pattern: Pattern | None  # None takes any line for progress.
    since: float
    until: float


class ProbeResult(NamedTuple):
    """A ProbeResult names a log that has shown progress. Without one or an error, all were read and showed none."""

    speaker: LogSource | None = None
    error: str = ""


@dataclass(frozen=True, slots=True)
class Silence:
    """A Silence is a span for which every log has been read, and none has shown progress."""

    pattern: Pattern | None = None  # What was looked for.
    since: float = 0
    until: float = 0
    probed_at: float = 0  # It is later than `until` while a log cannot be read.
    heard_at: float = 0  # When progress was last found, if this process has found any.
    speaker: LogSource | None = None  # Where that was.

    def of(self, pattern: Pattern | None) -> "Silence":
        """Returns what is known about this pattern, which is nothing if another was looked for."""
        return self if self.pattern == pattern else Silence(pattern)

    def after(self, probe: LogProbe, result: ProbeResult) -> "Silence":
        """Returns what is known once the probe has its result."""
        known, now = self.of(probe.pattern), probe.until
        if result.speaker:
            return replace(known, since=now, until=now, probed_at=now, heard_at=now, speaker=result.speaker)
        if result.error:
            return replace(known, probed_at=now)
        is_continuous = probe.since <= known.until
        return replace(known, since=known.since if is_continuous else probe.since, until=now, probed_at=now)
