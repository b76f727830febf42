"""The leader's work that belongs to no AppWrapper: the slack queue, and Workloads that have outlived theirs."""

import asyncio
from collections.abc import Callable

from appwrapper.config.settings import Config
from appwrapper.controller.cache import Cache
from appwrapper.kube.queue import WorkQueue
from appwrapper.kueue.loop.slack import SlackQueueController
from appwrapper.kueue.loop.workloads import Workloads


class Chores:
    def __init__(
        self,
        config: Config,
        cache: Cache,
        workloads: Workloads,
        slack: SlackQueueController,
        is_leader: Callable[[], bool],
    ) -> None:
        self._cache = cache
        self._workloads = workloads
        self._slack = slack
        self._is_leader = is_leader
        self._strays, self._slack_queues = WorkQueue[str](), WorkQueue[str]()
        if config.own_workloads:
            cache.on_stray = self._strays.add
        if config.slack_queue:
            cache.on_capacity = lambda: self._slack_queues.add(config.slack_queue)

    def wake_all(self) -> None:
        self._cache.on_capacity()
        for workload in self._cache.workloads:
            if self._cache.strays(workload.job_uid):
                self._cache.on_stray(workload.job_uid)

    async def run(self) -> None:
        async with asyncio.TaskGroup() as workers:
            workers.create_task(self._strays.work(self._release_strays))
            workers.create_task(self._slack_queues.work(self._adjust_slack))

    async def _release_strays(self, job_uid: str) -> None:
        if self._is_leader():
            await self._workloads.release_strays(job_uid)

    async def _adjust_slack(self, name: str) -> float | None:
        return await self._slack.reconcile(name) if self._is_leader() else None
