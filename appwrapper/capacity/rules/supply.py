"""A NodeSupply's spec: what an administrator allows us to buy."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import Self

from appwrapper.formats.problems import Problem
from appwrapper.formats.schemas import AMOUNTS, NAME, PERIOD, TEXT, compile_schema, whole_number
from appwrapper.formats.trees import Json, mapping_at, text_at
from appwrapper.formats.values import as_amounts, as_period
from appwrapper.kinds.charge import Amounts

MOST_NODES = 2000  # The ledger must fit into one object.

_LONGEST_RETRY_PAUSE = 3600
_DEFAULT_PODS = Decimal(100)  # A kubelet's 110, less some for DaemonSets.


class ProviderKind(StrEnum):
    """A ProviderKind names the API through which machines are ordered."""

    MACHINE_SETS = "MachineSets"
    CLUSTER_API = "ClusterAPI"
    CLUSTER_MANAGER = "ClusterManager"


@dataclass(frozen=True, slots=True)
class ProviderSettings:
    """A ProviderSettings says which provider a supply uses, and how to reach it."""

    kind: ProviderKind = ProviderKind.MACHINE_SETS
    namespace: str = ""
    secret: str = ""
    cluster_id: str = ""


@dataclass(frozen=True, slots=True)
class Group:
    """A Group is one kind of node that may be bought."""

    name: str
    flavor: str
    allocatable: Amounts
    instance_type: str = ""
    template: str = ""
    overrides: Json = field(default_factory=dict)

    @property
    def revision(self) -> str:
        """Returns a digest of what decides the kind of machine.

        Machines from before an edit may be of another kind, and are not handed over.
        """
        shape = json.dumps([self.instance_type, self.template, self.overrides], sort_keys=True)
        return hashlib.sha256(shape.encode()).hexdigest()[:6]


@dataclass(frozen=True, slots=True, kw_only=True)
class Supply:
    """A Supply is the spec of a NodeSupply. Its periods are in seconds."""

    name: str = ""
    uid: str = ""
    provider: ProviderSettings = field(default_factory=ProviderSettings)
    groups: Mapping[str, Group] = field(default_factory=dict)  # In order of preference.
    max_nodes: int = 0
    timeout: float = 1200
    idle_time: float = 600
    replace_after: float = 300
    retry_limit: int = 3
    retry_pause: float = 60
    deleting: bool = False
    problems: tuple[Problem, ...] = ()

    @property
    def reorder_pause(self) -> float:
        """Returns the pause before a refused machine is ordered again, so that a cloud is asked at most 20 times."""
        return self.timeout / 20

    def back_off(self, retries: int) -> int:
        """Returns the seconds to wait before a job is requeued, after so many retries."""
        longest = max(self.retry_pause, _LONGEST_RETRY_PAUSE)
        return int(min(self.retry_pause * 2.0 ** min(retries, 32), longest, 2**31 - 1))

    @classmethod
    def parse(cls, raw: Json) -> Self:
        """Returns the record of a NodeSupply. A wrong value is listed in `problems`, and its default is used."""
        default = cls()
        spec, problems, _ = _SPEC.parse(raw.get("spec"), "spec")
        groups = [_group(each or {}) for each in spec.get("groups", ())]
        return cls(
            name=text_at(raw, "metadata", "name"),
            uid=text_at(raw, "metadata", "uid"),
            provider=_provider(mapping_at(spec, "provider")),
            groups={each.name: each for each in groups},
            max_nodes=spec.get("maxNodes", default.max_nodes),
            timeout=spec.get("timeout", default.timeout),
            idle_time=spec.get("idleTime", default.idle_time),
            replace_after=spec.get("replaceAfter", default.replace_after),
            retry_limit=spec.get("retryLimit", default.retry_limit),
            retry_pause=spec.get("retryPause", default.retry_pause),
            deleting=bool(text_at(raw, "metadata", "deletionTimestamp")),
            problems=tuple(problems),
        )


def _provider(given: Json) -> ProviderSettings:
    return ProviderSettings(
        kind=ProviderKind(given.get("kind", ProviderKind.MACHINE_SETS)),
        namespace=given.get("namespace") or "openshift-machine-api",
        secret=given.get("secretName") or "appwrapper-cluster-manager",
        cluster_id=given.get("clusterID", ""),
    )


def _group(given: Json) -> Group:
    return Group(
        name=given.get("name", ""),
        flavor=given.get("flavor", ""),
        allocatable={"pods": _DEFAULT_PODS, **given.get("allocatable", {})},
        instance_type=given.get("instanceType", ""),
        template=given.get("template", ""),
        overrides=given.get("overrides", {}),
    )


def _parse_allocatable(value: object) -> Amounts:
    amounts = as_amounts(value)
    if not amounts.get("cpu") or not amounts.get("memory"):
        raise ValueError("needs cpu and memory; give what a node has left for jobs, after its DaemonSets")
    return amounts


def _parse_positive_period(value: object) -> float:
    seconds = as_period(value)
    if seconds < 1:
        raise ValueError('must be at least "1s"')
    return seconds


def _having(key: str, schema: Json) -> Json:
    """Returns the schema of a mapping that has the key, with a value that fits the given schema."""
    return {"required": [key], "properties": {key: schema}}


def _needing(key: str, advice: str) -> Json:
    """Returns the schema of a mapping whose text under the key is not empty."""
    return _having(key, {"minLength": 1, "x-missing": f"is missing; {advice}"})


def _if_provider_is(kind: ProviderKind, then: Json, otherwise: Json) -> Json:
    provider = {"type": "object", **_having("kind", {"enum": [kind], "x-ignore-case": True})}
    return {"if": _having("provider", provider), "then": then, "else": otherwise}


# The CRD says the same of types, ranges and defaults, and a test holds the two together. It cannot check the rest.
_PROVIDER = {
    "kind": {"enum": list(ProviderKind), "x-ignore-case": True},
    "namespace": NAME,
    "secretName": NAME,
    "clusterID": TEXT,
}
_GROUP = {
    "name": TEXT,
    "flavor": TEXT,
    "allocatable": {**AMOUNTS, "format": "allocatable"},
    "instanceType": TEXT,
    "template": NAME,
    "overrides": {"type": "object"},
}
_FIELDS = {
    "provider": {"type": "object", "properties": _PROVIDER},
    "groups": {
        "type": "array",
        "minItems": 1,
        "x-missing": "is empty; declare a node group",
        "items": {"type": "object", "properties": _GROUP},
    },
    "maxNodes": whole_number(0, MOST_NODES),
    "timeout": {"format": "positive-duration"},
    "idleTime": PERIOD,
    "replaceAfter": {"format": "positive-duration"},
    "retryLimit": whole_number(0, 1_000_000),
    "retryPause": PERIOD,
}
_FOR_MACHINE_SETS = {"groups": {"items": _needing("template", "name the MachineSet to copy")}}
_FOR_CLUSTER_MANAGER = {"groups": {"items": _needing("instanceType", "name one, such as g5.xlarge")}}
_FOR_CLUSTER_API = {
    "provider": _needing("namespace", "say where the templates are"),
    "groups": {"items": _needing("template", "name the MachineDeployment to copy")},
}
_BY_PROVIDER = _if_provider_is(
    ProviderKind.CLUSTER_API,
    then={"properties": _FOR_CLUSTER_API},
    otherwise=_if_provider_is(
        ProviderKind.CLUSTER_MANAGER,
        then={"properties": _FOR_CLUSTER_MANAGER},
        otherwise={"properties": _FOR_MACHINE_SETS},
    ),
)
_SPEC = compile_schema(
    {"type": "object", "properties": _FIELDS, "required": ["groups"], **_BY_PROVIDER},
    formats={"allocatable": _parse_allocatable, "positive-duration": _parse_positive_period},
)
