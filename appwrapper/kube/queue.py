"""A work queue that hands each key to one worker at a time, however often it is added."""

import asyncio
import logging
import math
import random
import time
from collections import Counter, OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from prometheus_client import Histogram

from appwrapper.kube.client import ApiError

log = logging.getLogger(__name__)

K = TypeVar("K", bound=Hashable)

_LONGEST_BACKOFF = 30
_URGENT_IN_A_ROW = 4  # Then an ordinary key has a turn, so that neither kind starves.

_RECONCILE_TIME = Histogram("appwrapper_reconcile_duration_seconds", "One turn for one AppWrapper.")


class _Timer(NamedTuple):
    """A _Timer is a request for a later turn."""

    moment: float
    handle: asyncio.TimerHandle


class _Lane(Generic[K]):
    """A _Lane holds waiting keys. Tenants take turns, and each tenant's keys come in the order of their arrival."""

    def __init__(self, tenant_of: Callable[[K], str]) -> None:
        self._tenant_of = tenant_of
        self._waiting = OrderedDict[str, OrderedDict[K, None]]()

    def __len__(self) -> int:
        return sum(map(len, self._waiting.values()))

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def __contains__(self, key: K) -> bool:
        return key in self._waiting.get(self._tenant_of(key), ())

    def add(self, key: K) -> None:
        self._waiting.setdefault(self._tenant_of(key), OrderedDict())[key] = None

    def remove(self, key: K) -> None:
        """Takes a key out, and sends its tenant to the back."""
        tenant = self._tenant_of(key)
        keys = self._waiting.pop(tenant)
        del keys[key]
        if keys:
            self._waiting[tenant] = keys

    def next_key(self, turns: Counter[str], *, idle_only: bool) -> K | None:
        """Returns the first key of the tenant that has the fewest turns under way, or None."""
        tenant = next((each for each in self._waiting if not turns[each]), None)
        if tenant is None and not idle_only:
            tenant = min(self._waiting, key=turns.__getitem__, default=None)
        return None if tenant is None else next(iter(self._waiting[tenant]))


class WorkQueue(Generic[K]):
    """A WorkQueue has an urgent lane and an ordinary one, timers, and a back-off for each key.

    Once `limit` turns are under way, further workers serve only tenants that have none. So a tenant whose turns hang
    cannot keep the others waiting.
    """

    def __init__(self, tenant_of: Callable[[K], str] = lambda _: "") -> None:
        self.limit = math.inf
        self._tenant_of = tenant_of
        self._urgent = _Lane(tenant_of)
        self._ordinary = _Lane(tenant_of)
        self._urgent_turns = 0
        self._wanted_again: dict[K, bool] = {}  # Added during their turn, and whether urgently.
        self._working: set[K] = set()
        self._turns = Counter[str]()  # Those under way, by tenant.
        self._sleepers: list[asyncio.Future[None]] = []  # One for each worker that has nothing to do.
        self._timers: dict[K, _Timer] = {}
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
                self._ordinary.remove(key)
                self._urgent.add(key)
        elif key not in self._urgent:
            lane = self._urgent if urgent else self._ordinary
            lane.add(key)
            self._wake_a_worker()

    def add_at(self, key: K, moment: float, urgent: bool = False) -> None:
        """Asks for a turn at a moment on the wall clock. Any earlier turn takes its place."""
        timer = self._timers.get(key)
        if timer and timer.moment <= moment:
            return
        if timer:
            timer.handle.cancel()
        handle = asyncio.get_running_loop().call_later(moment - time.time(), self.add, key, urgent)
        self._timers[key] = _Timer(moment, handle)

    def add_after(self, key: K, delay: float) -> None:
        """Asks for a turn in so many seconds. Any earlier turn takes its place."""
        self.add_at(key, time.time() + delay)

    def withdraw(self, key: K) -> None:
        """Drops the requests that have come during the key's turn, because that turn is about to answer them."""
        self._wanted_again.pop(key, None)

    async def work(self, handle: Callable[[K], Awaitable[float | None]]) -> None:
        """Runs one worker. `handle` returns the time at which it wants the key again, if any."""
        while True:
            key, urgent = await self._begin_turn()
            try:
                with _RECONCILE_TIME.time():
                    wake_at = await handle(key)
                self._failures.pop(key, None)
            except Exception as error:
                wake_at = time.time() + self._back_off(key, error)
            if wake_at is not None:
                self.add_at(key, wake_at, urgent)
            self._end_turn(key)
            await asyncio.sleep(0)  # A long run of decisions that need no I/O must not hold up the webhooks.

    async def _begin_turn(self) -> tuple[K, bool]:
        """Waits for a key that may have a turn, and returns it with whether it is urgent."""
        while (choice := self._choose()) is None:
            sleeper = asyncio.get_running_loop().create_future()
            self._sleepers.append(sleeper)
            await sleeper
        lane, key = choice
        lane.remove(key)
        urgent = lane is self._urgent
        self._urgent_turns = self._urgent_turns + 1 if urgent else 0
        self._working.add(key)
        self._turns[self._tenant_of(key)] += 1
        if timer := self._timers.pop(key, None):
            timer.handle.cancel()
        self._wake_a_worker()
        return key, urgent

    def _end_turn(self, key: K) -> None:
        tenant = self._tenant_of(key)
        self._turns[tenant] -= 1
        if not self._turns[tenant]:
            del self._turns[tenant]
        self._working.discard(key)
        self._idle.set()
        if key in self._wanted_again:
            self.add(key, self._wanted_again.pop(key))

    def _choose(self) -> tuple[_Lane[K], K] | None:
        """Returns the key whose turn may begin now, with its lane, or None."""
        if self._finishing:
            return None
        lanes = [self._urgent, self._ordinary]
        if self._urgent_turns >= _URGENT_IN_A_ROW:
            lanes.reverse()
        for lane in filter(None, lanes):
            key = lane.next_key(self._turns, idle_only=len(self._working) >= self.limit)
            if key is not None:
                return lane, key
        return None

    def _wake_a_worker(self) -> None:
        while self._sleepers and self._choose():
            sleeper = self._sleepers.pop()
            if not sleeper.cancelled():
                sleeper.set_result(None)
                return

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
