"""What is known of the world when a NodeSupply is decided on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from appwrapper.api import names
from appwrapper.capacity.rules.jobs import Job
from appwrapper.config.settings import Autopilot
from appwrapper.formats.objects import true_conditions, version_of
from appwrapper.formats.quantities import parse_quantity
from appwrapper.formats.sharing import shared
from appwrapper.formats.trees import Json, dig, mapping_at, mappings_at, text_at
from appwrapper.kueue.rules.charge import Amounts
from appwrapper.lifecycle.facts.records import Node

# These say that a node is not fit yet, or no longer. Any other taint is the administrator's, for a flavor to tolerate.
_CONDITION_TAINTS = ("node.kubernetes.io/", "node.cloudprovider.kubernetes.io/", "node.cluster.x-k8s.io/uninitialized")


class Pool(NamedTuple):
    """A provider's word on one of our machines."""

    group: str = ""
    node: str = ""
    detail: str = ""  # Its progress, or its failure.
    failed: bool = False
    leaving: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Host:
    """A Node. Compares equal across heartbeats."""

    name: str
    uid: str = ""
    version: int = field(default=0, compare=False)
    ready: bool = True
    barrier: str = ""  # What keeps new pods off it.
    labels: Mapping[str, str] = field(default_factory=dict)
    taints: tuple[Json, ...] = ()
    allocatable: Amounts = field(default_factory=dict)  # Without what Autopilot has flagged.

    @classmethod
    def parse(cls, raw: Json, autopilot: Autopilot) -> Self:
        taints, closed = mappings_at(raw, "spec", "taints"), Node.parse(raw, autopilot).unavailable
        barriers = ["cordoned"] * bool(dig(raw, "spec", "unschedulable"))
        barriers += (
            f"tainted {each['key']}"
            for each in taints
            if each["key"].startswith(_CONDITION_TAINTS) and each["effect"] != "PreferNoSchedule"
        )
        allocatable = mapping_at(raw, "status", "allocatable")
        return cls(
            name=text_at(raw, "metadata", "name"),
            uid=text_at(raw, "metadata", "uid"),
            version=version_of(raw),
            ready="Ready" in true_conditions(raw),
            barrier=next(iter(barriers), ""),
            labels={shared(key): shared(value) for key, value in mapping_at(raw, "metadata", "labels").items()},
            taints=tuple(taints),
            allocatable={name: parse_quantity(amount) for name, amount in allocatable.items() if name not in closed},
        )


@dataclass(frozen=True, slots=True)
class Occupant:
    """A pod that is alive on one of our nodes."""

    uid: str
    node: str
    holder: str
    version: int = field(default=0, compare=False)

    @classmethod
    def parse(cls, raw: Json) -> Self | None:
        node, holder = text_at(raw, "spec", "nodeName"), text_at(raw, "metadata", "labels", names.HOLDER_LABEL)
        is_alive = node and text_at(raw, "status", "phase") not in ("Succeeded", "Failed")
        return cls(text_at(raw, "metadata", "uid"), node, holder, version_of(raw)) if is_alive else None


@dataclass(frozen=True, slots=True, kw_only=True)
class Facts:
    checks: frozenset[str] = frozenset()  # The AdmissionChecks that point to this supply.
    earlier_checks: frozenset[str] = frozenset()  # Those of supplies that sort before it.
    active: bool = True
    jobs: Mapping[str, Job] = field(default_factory=dict)  # By UID.
    wishes: Mapping[str, str] = field(default_factory=dict)  # Likewise. Absent while its AppWrapper is unknown.
    undeployed: frozenset[str] = frozenset()  # The jobs that are known to have no pod anywhere.
    hosts: Mapping[str, Host] = field(default_factory=dict)
    occupants: Mapping[str, frozenset[str]] = field(default_factory=dict)  # By node, the holders that have pods on it.
    flavors: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # Their node labels.
    types: Mapping[str, str] = field(default_factory=dict)  # By group.
    pools: Mapping[str, Pool] | None = None  # None while the provider cannot be read.
    refusals: Mapping[str, str] = field(default_factory=dict)  # By machine, why the provider would not create it.
    outage: str = ""
