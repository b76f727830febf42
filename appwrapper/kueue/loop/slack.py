"""The loop that keeps the slack queue's lending limits in step with the nodes."""

import logging
import time
from collections.abc import Callable
from functools import partial

from appwrapper.config.settings import Config
from appwrapper.kube.client import NODES, Client
from appwrapper.kube.informers import Informers
from appwrapper.kube.queue import WorkQueue
from appwrapper.kube.reflector import Reflector, Selector, Sink
from appwrapper.kube.store import Store
from appwrapper.kueue.rules.slack import ClusterQueue, Flavor, ImpairedNode, lending_limits, limits_patch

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
        self._flavors = Store[str, Flavor](Flavor.parse, lambda each: each.name, self.wake)
        self._nodes = Store[str, ImpairedNode](
            partial(ImpairedNode.parse, autopilot=config.autopilot), lambda each: each.uid, self.wake
        )
        self._node_reflector = informers.watch(NODES, Selector(), self._nodes, self.wake)
        self._kueue_reflectors: dict[str, Reflector] = {}  # By kind.
        self._last_warning = ""

    def states(self) -> dict[str, bool]:
        """Returns whether each watch of Kueue's objects is in step, by the resource's name."""
        return {str(each.resource): each.synced for each in self._kueue_reflectors.values()}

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
        queues = await self._watch("ClusterQueue", Selector(fields=f"metadata.name={name}"), self._cluster_queues)
        flavors = await self._watch("ResourceFlavor", Selector(), self._flavors)
        if queues is None or flavors is None:
            self._warn("Kueue is not installed")
            return time.time() + _KUEUE_ABSENT_INTERVAL
        if not (queues.synced and flavors.synced and self._node_reflector.synced):  # The end of a list wakes us.
            return None
        queue = max(self._cluster_queues, key=lambda each: each.version, default=None)
        if queue is None:
            self._warn("there is no such ClusterQueue")
        elif not queue.cohort:
            self._warn("it is in no cohort, so it lends nothing")
        else:
            self._last_warning = ""
            await self._adjust(queue, queues.resource.path(name=name))
        return None

    async def _watch(self, kind: str, selector: Selector, sink: Sink) -> Reflector | None:
        """Returns the reflector of one of Kueue's kinds, which it starts if need be, or None without Kueue."""
        reflectors = self._kueue_reflectors
        if kind in reflectors and reflectors[kind].uninstalled:  # Kueue may return in another version.
            stale = reflectors.pop(kind)
            self._informers.unwatch(stale, sink)
            self._client.forget(stale.resource)
        if kind not in reflectors and (resource := await self._client.discover_kueue(kind)):
            reflectors[kind] = self._informers.watch(resource, selector, sink, self.wake)
        return reflectors.get(kind)

    async def _adjust(self, queue: ClusterQueue, path: str) -> None:
        patch = limits_patch(queue, self._flavors, self._nodes)
        if patch is None:
            return
        self._cluster_queues.put(await self._writer.merge(path, patch))
        limits = [f"{key}={limit}" for key, limit in lending_limits(patch["spec"]["resourceGroups"]).items()]
        lends = f"at most {', '.join(limits)}" if limits else "freely"
        log.info("The slack queue %s now lends %s", self._name, lends)

    def _warn(self, why: str) -> None:
        if why != self._last_warning:
            log.warning("slackQueueName %r has no effect: %s", self._name, why)
        self._last_warning = why
