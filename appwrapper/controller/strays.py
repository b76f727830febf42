"""The loop that lets go of own Workloads whose AppWrapper went without waiting for us.

That happens when someone takes our finalizer off an AppWrapper.
"""

from collections.abc import Callable

from appwrapper.controller.cache import Cache
from appwrapper.kube.queue import WorkQueue
from appwrapper.kueue.loop.workloads import Workloads


class StrayWorkloadController:
    """A StrayWorkloadController takes the finalizer off such Workloads. Its keys are their AppWrappers' UIDs."""

    def __init__(self, cache: Cache, workloads: Workloads, is_leader: Callable[[], bool]) -> None:
        self._cache = cache
        self._workloads = workloads
        self._is_leader = is_leader
        self._queue = WorkQueue[str]()
        cache.on_stray = self._queue.add

    def wake(self) -> None:
        """Asks for a turn for each stray in the cache."""
        for workload in self._cache.workloads:
            if self._cache.strays(workload.job_uid):
                self._queue.add(workload.job_uid)

    async def run(self) -> None:
        """Takes turns until it is cancelled."""
        await self._queue.work(self._release)

    async def _release(self, job_uid: str) -> None:
        if self._is_leader():
            for workload in self._cache.strays(job_uid):
                await self._workloads.release(workload)
