"""Which resources are watched: some from the start, and the others from their first use."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from appwrapper.api import names
from appwrapper.api.resource import AppWrapper
from appwrapper.controller.cache import Cache, GroupKind
from appwrapper.formats.objects import Key
from appwrapper.formats.trees import Json
from appwrapper.kube.client import APPWRAPPERS, EVENTS, NODES, PODS, Client, Resource
from appwrapper.kube.connection import Connection
from appwrapper.kube.intake import Sink
from appwrapper.kube.reflector import Selector, Watch

_PERMANENT = (APPWRAPPERS, PODS, NODES)
# The two commonest warnings are left out, because a pod's status says the same.
_TELLING_EVENTS = "type=Warning,reason!=FailedScheduling,reason!=BackOff"


class Watches:
    def __init__(
        self,
        connection: Connection,
        client: Client,
        cache: Cache,
        wake: Callable[[Key], None],
        reclaim_signals: Callable[[], None],
    ) -> None:
        self._connection = connection
        self._client = client
        self._cache = cache
        self._wake = wake
        self._reclaim_signals = reclaim_signals
        self._watches: dict[GroupKind, Watch] = {}
        self._tasks: dict[Watch, asyncio.Task[None]] = {}
        self._essential: list[Watch] = []
        self._state_changed = asyncio.Event()

    async def start(self) -> None:
        """Returns once the cache is complete enough to decide on."""
        cache = self._cache
        self._essential = [
            self._ensure(APPWRAPPERS, Selector(), cache.wrappers),
            self._ensure(PODS, Selector(names.NAME_LABEL), _Both(cache.pods, cache.components(("", "Pod")))),
        ]
        self._ensure(NODES, Selector(), cache.nodes)  # Without it, only lost and flagged nodes go unnoticed.
        await self.workloads()
        while not self.ready or any(not (each.synced or each.error) for each in self._watches.values()):
            await self._state_changed.wait()
            self._state_changed.clear()
        # These only explain, so nothing waits for them.
        self._ensure(EVENTS, Selector(fields=_TELLING_EVENTS), _Both(cache.create_failures, cache.pod_warnings))

    async def stop(self) -> None:
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    @property
    def ready(self) -> bool:
        return bool(self._essential) and all(each.synced for each in self._essential)

    def states(self) -> dict[str, bool]:
        return {str(each.resource): each.synced for each in self._watches.values()}

    def is_synced(self, resource: Resource) -> bool:
        watch = self._watches.get((resource.group, resource.kind))
        return watch is not None and watch.synced

    def components(self, resource: Resource) -> Watch:
        return self._ensure(
            resource, Selector(names.NAME_LABEL), self._cache.components((resource.group, resource.kind))
        )

    async def workloads(self) -> Watch | None:
        """None while Kueue is not installed."""
        resource = await self._client.discover_kueue("Workload")
        return self._ensure(resource, Selector(names.JOB_UID_LABEL), self._cache.workloads) if resource else None

    async def cluster_queue(self, name: str) -> Watch | None:
        """There is only ever one name. None while Kueue is not installed."""
        resource = await self._client.discover_kueue("ClusterQueue")
        selector = Selector(fields=f"metadata.name={name}")
        return self._ensure(resource, selector, self._cache.cluster_queues) if resource else None

    def _ensure(self, resource: Resource, selector: Selector, sink: Sink) -> Watch:
        group_kind = (resource.group, resource.kind)
        if group_kind not in self._watches:
            watch = Watch(self._connection, resource, selector, sink, self._on_state, self._reclaim_signals)
            self._watches[group_kind] = watch
            self._tasks[watch] = asyncio.create_task(watch.run(), name=f"watch {resource}")
            self._tasks[watch].add_done_callback(lambda _: self._tasks.pop(watch))
        return self._watches[group_kind]

    def _on_state(self, watch: Watch) -> None:
        self._state_changed.set()
        resource = watch.resource
        users = [each for each in self._cache.wrappers if _concerns(resource, each)]
        is_wrapped = resource != EVENTS and resource.group != names.KUEUE_GROUP
        needless = watch.error and is_wrapped and not any(each.status.deployed for each in users)
        if (watch.uninstalled or needless) and resource not in _PERMANENT:  # Its next use starts it again.
            del self._watches[resource.group, resource.kind]
            self._tasks[watch].cancel()
            self._client.forget(resource)
        self._cache.on_capacity()
        for wrapper in users:
            self._wake(wrapper.key)


def _concerns(resource: Resource, wrapper: AppWrapper) -> bool:
    if resource.group == names.KUEUE_GROUP:
        return resource.kind == "Workload" and bool(wrapper.queue)
    return any(each.kind == resource.kind for each in wrapper.components)


@dataclass(frozen=True)
class _Both:
    """One watch feeds two stores, as when a wrapped Pod is a pod and a component."""

    first: Sink
    second: Sink

    def put(self, raw: Json) -> None:
        self.first.put(raw)
        self.second.put(raw)

    def remove(self, raw: Json) -> None:
        self.first.remove(raw)
        self.second.remove(raw)

    def keep_only(self, uids: set[str], version: int) -> None:
        self.first.keep_only(uids, version)
        self.second.keep_only(uids, version)
