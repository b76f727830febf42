"""A cloud for tests. It boots a simulated Node for each machine that its API has been asked for."""

import threading
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import requests

from appwrapper.tools.sandbox import nodes
from tests.integration.harness import RefusedError, eventually
from tests.manifests import typed

ACCELERATOR = "amd.com/gpu"  # No node of the sandbox has one.
ALLOCATABLE = {
    "small": {"cpu": "3500m", "memory": "15Gi"},
    **{each: {"cpu": "15", "memory": "60Gi", ACCELERATOR: 4} for each in ("gpu", "other")},
}
_STEP = 0.3  # From each stage of a machine's life to the next.


class Order(NamedTuple):
    type: str
    labels: dict  # For the Node.
    taints: list
    source: dict  # The object that asks for it.


@dataclass
class Instance:
    name: str
    order: Order
    fate: str
    stage: str = "ordered"
    since: float = field(default_factory=time.monotonic)

    @property
    def node(self):
        return f"{self.name}-node"


class Cloud:
    """`fates` has, by type, what the next machines do: "fail", "hang", "lack the device", or "work" like the rest."""

    def __init__(self, team):
        self.team = team
        self.fates = defaultdict(list)
        self.slow = False  # While it is true, no machine boots.
        self.instances = {}
        self.bought = []  # (name, type)
        self.peak = 0
        self.faults = []  # What the controller should never have done.
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stopping.set()
        self._thread.join()
        for instance in self.instances.values():
            self.team.delete("Node", instance.node)

    # For each API to supply.

    def provider(self):
        """A NodeSupply's spec.provider."""
        raise NotImplementedError

    def fields(self, type_):
        """What a group needs in order to get this type."""
        raise NotImplementedError

    def orders(self):
        """By name."""
        raise NotImplementedError

    def report(self, instance, stage):
        """Shows the stage that it is about to enter. It may be repeated."""

    def others(self):
        """What the controller must leave alone."""
        raise NotImplementedError

    # For tests.

    def types(self):
        return [type_ for _, type_ in self.bought]

    def kill(self, node):
        next(each for each in list(self.instances.values()) if each.node == node).fate = "die"

    def await_none(self):
        eventually(lambda: not self.instances and not self.orders(), lambda: self.instances)

    def install(self, kind, group, *versions, scope="Namespaced", **spec):
        """A CRD that keeps every field."""
        open_ended = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
        schema = {"openAPIV3Schema": {**open_ended, "properties": {"spec": {**open_ended, **spec}}}}
        served = [{"name": each, "served": True, "storage": each == versions[0], "schema": schema} for each in versions]
        for each in served:
            each["subresources"] = {"status": {}}
        spec = {"group": group, "scope": scope, "names": {"kind": kind, "plural": f"{kind.lower()}s"}}
        name = f"{kind.lower()}s.{group}"
        self.create(
            typed("apiextensions.k8s.io/v1", "CustomResourceDefinition", name, spec={**spec, "versions": served})
        )
        self.team.path(kind, api_version=f"{group}/{versions[0]}")

    def create(self, raw):
        try:
            self.team.create(raw)
        except RefusedError as error:
            if "already exists" not in str(error):
                raise

    def _run(self):
        while not self._stopping.wait(_STEP / 2):
            with suppress(RefusedError, requests.RequestException, ValueError, TypeError):  # The API server is away.
                orders = self.orders()
                for name in orders.keys() - self.instances.keys():
                    fates = self.fates[orders[name].type]
                    self.instances[name] = Instance(name, orders[name], fates.pop(0) if fates else "work")
                    self.bought.append((name, orders[name].type))
                working = {name for name, each in self.instances.items() if each.stage == "equipped"}
                self.peak = max(self.peak, len(orders.keys() | working))
                for instance in list(self.instances.values()):
                    if stage := self._next_stage(instance, instance.name in orders):
                        self._enter(instance, stage)

    def _next_stage(self, instance, is_wanted):
        if instance.stage == "ordered":
            return "provisioning"
        if time.monotonic() < instance.since + _STEP:
            return None
        if instance.stage == "draining":
            return "gone"
        if not is_wanted:
            return "draining"
        if instance.fate in ("fail", "die"):
            return None if instance.stage == "failed" else "failed"
        if instance.stage == "provisioning" and not self.slow and instance.fate != "hang":
            return "booted"
        return "equipped" if instance.stage == "booted" and instance.fate == "work" else None

    def _enter(self, instance, stage):
        team, allocatable = self.team, {**ALLOCATABLE[instance.order.type], "pods": 110}
        if stage == "booted":  # Its devices appear later, as they do with a device plugin.
            raw = nodes.node(instance.node, 0)
            raw["metadata"]["labels"] |= instance.order.labels
            raw["spec"] = {
                "taints": [*instance.order.taints, {**team.placement["tolerations"][0], "effect": "NoSchedule"}]
            }
            raw["status"] = {key: {**allocatable, ACCELERATOR: 0} for key in ("capacity", "allocatable")}
            self.create(raw)
        elif stage == "equipped":
            team.patch("Node", instance.node, status={"capacity": allocatable, "allocatable": allocatable})
        elif stage == "draining" and instance.stage != "failed":
            alive = f"spec.nodeName={instance.node},status.phase!=Succeeded,status.phase!=Failed"
            self.faults += [f"{instance.name} is released under its pods"] * bool(team.list("Pod", fieldSelector=alive))
        elif stage in ("failed", "gone"):
            team.delete("Node", instance.node)
        self.report(instance, stage)
        instance.stage, instance.since = stage, time.monotonic()
        if stage == "gone":
            del self.instances[instance.name]
