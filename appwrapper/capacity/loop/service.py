"""These workers run the admission check, with one queue key for each NodeSupply and one for all AdmissionChecks."""

import asyncio
import time

from appwrapper.api import names
from appwrapper.capacity.loop.cache import CHECKS, SUPPLIES, CapacityCache, Unstructured, supply_of
from appwrapper.capacity.loop.conditions import ActiveCondition, inactive, updated_conditions
from appwrapper.capacity.loop.supply_controller import Dependencies, SupplyController
from appwrapper.capacity.providers.base import ClusterAccess
from appwrapper.capacity.rules.supply import Supply
from appwrapper.config.settings import Config
from appwrapper.controller.cache import Cache
from appwrapper.kube.events import EventSender
from appwrapper.kube.informers import Informers
from appwrapper.kube.queue import WorkQueue

_ALL_CHECKS = "AdmissionChecks"  # No object can have this name.
_WORKERS = 8
_PAUSE = 0.1  # A reconciliation reads every machine, and every machine causes events.


class NodesOnDemand:
    """NodesOnDemand keeps a SupplyController for each NodeSupply, and the condition Active of each AdmissionCheck."""

    def __init__(
        self,
        informers: Informers,
        access: ClusterAccess,
        config: Config,
        wrapper_cache: Cache,
        events: EventSender,
    ) -> None:
        self._access = access
        self._queue = WorkQueue[str]()
        self._cache = CapacityCache(informers, config.autopilot, on_setup=self._wake_all, on_change=self._wake_supplies)
        self._dependencies = Dependencies(access, self._cache, wrapper_cache, events)
        self._controllers: dict[str, SupplyController] = {}
        self._outdated: set[str] = set()

    async def run(self) -> None:
        """Reconciles until it is cancelled, and then closes the providers."""
        self._cache.watch_setup()
        try:
            async with asyncio.TaskGroup() as workers:
                for _ in range(_WORKERS):
                    workers.create_task(self._queue.work(self._reconcile))
        finally:
            for controller in self._controllers.values():
                await controller.close()

    def start_afresh(self) -> None:
        """Has each SupplyController replaced, because what a new leader knew of the providers may be old."""
        self._outdated = set(self._controllers)
        self._wake_all()

    def _wake_all(self) -> None:
        self._queue.add(_ALL_CHECKS)
        self._wake_supplies()

    def _wake_supplies(self) -> None:
        for name in {*self._controllers, *(each.name for each in self._cache.supplies)}:
            self._queue.add(name)

    async def _reconcile(self, name: str) -> float | None:
        """Reconciles one queue key, and returns when to do so again if no event comes first."""
        if name == _ALL_CHECKS:
            await self._reconcile_checks()
            return None
        self._cache.watch_cluster()
        stored = self._supply(name) if self._access.time_to_write() > 0 else None
        controller = await self._controller_for(name, Supply.parse(stored.raw) if stored else None)
        if not controller or not stored or not self._cache.has_synced():
            return None
        wake_at = await controller.reconcile(stored)
        await asyncio.sleep(_PAUSE)
        return None if wake_at is None else max(wake_at, time.time())

    async def _controller_for(self, name: str, supply: Supply | None) -> SupplyController | None:
        """Returns a NodeSupply's controller, or None if it has no supply. One that no longer fits is closed."""
        controller = self._controllers.get(name)
        is_usable = controller and supply and controller.serves(supply) and name not in self._outdated
        if controller and not is_usable:
            await self._controllers.pop(name).close()
        self._outdated.discard(name)
        if supply and name not in self._controllers:
            self._controllers[name] = SupplyController(supply, self._dependencies)
        return self._controllers.get(name)

    def _supply(self, name: str) -> Unstructured | None:
        return max(self._cache.supplies.group(name), key=lambda each: each.version, default=None)

    async def _reconcile_checks(self) -> None:
        if self._access.time_to_write() <= 0 or not self._cache.has_synced(SUPPLIES, CHECKS):
            return
        for check in self._cache.checks:
            condition = self._active_condition(check)
            if condition and (conditions := updated_conditions(check.raw, condition, time.time())):
                patch = {"metadata": {"resourceVersion": str(check.version)}, "status": {"conditions": conditions}}
                raw = await self._access.writer.merge(CHECKS.path(name=check.name) + "/status", patch)
                self._cache.checks.refresh(Unstructured.parse(raw))

    def _active_condition(self, check: Unstructured) -> ActiveCondition | None:
        """Returns an AdmissionCheck's condition Active, or None while its NodeSupply has none."""
        if not (name := supply_of(check)):
            wanted = f"apiGroup {names.GROUP}, kind {names.SUPPLY_KIND} and a name"
            return inactive("InvalidParameters", f"spec.parameters needs {wanted}")
        if (supply := self._supply(name)) is None:
            return inactive("SupplyMissing", f"NodeSupply {name} does not exist")
        condition = ActiveCondition.of(supply.raw)
        if condition is None:
            return None
        return condition._replace(message=f"NodeSupply {name}: {condition.message}")
