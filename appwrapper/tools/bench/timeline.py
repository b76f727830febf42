"""When each AppWrapper of a group reached each state, as a user's watch sees it."""

from collections import Counter, defaultdict
from typing import NamedTuple

from appwrapper.api.status import ConditionType
from appwrapper.formats.objects import true_conditions
from appwrapper.formats.trees import Json, text_at

CREATED, GONE = "Created", "Gone"
UNSEEN = "New"  # Stands for the phase until the controller has written one.

_SAMPLE_INTERVAL = 0.25


class Arrival(NamedTuple):
    at: float
    writes: int  # Stored changes since its creation, this one included.


class Sample(NamedTuple):
    at: float
    phases: dict[str, int]


class Timeline:
    def __init__(self, group: str) -> None:
        self.group = group
        self.submitted: dict[str, float] = {}
        # By state, then by name. A state is a phase, PodsReady, Unhealthy, CREATED or GONE.
        self.reached: dict[str, dict[str, Arrival]] = defaultdict(dict)
        self.writes = Counter[str]()
        self.tally = Counter[str]()
        self.samples: list[Sample] = []
        self._phases: dict[str, str] = {}

    def record(self, event_type: str, raw: Json, now: float) -> None:
        name, phase = text_at(raw, "metadata", "name"), text_at(raw, "status", "phase") or UNSEEN
        self.writes[name] += event_type != "ADDED"
        if name in self._phases:
            self.tally[self._phases.pop(name)] -= 1
        if event_type == "DELETED":
            states = [GONE]
        else:
            self._phases[name] = phase
            self.tally[phase] += 1
            states = [
                CREATED,
                phase,
                *true_conditions(raw).keys() & {ConditionType.PODS_READY, ConditionType.UNHEALTHY},
            ]
        for state in states:
            self.reached[state].setdefault(name, Arrival(now, self.writes[name]))
        if len(self.samples) > 1:
            before, last = self.samples[-2:]
            # The only sign of a short phase must stay.
            if last.at - before.at < _SAMPLE_INTERVAL and last.phases.keys() <= before.phases.keys():
                self.samples.pop()
        self.samples.append(Sample(now, dict(+self.tally)))

    def seconds_until(self, state: str, since: float | None = None) -> float:
        """Until the last one got there, from the first submission unless another start is given."""
        return max(each.at for each in self.reached[state].values()) - (since or min(self.submitted.values()))

    def delays(self, state: str, causes: dict[str, float]) -> list[float]:
        return [self.reached[state][name].at - moment for name, moment in causes.items()]
