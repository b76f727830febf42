"""An AppWrapper's attempts: the record of the present one, and the summaries of those that have ended."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from appwrapper.api.outages import Outage
from appwrapper.formats.durations import format_time, parse_time
from appwrapper.formats.sharing import shared
from appwrapper.formats.trees import Json, mapping_at, mappings_at, number_at, text_at


class NodeBlame(StrEnum):
    """A NodeBlame says on what grounds a failure is held against the node on which it came first."""

    SUSPECTED = "Suspected"  # No failure rule has explained it.
    BY_RULE = "ByRule"


@dataclass(frozen=True, slots=True)
class Attempt:
    """An Attempt is the summary of an attempt that has ended."""

    start: float
    end: float
    reason: str
    message: str
    spent_retry: bool = False
    pod: str = ""
    node: str = ""
    container: str = ""
    exit_code: int = 0
    node_blame: str = ""  # A NodeBlame, or empty.
    last_words: str = ""
    saved_logs: str = ""  # The name of a ConfigMap.

    @classmethod
    def parse(cls, raw: Json) -> Self:
        """Reads one entry of `attempts`."""
        return cls(
            parse_time(text_at(raw, "startTime")),
            parse_time(text_at(raw, "endTime")),
            text_at(raw, "reason"),
            text_at(raw, "message"),
            raw.get("spentRetry") is True,
            text_at(raw, "pod"),
            text_at(raw, "node"),
            text_at(raw, "container"),
            number_at(raw, "exitCode"),
            text_at(raw, "nodeBlame"),
            text_at(raw, "lastWords"),
            text_at(raw, "savedLogs"),
        )

    def to_json(self) -> Json:
        """Returns it as it is stored."""
        culprit = {
            "pod": self.pod,
            "node": self.node,
            "container": self.container,
            "exitCode": self.exit_code,
            "nodeBlame": str(self.node_blame),
            "lastWords": self.last_words,
            "savedLogs": self.saved_logs,
        }
        return {
            "startTime": format_time(self.start),
            "endTime": format_time(self.end),
            "reason": str(self.reason),
            "message": self.message,
            "spentRetry": self.spent_retry,
            **{name: value for name, value in culprit.items() if value},
        }


@dataclass(frozen=True, slots=True)
class OpenTrouble:
    """OpenTrouble is what is wrong with the attempt now, or what ended it."""

    reason: str
    message: str
    started_at: float
    deadline: float = 0  # The attempt ends then, unless it has healed. It is 0 once the attempt has ended.

    @classmethod
    def parse(cls, raw: Json) -> Self:
        """Reads `currentAttempt.trouble`."""
        return cls(
            reason=shared(text_at(raw, "reason")),
            message=shared(text_at(raw, "message")),
            started_at=parse_time(text_at(raw, "startTime")),
            deadline=parse_time(text_at(raw, "deadline")),
        )

    def to_json(self) -> Json:
        """Returns it as part of a merge patch."""
        return {
            "reason": str(self.reason),
            "message": self.message,
            "startTime": format_time(self.started_at),
            "deadline": _time_or_null(self.deadline),
        }


@dataclass(frozen=True, slots=True)
class CurrentAttempt:
    """A CurrentAttempt is the record of the attempt under way, or of the last one until the next begins.

    Decisions read it, and the conditions Unhealthy and PodsReady are derived from it. A time is 0 until it happens.
    """

    number: int = 0  # The first attempt has 1.
    started_at: float = 0
    ready_at: float = 0  # The expected pods were all ready for the first time. A further stage starts over.
    recovered_at: float = 0  # It has recovered from every failure and disruption up to then.
    disrupted_at: float = 0  # The last of those disruptions ended.
    completed_at: float = 0  # All its work had succeeded.
    trouble: OpenTrouble | None = None
    ran_before: bool = False  # An earlier attempt had all its pods ready.
    outages: tuple[Outage, ...] = ()  # Those that matter to one of its periods, or to fast recovery.

    @property
    def has_run(self) -> bool:
        """Says whether this attempt or an earlier one has had all its pods ready."""
        return self.ran_before or bool(self.ready_at)

    @classmethod
    def parse(cls, raw: Json) -> Self:
        """Reads `currentAttempt`."""
        trouble = mapping_at(raw, "trouble")
        return cls(
            number=number_at(raw, "number"),
            started_at=parse_time(text_at(raw, "startTime")),
            ready_at=parse_time(text_at(raw, "readyTime")),
            recovered_at=parse_time(text_at(raw, "recoveryTime")),
            disrupted_at=parse_time(text_at(raw, "disruptionTime")),
            completed_at=parse_time(text_at(raw, "completionTime")),
            trouble=OpenTrouble.parse(trouble) if trouble else None,
            ran_before=raw.get("ranBefore") is True,
            outages=tuple(map(Outage.parse, mappings_at(raw, "outages"))),
        )

    def to_json(self) -> Json:
        """Returns it as part of a merge patch, in which null removes what an earlier attempt left."""
        return {
            "number": self.number,
            "startTime": _time_or_null(self.started_at),
            "readyTime": _time_or_null(self.ready_at),
            "recoveryTime": _time_or_null(self.recovered_at),
            "disruptionTime": _time_or_null(self.disrupted_at),
            "completionTime": _time_or_null(self.completed_at),
            "trouble": self.trouble.to_json() if self.trouble else None,
            "ranBefore": self.ran_before or None,
            "outages": [each.to_json() for each in self.outages] or None,
        }


def _time_or_null(moment: float) -> str | None:
    return format_time(moment) if moment else None


NO_ATTEMPT = CurrentAttempt()
