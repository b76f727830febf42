"""The loop that keeps the slack queue's lending limits in step with the nodes."""

import logging
import time
from collections.abc import Callable
from functools import partial

from appwrapper.config.settings import Config
from appwrapper.kube.client import NODES, Client
from appwrapper.kube.informers import Informers
from appwrapper.kube.queue import WorkQueue
from appwrapper.kube.reflector import Reflector, Selector
from appwrapper.kube.store import Store
from appwrapper.kueue.rules.slack import ClusterQueue, adjusted, first_quotas
from appwrapper.lifecycle.facts.records import Node

log = logging.getLogger(__name__)

_KUEUE_ABSENT_INTERVAL = 30


class SlackQueueController:
    """A SlackQueueController tends the one ClusterQueue that `slackQueueName` names."""

    def __init__(
        self, config: Config, informers: Informers, client: Client, writer: Client, is_leader: Callable[[], bool]
    ) -> None:
        self._name = config.slack_queue
        self._informers = informers
        self._client = client
        self._writer = writer
        self._is_leader = is_leader
        self._queue = WorkQueue[str]()
        self._cluster_queues = Store[str, ClusterQueue](ClusterQueue.parse, lambda each: each.name, self.wake)
        self._nodes = Store[str, Node](
            partial(Node.parse, autopilot=config.autopilot), lambda each: each.name, self.wake
        )
        self._node_reflector = informers.watch(NODES, Selector(), self._nodes, self.wake)
        self._queue_reflector: Reflector | None = None
        self._last_warning = ""

    def states(self) -> dict[str, bool]:
        """Returns whether the ClusterQueue's watch is in step, by the resource's name."""
        reflector = self._queue_reflector
        return {str(reflector.resource): reflector.synced} if reflector else {}

    def wake(self, _cause: object = None) -> None:
        """Asks for a turn."""
        self._queue.add(self._name)

    async def run(self) -> None:
        """Takes turns until it is cancelled."""
        await self._queue.work(self._reconcile)

    async def _reconcile(self, name: str) -> float | None:
        """Returns when to look again if no event comes first."""
        if not self._is_leader():
            return None
        reflector = await self._watch_cluster_queue()
        if reflector is None:
            self._warn("Kueue is not installed")
            return time.time() + _KUEUE_ABSENT_INTERVAL
        if not reflector.synced or not self._node_reflector.synced:  # The end of a list wakes us.
            return None
        queue = max(self._cluster_queues, key=lambda each: each.version, default=None)
        if queue is None:
            self._warn("there is no such ClusterQueue")
        elif not queue.cohort:
            self._warn("it is in no cohort, so it lends nothing")
        else:
            self._last_warning = ""
            await self._adjust(queue, reflector.resource.path(name=name))
        return None

    async def _watch_cluster_queue(self) -> Reflector | None:
        if self._queue_reflector and self._queue_reflector.uninstalled:  # Kueue may return in another version.
            self._informers.unwatch(self._queue_reflector, self._cluster_queues)
            self._client.forget(self._queue_reflector.resource)
            self._queue_reflector = None
        if self._queue_reflector is None and (resource := await self._client.discover_kueue("ClusterQueue")):
            selector = Selector(fields=f"metadata.name={self._name}")
            self._queue_reflector = self._informers.watch(resource, selector, self._cluster_queues, self.wake)
        return self._queue_reflector

    async def _adjust(self, queue: ClusterQueue, path: str) -> None:
        groups = adjusted(queue, self._nodes)
        if groups is None:
            return
        patch = {"metadata": {"resourceVersion": str(queue.version)}, "spec": {"resourceGroups": groups}}
        self._cluster_queues.put(await self._writer.merge(path, patch))
        limits = [f"{each['name']}={each['lendingLimit']}" for each in first_quotas(groups) if "lendingLimit" in each]
        lends = f"at most {', '.join(limits)}" if limits else "freely"
        log.info("The slack queue %s now lends %s", self._name, lends)

    def _warn(self, why: str) -> None:
        if why != self._last_warning:
            log.warning("slackQueueName %r has no effect: %s", self._name, why)
        self._last_warning = why
