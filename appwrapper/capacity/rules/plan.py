"""What a decision on a NodeSupply returns, and the draft that it is written in."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from appwrapper.api.events import Event
from appwrapper.capacity.rules.facts import Facts, Host
from appwrapper.capacity.rules.fitness import has_strangers
from appwrapper.capacity.rules.jobs import Job
from appwrapper.capacity.rules.ledger import Ledger, Machine
from appwrapper.capacity.rules.supply import Supply
from appwrapper.formats.durations import deadline
from appwrapper.formats.text import printable
from appwrapper.formats.trees import Json


class EventReason(StrEnum):
    """The reasons of our Events."""

    CAP_REACHED = "NodeCapReached"
    REQUESTED = "NodesRequested"
    REUSED = "NodesReused"
    READY = "NodesReady"
    NODE_FAILED = "NodeFailed"
    TIMED_OUT = "NodesTimedOut"
    ROLLED_BACK = "NodesRolledBack"
    REJECTED = "NodesRejected"
    RELEASED = "NodeReleased"
    ADOPTED = "NodeAdopted"


WARNINGS = (
    EventReason.NODE_FAILED,
    EventReason.TIMED_OUT,
    EventReason.ROLLED_BACK,
    EventReason.REJECTED,
    EventReason.ADOPTED,
)


class Note(NamedTuple):
    job: Job | None  # None for one about the supply.
    event: Event


class Reply(NamedTuple):
    job: Job
    checks: list[Json]
    event: Event | None = None


@dataclass(slots=True)
class Plan:
    """Nothing else is done unless the ledger has been stored."""

    ledger: Ledger
    notes: list[Note] = field(default_factory=list)
    markings: list[tuple[Host, Json]] = field(default_factory=list)  # Merge patches.
    replies: list[Reply] = field(default_factory=list)
    evictions: list[Job] = field(default_factory=list)
    orders: list[Machine] = field(default_factory=list)
    returns: list[Machine] = field(default_factory=list)
    wake_at: float | None = None


def event(reason: EventReason, message: str) -> Event:
    return Event(reason, printable(message, 1000), reason in WARNINGS)


class Draft:
    """It lives for one call of `decide_supply`, and changes only its own copy of the ledger."""

    def __init__(self, supply: Supply, ledger: Ledger, facts: Facts, now: float, names: Iterator[str]) -> None:
        self.supply = supply
        self.ledger = copy.deepcopy(ledger)
        self.facts = facts
        self.now = now
        self.stamp = float(int(now))  # As it will be stored.
        self.names = names
        self.needless: set[str] = set()  # The jobs whose quota is all in other flavors.
        self.plan = Plan(self.ledger)

    def is_over(self, since: float, period: float) -> bool:
        """Whether a period has passed. If not, the plan wakes when it has."""
        if self.now < (end := deadline(since, period)):
            self.plan.wake_at = min(end, self.plan.wake_at or end)
        return self.now >= end

    def report(self, job: Job | None, reason: EventReason, message: str) -> None:
        self.plan.notes.append(Note(job, event(reason, message)))

    def held_by(self, key: str) -> list[Machine]:
        return [each for each in self.ledger.machines if each.holder == key]

    def free(self, machine: Machine) -> None:
        """With an earlier job's pods still on it, its clock runs on."""
        machine.freed = (has_strangers(machine, self.facts) and machine.freed) or self.stamp
        machine.holder, machine.troubled = "", 0

    def retire(self, machine: Machine) -> None:
        machine.holder, machine.leaving = "", True
