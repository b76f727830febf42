"""A decision on a NodeSupply returns a Plan, which it builds up in a Draft."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from appwrapper.api.events import Event
from appwrapper.capacity.rules.facts import Facts, NodeInfo
from appwrapper.capacity.rules.ledger import Ledger, Machine
from appwrapper.capacity.rules.readiness import has_leftover_pods
from appwrapper.capacity.rules.supply import Supply
from appwrapper.capacity.rules.workloads import WorkloadInfo
from appwrapper.formats.durations import deadline
from appwrapper.formats.text import printable
from appwrapper.formats.trees import Json


class EventReason(StrEnum):
    """An EventReason is the reason of an Event about nodes on demand."""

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


class PlannedEvent(NamedTuple):
    """A PlannedEvent is an Event to send once the ledger has been stored."""

    workload: WorkloadInfo | None  # None for one about the supply.
    event: Event


class CheckUpdate(NamedTuple):
    """A CheckUpdate is a Workload's new status.admissionChecks, with an Event to send once that is written."""

    workload: WorkloadInfo
    checks: list[Json]
    event: Event | None = None


@dataclass(slots=True)
class Plan:
    """A Plan is the new ledger and all that follows from it. Nothing else is done unless the ledger has been stored."""

    ledger: Ledger
    events: list[PlannedEvent] = field(default_factory=list)
    node_patches: list[tuple[NodeInfo, Json]] = field(default_factory=list)  # Merge patches.
    check_updates: list[CheckUpdate] = field(default_factory=list)
    evictions: list[WorkloadInfo] = field(default_factory=list)
    orders: list[Machine] = field(default_factory=list)  # For the provider to create.
    releases: list[Machine] = field(default_factory=list)  # For the provider to delete.
    wake_at: float | None = None


def event(reason: EventReason, message: str) -> Event:
    """Returns an Event, which is a Warning if its reason calls for one."""
    return Event(reason, printable(message, 1000), reason in WARNINGS)


class Draft:
    """A Draft is a Plan in the making. It lives for one `decide_supply`, and changes only its copy of the ledger."""

    def __init__(self, supply: Supply, ledger: Ledger, facts: Facts, now: float, machine_names: Iterator[str]) -> None:
        self.supply = supply
        self.ledger = copy.deepcopy(ledger)
        self.facts = facts
        self.now = now
        self.timestamp = float(int(now))  # `now` as it will be stored.
        self.machine_names = machine_names
        self.plan = Plan(self.ledger)

    def has_elapsed(self, since: float, period: float) -> bool:
        """Says whether a period that began at a stored timestamp is over."""
        return self.now >= deadline(since, period)

    def wake_after(self, since: float, period: float) -> None:
        """Asks for another decision at the end of a period, unless the period is over already."""
        end = deadline(since, period)
        if self.now < end:
            self.plan.wake_at = min(end, self.plan.wake_at or end)

    def report(self, workload: WorkloadInfo | None, reason: EventReason, message: str) -> None:
        """Plans an Event about a Workload, or about the NodeSupply if none is given."""
        self.plan.events.append(PlannedEvent(workload, event(reason, message)))

    def held_by(self, key: str) -> list[Machine]:
        """Returns the machines of the share with that key."""
        return [each for each in self.ledger.machines if each.holder == key]

    def free(self, machine: Machine) -> None:
        """Makes a machine idle. If an earlier Workload's pods are still on it, its idle clock runs on."""
        keeps_clock = machine.idle_since and has_leftover_pods(machine, self.facts)
        if not keeps_clock:
            machine.idle_since = self.timestamp
        machine.holder = ""
        machine.troubled_since = 0

    def retire(self, machine: Machine) -> None:
        """Marks a machine for release to the provider."""
        machine.holder = ""
        machine.leaving = True
