"""Noticing that the API server is down. A watch cannot tell, because a silent one may only have nothing to say."""

import asyncio
import logging
import time
from collections.abc import Callable

from appwrapper.api.outages import Outage, joined
from appwrapper.api.policy import NEVER
from appwrapper.kube.client import ApiError, Client

log = logging.getLogger(__name__)

_INTERVAL = 2
_PATIENCE = 5
_FAILURES_TOLERATED = 1  # One failure may be one server of several.


class OutageMonitor:
    """An OutageMonitor reads one small object again and again, which takes both the API server and etcd."""

    def __init__(self, client: Client, path: str, on_return: Callable[[], None]) -> None:
        self.outages: tuple[Outage, ...] = ()  # The latest few. One that goes on has no end.
        self._client = client
        self._path = path
        self._on_return = on_return
        self._ended: tuple[Outage, ...] = ()
        self._failures = 0  # In a row.
        self._first_failure = 0.0

    @property
    def is_up(self) -> bool:
        """Says whether the API server answers."""
        return self._failures <= _FAILURES_TOLERATED

    async def run(self) -> None:
        """Asks until it is cancelled."""
        while True:
            asked_at = time.time()
            if await self._probe():
                self.note_answer(time.time())
            else:
                self.note_failure(asked_at)
            await asyncio.sleep(_INTERVAL)

    def note_failure(self, asked_at: float) -> None:
        """Takes a request that got no answer."""
        self._failures += 1
        if self._failures == 1:
            self._first_failure = asked_at
        if self._failures == _FAILURES_TOLERATED + 1:
            log.warning("The API server does not answer")
            self.outages = joined(self._ended, [Outage(int(self._first_failure), NEVER)])

    def note_answer(self, now: float) -> None:
        """Takes an answer, which ends the outage if there is one."""
        was_up = self.is_up
        self._failures = 0
        if not was_up:
            log.info("The API server answers again, after %.0f seconds", now - self._first_failure)
            self._ended = joined(self._ended, [Outage(int(self._first_failure), int(now))])
            self.outages = self._ended
            self._on_return()

    async def _probe(self) -> bool:
        """Asks once, and returns whether an answer came. A refusal is an answer too."""
        try:
            async with asyncio.timeout(_PATIENCE):
                await self._client.get(self._path)
        except ApiError as error:
            return not error.is_outage
        except TimeoutError:
            return False
        return True
