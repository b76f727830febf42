"""The loop for Workloads whose AppWrapper is gone.

An own Workload is left behind when someone takes our finalizer off an AppWrapper. A Workload that is restored from a
backup belongs to the AppWrapper of that time, and would charge the restored job a second time.
"""

import time
from collections.abc import Callable
from dataclasses import replace

from appwrapper.api.resource import AppWrapper
from appwrapper.controller.cache import Cache
from appwrapper.controller.executor import Executor
from appwrapper.formats.objects import Key
from appwrapper.kube.queue import WorkQueue
from appwrapper.kueue.loop.workloads import Workloads
from appwrapper.kueue.rules.manifest import workload_name
from appwrapper.kueue.workload import Workload
from appwrapper.lifecycle.plan import Delete

_LOOK_AGAIN = 5  # A restore may bring the AppWrapper later. Looking takes no request.


class StrayWorkloadController:
    """A StrayWorkloadController lets such Workloads go. Its keys are the UIDs of their AppWrappers."""

    def __init__(
        self,
        cache: Cache,
        workloads: Workloads,
        executor: Executor,
        is_leader: Callable[[], bool],
        *,
        own_workloads: bool,
    ) -> None:
        self._cache = cache
        self._workloads = workloads
        self._executor = executor
        self._is_leader = is_leader
        self._own_workloads = own_workloads
        self._queue = WorkQueue[str]()
        cache.on_stray = self._queue.add

    def wake(self) -> None:
        """Asks for a turn for each stray in the cache."""
        for workload in self._cache.workloads:
            if self._cache.strays(workload.job_uid):
                self._queue.add(workload.job_uid)

    async def run(self) -> None:
        """Takes turns until it is cancelled."""
        await self._queue.work(self._let_go)

    async def _let_go(self, job_uid: str) -> float | None:
        if not self._is_leader():
            return None
        for workload in self._cache.strays(job_uid):
            successor = await self._confirmed_successor(workload)
            if successor and not workload.deleting:
                await self._executor.delete(successor, [Delete(workload)])
            elif workload.deleting and workload.is_held and (successor or self._own_workloads):
                await self._workloads.release(workload)
        return time.time() + _LOOK_AGAIN if self._cache.strays(job_uid) else None

    async def _confirmed_successor(self, workload: Workload) -> AppWrapper | None:
        """Returns the AppWrapper that now has the name of the Workload's own, as a live read finds it."""
        if workload.is_remote:  # MultiKueue's copy has the UID of the AppWrapper in another cluster.
            return None
        name = workload.name.removeprefix("appwrapper-").rpartition("-")[0]
        successor = self._cache.wrapper(Key(workload.namespace, name))
        if successor is None or workload_name(replace(successor, uid=workload.job_uid)) != workload.name:
            return None
        await self._executor.reread(successor)
        return self._cache.wrappers.get(successor.uid)
