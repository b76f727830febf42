"""The running totals of where an AppWrapper's time and its GPUs have gone."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from appwrapper.formats.durations import format_time, parse_time
from appwrapper.formats.sharing import shared_mapping
from appwrapper.formats.trees import Json, mapping_at, number_at, text_at


@dataclass(frozen=True, slots=True)
class Usage:
    """A Usage holds the totals up to `as_of`, in whole seconds."""

    as_of: int
    resources: Mapping[str, str] = field(default_factory=dict)  # What all its pods request together.
    queued: int = 0
    starting: int = 0
    ready: int = 0
    lost: int = 0
    gpu_hours_held: float = 0
    gpu_hours_lost: float = 0

    @classmethod
    def parse(cls, raw: Json) -> Self:
        """Reads `usage`."""
        return cls(
            as_of=int(parse_time(text_at(raw, "asOf"))),
            resources=shared_mapping(mapping_at(raw, "resources")),
            queued=number_at(raw, "queuedSeconds"),
            starting=number_at(raw, "startingSeconds"),
            ready=number_at(raw, "readySeconds"),
            lost=number_at(raw, "lostSeconds"),
            gpu_hours_held=raw.get("gpuHoursHeld", 0),
            gpu_hours_lost=raw.get("gpuHoursLost", 0),
        )

    def to_json(self) -> Json:
        """Returns it as part of a merge patch."""
        return {
            "asOf": format_time(self.as_of),
            "resources": dict(self.resources) or None,
            "queuedSeconds": self.queued,
            "startingSeconds": self.starting,
            "readySeconds": self.ready,
            "lostSeconds": self.lost,
            "gpuHoursHeld": self.gpu_hours_held,
            "gpuHoursLost": self.gpu_hours_lost,
        }
