"""The loop that adds up the jobs' failures by node, and reports the nodes that turn out to be bad."""

import logging
import time
from collections.abc import Callable

from appwrapper.api.events import Event
from appwrapper.api.resource import AppWrapper
from appwrapper.config.settings import BadNodes
from appwrapper.controller import metrics
from appwrapper.controller.cache import Cache
from appwrapper.formats.durations import format_duration
from appwrapper.formats.objects import Key
from appwrapper.kube.events import EventSender, Subject
from appwrapper.kube.queue import WorkQueue
from appwrapper.lifecycle.bad_nodes import Blame, avoided_by_all, bad_nodes, blames_of

log = logging.getLogger(__name__)

_CLUSTER = "cluster"  # The queue's only key.
_LOOK_AGAIN = 60  # While there is a bad node, because nodes come and go. Looking takes no request.


class BadNodeController:
    """A BadNodeController works from the AppWrappers' statuses, so it knows the same after a restart."""

    def __init__(self, settings: BadNodes, cache: Cache, events: EventSender, is_leader: Callable[[], bool]) -> None:
        self._settings = settings
        self._cache = cache
        self._events = events
        self._is_leader = is_leader
        self._queue = WorkQueue[str]()
        # By name, so that a job which is submitted again counts once. A deleted job's entry stays until it expires.
        self._blames: dict[Key, list[Blame]] = {}
        self._reported: set[str] = set()
        cache.on_history = self._note

    def wake(self) -> None:
        """Asks for a turn."""
        self._queue.add(_CLUSTER)

    async def run(self) -> None:
        """Takes turns until it is cancelled."""
        await self._queue.work(self._tally)

    def _note(self, wrapper: AppWrapper) -> None:
        blames = blames_of(wrapper.status, self._settings.expiry, time.time())
        if blames != self._blames.get(wrapper.key, []):
            self._blames[wrapper.key] = blames
            self.wake()

    async def _tally(self, _: str) -> float | None:
        now = time.time()
        self._blames = {key: blames for key, blames in self._blames.items() if any(now < each.until for each in blames)}
        nodes = {node.name for node in self._cache.nodes if not node.gone}
        found = bad_nodes(self._blames.values(), self._settings, now)
        bad = {node: jobs for node, jobs in found.items() if node in nodes}
        self._cache.bad_nodes = avoided_by_all(bad, self._settings, len(nodes))
        metrics.show_bad_nodes(bad)
        self._reported &= bad.keys()
        if self._is_leader():
            for node in bad.keys() - self._reported:
                self._report(node, bad[node])
        changes = [moment for blames in self._blames.values() for each in blames for moment in (each.since, each.until)]
        if found:
            changes.append(now + _LOOK_AGAIN)
        return min((moment for moment in changes if moment > now), default=None)

    def _report(self, node: str, jobs: int) -> None:
        message = (
            f"{jobs} different jobs have failed first on this node within {format_duration(self._settings.expiry)}"
        )
        if node in self._cache.bad_nodes:
            message += "; all jobs now avoid it where they can"
        log.warning("Node %s BadNode: %s", node, message)
        # As the kubelet does, it gives the node's name for its UID. `kubectl describe node` looks for that.
        self._events.post(Subject("v1", "Node", "", node, node), Event("BadNode", message, warning=True))
        self._reported.add(node)
