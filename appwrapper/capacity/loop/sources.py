"""What nodes on demand watch. Beyond NodeSupplies and AdmissionChecks, nothing until there is a NodeSupply."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Self

from appwrapper.api import names
from appwrapper.capacity.rules.facts import Host, Occupant
from appwrapper.capacity.rules.jobs import Job
from appwrapper.config.settings import Autopilot
from appwrapper.formats.objects import version_of
from appwrapper.formats.trees import Json, mapping_at, text_at
from appwrapper.kube.client import NODES, PODS, Resource
from appwrapper.kube.informers import Informers
from appwrapper.kube.reflector import Reflector, Selector, Sink
from appwrapper.kube.store import Store

_KUEUE = f"{names.KUEUE_GROUP}/v1beta2"  # An older Kueue has no back-off for a check, and does not count its retries.

SUPPLIES = Resource(names.SUPPLY_API_VERSION, "nodesupplies", names.SUPPLY_KIND, namespaced=False)
CHECKS = Resource(_KUEUE, "admissionchecks", "AdmissionCheck", namespaced=False)
FLAVORS = Resource(_KUEUE, "resourceflavors", "ResourceFlavor", namespaced=False)
WORKLOADS = Resource(_KUEUE, "workloads", "Workload")


@dataclass(frozen=True, slots=True)
class Unstructured:
    """An object of a kind that has few."""

    name: str
    uid: str
    version: int
    raw: Json = field(compare=False)

    @classmethod
    def parse(cls, raw: Json) -> Self:
        return cls(text_at(raw, "metadata", "name"), text_at(raw, "metadata", "uid"), version_of(raw), raw)


def supply_of(check: Unstructured) -> str:
    """Empty if its parameters are not a NodeSupply."""
    parameters = mapping_at(check.raw, "spec", "parameters")
    is_supply = (parameters.get("apiGroup"), parameters.get("kind")) == (names.GROUP, names.SUPPLY_KIND)
    return text_at(parameters, "name") if is_supply else ""


def _our_check(raw: Json) -> Unstructured | None:
    return Unstructured.parse(raw) if text_at(raw, "spec", "controllerName") == names.NODES_CONTROLLER else None


class Sources:
    def __init__(
        self,
        informers: Informers,
        autopilot: Autopilot,
        *,
        on_setup: Callable[[], None],
        on_change: Callable[[], None],
    ) -> None:
        """`on_setup` hears of NodeSupplies, AdmissionChecks and watches, and `on_change` of the rest."""
        self._informers = informers
        self._on_setup = on_setup
        self._watches: dict[Resource, Reflector] = {}
        self.supplies = Store[str, Unstructured](Unstructured.parse, lambda each: each.name, lambda _: on_setup())
        self.checks = Store[str, Unstructured](_our_check, supply_of, lambda _: on_setup())
        self.flavors = Store[str, Unstructured](Unstructured.parse, lambda each: each.name, lambda _: on_change())
        # Grouped so that a decision need not read the many that only wait for quota.
        self.jobs = Store[bool, Job](Job.parse, lambda each: each.is_at_rest, lambda _: on_change())
        self.parse_host = partial(Host.parse, autopilot=autopilot)
        self.hosts = Store[str, Host](self.parse_host, lambda each: each.name, lambda _: on_change())
        self.occupants = Store[str, Occupant](Occupant.parse, lambda each: each.node, lambda _: on_change())

    def watch_the_setup(self) -> None:
        self._ensure(SUPPLIES, self.supplies)
        self._ensure(CHECKS, self.checks)

    def watch_the_rest(self) -> None:
        self._ensure(FLAVORS, self.flavors)
        self._ensure(WORKLOADS, self.jobs)
        self._ensure(NODES, self.hosts)
        self._ensure(PODS, self.occupants, names.HOLDER_LABEL)

    def has_synced(self, *resources: Resource) -> bool:
        """Without arguments: all of them."""
        return all(self._watches[each].synced for each in resources or self._watches)

    def _ensure(self, resource: Resource, sink: Sink, label: str = "") -> None:
        if resource not in self._watches:
            self._watches[resource] = self._informers.watch(resource, Selector(label), sink, lambda _: self._on_setup())
