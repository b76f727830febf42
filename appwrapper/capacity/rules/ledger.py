"""A NodeSupply's status: every machine that we have ordered, and the job that it is for.

It is one object, so a gang is entered whole or not at all. It is stored before anything follows from it.
"""

from dataclasses import dataclass, field
from typing import Self

from appwrapper.formats.durations import format_time, parse_time
from appwrapper.formats.trees import Json, mappings_at, number_at, text_at

STATES = ("starting", "in_use", "idle", "leaving")


def _written(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value}


def _stamp(moment: float) -> str:
    return format_time(moment) if moment else ""


@dataclass(slots=True)
class Machine:
    name: str
    group: str
    revision: str
    ordered: float
    holder: str = ""  # The key of a Share.
    node: str = ""
    proven: bool = False  # It has been ready for a job.
    troubled: float = 0  # Since when a proven one has not been ready.
    freed: float = 0
    leaving: bool = False

    @property
    def state(self) -> str:
        return "leaving" if self.leaving else "idle" if not self.holder else "in_use" if self.proven else "starting"

    @classmethod
    def parse(cls, raw: Json) -> Self:
        return cls(
            name=text_at(raw, "name"),
            group=text_at(raw, "group"),
            revision=text_at(raw, "revision"),
            ordered=parse_time(text_at(raw, "orderTime")),
            holder=text_at(raw, "holder"),
            node=text_at(raw, "node"),
            proven=raw.get("proven") is True,
            troubled=parse_time(text_at(raw, "troubledSince")),
            freed=parse_time(text_at(raw, "idleSince")),
            leaving=raw.get("leaving") is True,
        )

    def to_json(self) -> Json:
        return _written(
            name=self.name,
            group=self.group,
            revision=self.revision,
            orderTime=_stamp(self.ordered),
            holder=self.holder,
            node=self.node,
            proven=self.proven,
            troubledSince=_stamp(self.troubled),
            idleSince=_stamp(self.freed),
            leaving=self.leaving,
        )


@dataclass(slots=True)
class Share:
    """The nodes of one pod set."""

    key: str
    group: str  # Where missing ones are bought.
    count: int
    since: float = 0  # Since when it has waited for this group. 0 while it has all its nodes.
    tried: list[str] = field(default_factory=list)
    last_failure: str = ""  # The machine is replaced, but a timeout must still name the cause.

    @classmethod
    def parse(cls, raw: Json) -> Self:
        return cls(
            key=text_at(raw, "key"),
            group=text_at(raw, "group"),
            count=number_at(raw, "count"),
            since=parse_time(text_at(raw, "waitingSince")),
            tried=list(raw.get("tried") or ()),
            last_failure=text_at(raw, "lastFailure"),
        )

    def to_json(self) -> Json:
        return _written(
            key=self.key,
            group=self.group,
            count=self.count,
            waitingSince=_stamp(self.since),
            tried=self.tried,
            lastFailure=self.last_failure,
        )


@dataclass(slots=True)
class Claim:
    """One Workload's nodes under one reservation of quota, or why it gets none."""

    uid: str
    namespace: str
    name: str
    reserved_at: str
    shares: list[Share] = field(default_factory=list)
    failure: str = ""
    final: bool = False  # No retry follows the failure.

    @property
    def count(self) -> int:
        return sum(each.count for each in self.shares)

    @classmethod
    def parse(cls, raw: Json) -> Self:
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
        return _written(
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
    machines: list[Machine] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)  # Oldest first.

    @classmethod
    def parse(cls, status: Json) -> Self:
        machines, claims = mappings_at(status, "machines"), mappings_at(status, "claims")
        return cls(list(map(Machine.parse, machines)), list(map(Claim.parse, claims)))

    def to_json(self) -> Json:
        return {
            "nodes": len(self.machines),
            "machines": [each.to_json() for each in self.machines],
            "claims": [each.to_json() for each in self.claims],
        }
