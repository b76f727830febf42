"""Keeping the slack queue's lending limits in step with the nodes."""

import logging
import time

from appwrapper.controller.cache import Cache
from appwrapper.controller.watches import Watches
from appwrapper.kube.client import NODES, Client
from appwrapper.kueue.rules.slack import adjusted, first_quotas

log = logging.getLogger(__name__)

_KUEUE_ABSENT_INTERVAL = 30


class SlackQueueController:
    def __init__(self, writer: Client, cache: Cache, watches: Watches) -> None:
        self._writer = writer
        self._cache = cache
        self._watches = watches
        self._complaint = ""

    async def reconcile(self, name: str) -> float | None:
        """Returns when to look again if no event comes first."""
        watch = await self._watches.cluster_queue(name)
        if watch is None:
            self._complain(name, "Kueue is not installed")
            return time.time() + _KUEUE_ABSENT_INTERVAL
        if not watch.synced or not self._watches.is_synced(NODES):  # The end of a list wakes us.
            return None
        queue = max(self._cache.cluster_queues, key=lambda each: each.version, default=None)
        if queue is None or not queue.cohort:
            self._complain(
                name, "it is in no cohort, so it lends nothing" if queue else "there is no such ClusterQueue"
            )
            return None
        self._complaint = ""
        if groups := adjusted(queue, self._cache.nodes):
            patch = {"metadata": {"resourceVersion": str(queue.version)}, "spec": {"resourceGroups": groups}}
            self._cache.cluster_queues.put(await self._writer.merge(watch.resource.path(name=name), patch))
            limits = [
                f"{each['name']}={each['lendingLimit']}" for each in first_quotas(groups) if "lendingLimit" in each
            ]
            log.info("The slack queue %s now lends %s", name, f"at most {', '.join(limits)}" if limits else "freely")
        return None

    def _complain(self, name: str, why: str) -> None:
        if why != self._complaint:
            log.warning("slackQueueName %r has no effect: %s", name, why)
        self._complaint = why
