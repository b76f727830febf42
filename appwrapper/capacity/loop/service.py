"""The admission check's workers: one turn at a time for each NodeSupply, and one for all the AdmissionChecks."""

import asyncio
import time

from appwrapper.api import names
from appwrapper.capacity.loop.activity import Activity, inactive, with_activity
from appwrapper.capacity.loop.sources import CHECKS, SUPPLIES, Sources, Unstructured, supply_of
from appwrapper.capacity.loop.supply_controller import SupplyController, Surroundings
from appwrapper.capacity.providers.base import Access
from appwrapper.capacity.rules.supply import Supply
from appwrapper.config.settings import Config
from appwrapper.controller.cache import Cache
from appwrapper.kube.events import EventSender
from appwrapper.kube.informers import Informers
from appwrapper.kube.queue import WorkQueue

_ALL_CHECKS = "AdmissionChecks"  # No object can have this name.
_WORKERS = 8
_PAUSE = 0.1  # A turn reads every machine, and every machine causes events.


class NodesOnDemand:
    def __init__(
        self,
        informers: Informers,
        access: Access,
        config: Config,
        cache: Cache,
        events: EventSender,
    ) -> None:
        self._access = access
        self._queue = WorkQueue[str]()
        self._sources = Sources(informers, config.autopilot, on_setup=self._wake_all, on_change=self._wake_supplies)
        self._around = Surroundings(access, self._sources, cache, events)
        self._keepers: dict[str, SupplyController] = {}
        self._outdated: set[str] = set()

    async def run(self) -> None:
        self._sources.watch_the_setup()
        try:
            async with asyncio.TaskGroup() as workers:
                for _ in range(_WORKERS):
                    workers.create_task(self._queue.work(self._take_turn))
        finally:
            for keeper in self._keepers.values():
                await keeper.close()

    def start_afresh(self) -> None:
        """For a new leader: what it knew of the providers may be old."""
        self._outdated = set(self._keepers)
        self._wake_all()

    def _wake_all(self) -> None:
        self._queue.add(_ALL_CHECKS)
        self._wake_supplies()

    def _wake_supplies(self) -> None:
        for name in {*self._keepers, *(each.name for each in self._sources.supplies)}:
            self._queue.add(name)

    async def _take_turn(self, name: str) -> float | None:
        if name == _ALL_CHECKS:
            await self._tend_checks()
            return None
        self._sources.watch_the_rest()
        stored = self._supply(name) if self._access.time_to_write() > 0 else None
        keeper = await self._keeper(name, Supply.parse(stored.raw) if stored else None)
        if not keeper or not stored or not self._sources.has_synced():
            return None
        wake_at = await keeper.take_turn(stored)
        await asyncio.sleep(_PAUSE)
        return None if wake_at is None else max(wake_at, time.time())

    async def _keeper(self, name: str, supply: Supply | None) -> SupplyController | None:
        keeper = self._keepers.get(name)
        if keeper and (
            not supply or name in self._outdated or (keeper.uid, keeper.settings) != (supply.uid, supply.provider)
        ):
            await self._keepers.pop(name).close()
        self._outdated.discard(name)
        if supply and name not in self._keepers:
            self._keepers[name] = SupplyController(supply, self._around)
        return self._keepers.get(name)

    def _supply(self, name: str) -> Unstructured | None:
        return max(self._sources.supplies.group(name), key=lambda each: each.version, default=None)

    async def _tend_checks(self) -> None:
        if self._access.time_to_write() <= 0 or not self._sources.has_synced(SUPPLIES, CHECKS):
            return
        for check in self._sources.checks:
            activity = self._activity_of(check)
            if activity and (conditions := with_activity(check.raw, activity, time.time())):
                patch = {"metadata": {"resourceVersion": str(check.version)}, "status": {"conditions": conditions}}
                raw = await self._access.writer.merge(CHECKS.path(name=check.name) + "/status", patch)
                self._sources.checks.refresh(Unstructured.parse(raw))

    def _activity_of(self, check: Unstructured) -> Activity | None:
        if not (name := supply_of(check)):
            wanted = f"apiGroup {names.GROUP}, kind {names.SUPPLY_KIND} and a name"
            return inactive("InvalidParameters", f"spec.parameters needs {wanted}")
        if (supply := self._supply(name)) is None:
            return inactive("SupplyMissing", f"NodeSupply {name} does not exist")
        activity = Activity.of(supply.raw)
        return activity and activity._replace(message=f"NodeSupply {name}: {activity.message}")
