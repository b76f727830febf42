"""A work queue that hands each key to one worker at a time, however often it is added."""

import asyncio
import logging
import random
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from typing import Generic, TypeVar

from prometheus_client import Histogram

from appwrapper.kube.client import ApiError

log = logging.getLogger(__name__)

K = TypeVar("K", bound=Hashable)

_LONGEST_BACKOFF = 30
_URGENT_IN_A_ROW = 4  # Then an ordinary key has a turn, so that neither kind starves.

_RECONCILE_TIME = Histogram("appwrapper_reconcile_duration_seconds", "One turn for one AppWrapper.")


class WorkQueue(Generic[K]):
    """A WorkQueue has an urgent lane and an ordinary one, timers, and a back-off for each key."""

    def __init__(self) -> None:
        self._urgent = OrderedDict[K, None]()
        self._ordinary = OrderedDict[K, None]()
        self._waiting = asyncio.Semaphore(0)  # Counts the keys in those two.
        self._urgent_turns = 0
        self._wanted_again: dict[K, bool] = {}  # Added during their turn, and whether urgently.
        self._working: set[K] = set()
        self._timers: dict[K, asyncio.TimerHandle] = {}
        self._failures: dict[K, int] = {}
        self._finishing = False
        self._idle = asyncio.Event()

    def depth(self) -> int:
        """Returns how many keys wait for a worker."""
        return len(self._urgent) + len(self._ordinary)

    async def finish(self, patience: float) -> None:
        """Hands out no more keys, and gives the turns under way some time to end."""
        self._finishing = True
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                while self._working:
                    self._idle.clear()
                    await self._idle.wait()

    def add(self, key: K, urgent: bool = False) -> None:
        """Asks for a turn for the key, unless it waits for one already."""
        if key in self._working:
            self._wanted_again[key] = urgent or self._wanted_again.get(key, False)
        elif key in self._ordinary:
            if urgent:
                self._urgent[key] = self._ordinary.pop(key)
        elif key not in self._urgent:
            lane = self._urgent if urgent else self._ordinary
            lane[key] = None
            self._waiting.release()

    async def work(self, handle: Callable[[K], Awaitable[float | None]]) -> None:
        """Runs one worker. `handle` returns the time at which it wants the key again, if any."""
        while True:
            key, urgent = await self._next()
            if self._finishing:
                continue
            self._working.add(key)
            if timer := self._timers.pop(key, None):
                timer.cancel()
            try:
                with _RECONCILE_TIME.time():
                    wake_at = await handle(key)
                self._failures.pop(key, None)
            except Exception as error:
                wake_at = time.time() + self._back_off(key, error)
            if wake_at is not None:
                self._timers[key] = asyncio.get_running_loop().call_later(wake_at - time.time(), self.add, key, urgent)
            self._working.discard(key)
            self._idle.set()
            if key in self._wanted_again:
                self.add(key, self._wanted_again.pop(key))
            await asyncio.sleep(0)  # A long run of decisions that need no I/O must not hold up the webhooks.

    async def _next(self) -> tuple[K, bool]:
        await self._waiting.acquire()
        urgent = bool(self._urgent) and (self._urgent_turns < _URGENT_IN_A_ROW or not self._ordinary)
        self._urgent_turns = self._urgent_turns + 1 if urgent else 0
        lane = self._urgent if urgent else self._ordinary
        key, _ = lane.popitem(last=False)
        return key, urgent

    def _back_off(self, key: K, error: Exception) -> float:
        failures = self._failures[key] = self._failures.get(key, 0) + 1
        delay = min(0.05 * 2.0 ** min(failures, 20), _LONGEST_BACKOFF) * random.uniform(0.75, 1.25)
        if isinstance(error, ApiError):
            delay += error.retry_after
            # A conflict only means that someone else wrote first.
            level = logging.DEBUG if error.code in (404, 409) or self._finishing else logging.WARNING
            log.log(level, "%s: %s; trying again in %.1fs", key, error, delay)
        else:
            log.error("%s: unexpected error; trying again in %.1fs", key, delay, exc_info=error)
        return delay
