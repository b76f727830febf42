"""The ledger is a NodeSupply's status: every machine that we have ordered, and the Workload that it is for.

It is one object, so a gang is entered whole or not at all. It is stored before anything follows from it.
"""

from dataclasses import dataclass, field
from typing import Self

from appwrapper.formats.durations import format_time, parse_time
from appwrapper.formats.trees import Json, mappings_at, number_at, text_at

STATES = ("starting", "in_use", "idle", "leaving")


def _without_empty(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value}


def _timestamp(moment: float) -> str:
    return format_time(moment) if moment else ""


@dataclass(slots=True)
class Machine:
    """A Machine is one that we have ordered, from the order until the provider no longer has it."""

    name: str
    group: str
    revision: str
    ordered_at: float
    holder: str = ""  # The key of a Share.
    node: str = ""
    proven: bool = False  # It has been ready for a Workload.
    troubled_since: float = 0  # Since when a proven one has not been ready.
    idle_since: float = 0
    leaving: bool = False

    @property
    def state(self) -> str:
        """Returns the one of STATES under which the metrics count it."""
        if self.leaving:
            return "leaving"
        if not self.holder:
            return "idle"
        return "in_use" if self.proven else "starting"

    @classmethod
    def parse(cls, raw: Json) -> Self:
        """Returns the machine in an entry of status.machines."""
        return cls(
            name=text_at(raw, "name"),
            group=text_at(raw, "group"),
            revision=text_at(raw, "revision"),
            ordered_at=parse_time(text_at(raw, "orderTime")),
            holder=text_at(raw, "holder"),
            node=text_at(raw, "node"),
            proven=raw.get("proven") is True,
            troubled_since=parse_time(text_at(raw, "troubledSince")),
            idle_since=parse_time(text_at(raw, "idleSince")),
            leaving=raw.get("leaving") is True,
        )

    def to_json(self) -> Json:
        """Returns its entry in status.machines."""
        return _without_empty(
            name=self.name,
            group=self.group,
            revision=self.revision,
            orderTime=_timestamp(self.ordered_at),
            holder=self.holder,
            node=self.node,
            proven=self.proven,
            troubledSince=_timestamp(self.troubled_since),
            idleSince=_timestamp(self.idle_since),
            leaving=self.leaving,
        )


@dataclass(slots=True)
class Share:
    """A Share is the part of a claim that is for one pod set."""

    key: str
    group: str  # Where missing ones are bought.
    count: int
    waiting_since: float = 0  # Since when it has waited for this group. 0 while it has all its nodes.
    tried: list[str] = field(default_factory=list)
    last_failure: str = ""  # The machine is replaced, but a timeout must still name the cause.

    @classmethod
    def parse(cls, raw: Json) -> Self:
        """Returns the share in an entry of a claim's shares."""
        return cls(
            key=text_at(raw, "key"),
            group=text_at(raw, "group"),
            count=number_at(raw, "count"),
            waiting_since=parse_time(text_at(raw, "waitingSince")),
            tried=list(raw.get("tried") or ()),
            last_failure=text_at(raw, "lastFailure"),
        )

    def to_json(self) -> Json:
        """Returns its entry in a claim's shares."""
        return _without_empty(
            key=self.key,
            group=self.group,
            count=self.count,
            waitingSince=_timestamp(self.waiting_since),
            tried=self.tried,
            lastFailure=self.last_failure,
        )


@dataclass(slots=True)
class Claim:
    """A Claim holds one Workload's nodes under one reservation of quota, or says why it gets none."""

    uid: str
    namespace: str
    name: str
    reserved_at: str
    shares: list[Share] = field(default_factory=list)
    failure: str = ""
    final: bool = False  # No retry follows the failure.

    @property
    def count(self) -> int:
        """Returns how many nodes it claims in all."""
        return sum(each.count for each in self.shares)

    @classmethod
    def parse(cls, raw: Json) -> Self:
        """Returns the claim in an entry of status.claims."""
        return cls(
            uid=text_at(raw, "uid"),
            namespace=text_at(raw, "namespace"),
            name=text_at(raw, "workload"),
            reserved_at=text_at(raw, "reservationTime"),
            shares=list(map(Share.parse, mappings_at(raw, "shares"))),
            failure=text_at(raw, "failure"),
            final=raw.get("final") is True,
        )

    def to_json(self) -> Json:
        """Returns its entry in status.claims."""
        return _without_empty(
            uid=self.uid,
            namespace=self.namespace,
            workload=self.name,
            reservationTime=self.reserved_at,
            shares=[each.to_json() for each in self.shares],
            failure=self.failure,
            final=self.final,
        )


@dataclass(slots=True)
class Ledger:
    """A Ledger lists a NodeSupply's machines and the claims on them."""

    machines: list[Machine] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)  # Oldest first.

    @classmethod
    def parse(cls, status: Json) -> Self:
        """Returns the ledger in a NodeSupply's status."""
        return cls(
            machines=[Machine.parse(each) for each in mappings_at(status, "machines")],
            claims=[Claim.parse(each) for each in mappings_at(status, "claims")],
        )

    def to_json(self) -> Json:
        """Returns the fields of a NodeSupply's status that hold it."""
        return {
            "nodes": len(self.machines),
            "machines": [each.to_json() for each in self.machines],
            "claims": [each.to_json() for each in self.claims],
        }
