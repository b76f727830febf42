"""One NodeSupply's dealings with its provider, at a pace that the provider can bear."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable
from functools import partial

from appwrapper.capacity.providers.base import Provider, ProviderError
from appwrapper.capacity.rules.facts import Pool
from appwrapper.capacity.rules.ledger import Ledger
from appwrapper.capacity.rules.plan import Plan
from appwrapper.capacity.rules.supply import Supply

log = logging.getLogger(__name__)

_AT_ONCE = 8
_CHECK_INTERVAL = 300


def looking_interval(supply: Supply, ledger: Ledger) -> float:
    """Nodes are watched, but a provider must be asked."""
    if any(it.leaving or it.troubled or not it.node or it.state == "starting" for it in ledger.machines):
        return _brisk(supply)
    return min(supply.timeout, 60 if ledger.machines else 600)


def _brisk(supply: Supply) -> float:
    return min(max(supply.timeout / 100, 0.5), 10)


class Broker:
    def __init__(self, provider: Provider) -> None:
        self.provider = provider
        self.types: dict[str, str] | None = None  # None until the configuration has passed a check.
        self.pools: dict[str, Pool] | None = None
        self.refusals: dict[str, str] = {}
        self._errors: dict[str, ProviderError] = {}  # The last of each kind of call, until one succeeds.
        self._checked: object = None
        self._checked_at = self._observed_at = -math.inf
        self._quiet_until: dict[str, float] = {}  # By call, so that none is repeated at every turn.

    @property
    def fault(self) -> str:
        """What only an administrator can put right. An outage is none: it would halt whole queues."""
        errors = filter(None, map(self._errors.get, ("check", "observe")))
        return next((str(each) for each in errors if each.lasting), "")

    @property
    def outage(self) -> str:
        return next(map(str, self._errors.values()), "")

    def next_look(self, supply: Supply, ledger: Ledger) -> float:
        if self._errors.keys() & {"check", "observe"}:
            return self._observed_at + _brisk(supply)
        return min(self._observed_at + looking_interval(supply, ledger), self._checked_at + _CHECK_INTERVAL)

    async def look(self, supply: Supply, ledger: Ledger, *, anyway: bool = False) -> None:
        now, configuration = time.time(), (supply.groups, supply.problems)
        if configuration != self._checked:
            self.types = None
        elif not anyway and now < self.next_look(supply, ledger):
            return
        if self.types is None or self._errors or now >= self._checked_at + _CHECK_INTERVAL:
            self._checked, self._checked_at = configuration, now
            await self._attempt("check", partial(self._check, supply))
        self.pools, self._observed_at = None, now
        await self._attempt("observe", self._observe)

    async def carry_out(self, supply: Supply, plan: Plan) -> None:
        known, now = {each.name for each in plan.ledger.machines}, time.time()
        self.refusals = {name: words for name, words in self.refusals.items() if name in known}
        self._quiet_until = {call: end for call, end in self._quiet_until.items() if end > now}
        calls: dict[str, Callable[[], Awaitable[None]]] = {
            **{f"release {it.name}": partial(self.provider.release, it.name) for it in plan.returns},
            **{f"create {it.name}": partial(self._create, supply, it.name, it.group) for it in plan.orders},
        }
        self._errors = {call: it for call, it in self._errors.items() if call in ("check", "observe", *calls)}
        turns = asyncio.Semaphore(_AT_ONCE)

        async def make(call: str) -> None:
            async with turns:
                await self._attempt(call, calls[call])
            self._quiet_until[call] = time.time() + _brisk(supply) * (1 if call in self._errors else 6)
            self._observed_at = -math.inf  # Even a call that failed may have changed something.

        await asyncio.gather(*map(make, calls.keys() - self._quiet_until.keys()))

    async def _check(self, supply: Supply) -> None:
        if not supply.problems:
            self.types = await self.provider.check(supply.groups.values())

    async def _observe(self) -> None:
        self.pools = await self.provider.observe()

    async def _create(self, supply: Supply, name: str, group: str) -> None:
        try:
            await self.provider.create(name, supply.groups[group])
        except ProviderError as error:
            if not error.lasting:
                raise
            self.refusals[name] = f"was refused: {error}"

    async def _attempt(self, call: str, make: Callable[[], Awaitable[None]]) -> None:
        try:
            await make()
            self._errors.pop(call, None)
        except ProviderError as error:
            if str(error) != str(self._errors.get(call)):
                log.warning("Nodes on demand: cannot %s: %s", call, error)
            self._errors[call] = error
