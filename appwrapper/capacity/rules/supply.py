"""A NodeSupply's spec: what an administrator allows us to buy."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import Self

from appwrapper.api.policy import one_of
from appwrapper.formats.problems import Problem
from appwrapper.formats.sections import Section
from appwrapper.formats.trees import Json, text_at
from appwrapper.formats.values import as_amounts, as_mapping, as_name, as_period, as_text, between
from appwrapper.kueue.rules.charge import Amounts

MOST_NODES = 2000  # The ledger must fit into one object.

_LONGEST_RETRY_PAUSE = 3600
_DEFAULT_PODS = Decimal(100)  # A kubelet's 110, less some for DaemonSets.


class ProviderKind(StrEnum):
    MACHINE_SETS = "MachineSets"
    CLUSTER_API = "ClusterAPI"
    CLUSTER_MANAGER = "ClusterManager"


@dataclass(frozen=True, slots=True)
class ProviderSettings:
    kind: ProviderKind = ProviderKind.MACHINE_SETS
    namespace: str = ""
    secret: str = ""
    cluster_id: str = ""


@dataclass(frozen=True, slots=True)
class Group:
    name: str
    flavor: str
    allocatable: Amounts
    instance_type: str = ""
    template: str = ""
    overrides: Json = field(default_factory=dict)

    @property
    def revision(self) -> str:
        """Machines from before an edit may be of another kind, and are not handed over."""
        shape = json.dumps([self.instance_type, self.template, self.overrides], sort_keys=True)
        return hashlib.sha256(shape.encode()).hexdigest()[:6]


@dataclass(frozen=True, slots=True, kw_only=True)
class Supply:
    """Periods are in seconds."""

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
        """A cloud that refuses every machine is asked at most 20 times for each."""
        return self.timeout / 20

    def back_off(self, retries: int) -> int:
        longest = max(self.retry_pause, _LONGEST_RETRY_PAUSE)
        return int(min(self.retry_pause * 2.0 ** min(retries, 32), longest, 2**31 - 1))

    @classmethod
    def parse(cls, raw: Json) -> Self:
        default, spec = cls(), Section(raw.get("spec"), "spec", [])
        provider = _provider(spec.section("provider"))
        groups = [_group(each, provider.kind) for each in spec.sections("groups")]
        if not groups:
            spec.problems.append(Problem("spec.groups", "is empty; declare a node group"))
        return cls(
            name=text_at(raw, "metadata", "name"),
            uid=text_at(raw, "metadata", "uid"),
            provider=provider,
            groups={each.name: each for each in groups},
            max_nodes=spec.get("maxNodes", between(0, MOST_NODES), default.max_nodes),
            timeout=spec.get("timeout", _positive_period, default.timeout),
            idle_time=spec.get("idleTime", as_period, default.idle_time),
            replace_after=spec.get("replaceAfter", _positive_period, default.replace_after),
            retry_limit=spec.get("retryLimit", between(0, 2**31 - 1), default.retry_limit),
            retry_pause=spec.get("retryPause", as_period, default.retry_pause),
            deleting=bool(text_at(raw, "metadata", "deletionTimestamp")),
            problems=tuple(spec.problems),
        )


def _provider(section: Section) -> ProviderSettings:
    kind = section.get("kind", one_of(ProviderKind), ProviderKind.MACHINE_SETS)
    namespace = section.get("namespace", as_name, "")
    if kind is ProviderKind.CLUSTER_API:
        _require(section, "namespace", "say where the templates are")
    secret = section.get("secretName", as_name, "") or "appwrapper-cluster-manager"
    return ProviderSettings(kind, namespace or "openshift-machine-api", secret, section.get("clusterID", as_text, ""))


def _group(section: Section, kind: ProviderKind) -> Group:
    group = Group(
        name=section.get("name", as_text, ""),
        flavor=section.get("flavor", as_text, ""),
        allocatable={"pods": _DEFAULT_PODS, **section.get("allocatable", _allocatable, Amounts())},
        instance_type=section.get("instanceType", as_text, ""),
        template=section.get("template", as_name, ""),
        overrides=section.get("overrides", as_mapping, Json()),
    )
    if kind is ProviderKind.CLUSTER_MANAGER:
        _require(section, "instanceType", "name one, such as g5.xlarge")
    else:
        copied = "MachineSet" if kind is ProviderKind.MACHINE_SETS else "MachineDeployment"
        _require(section, "template", f"name the {copied} to copy")
    return group


def _require(section: Section, key: str, advice: str) -> None:
    if not section.get(key, bool, False):
        section.problems.append(Problem(section.field(key), f"is missing; {advice}"))


def _allocatable(value: object) -> Amounts:
    amounts = as_amounts(value)
    if not amounts.get("cpu") or not amounts.get("memory"):
        raise ValueError("needs cpu and memory; give what a node has left for jobs, after its DaemonSets")
    return amounts


def _positive_period(value: object) -> float:
    if (seconds := as_period(value)) < 1:
        raise ValueError('must be at least "1s"')
    return seconds
