"""This module calls one NodeSupply's provider at a pace that the provider can bear, and keeps what it learns."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable
from functools import partial

from appwrapper.capacity.providers.base import Provider, ProviderError
from appwrapper.capacity.rules.facts import MachineStatus
from appwrapper.capacity.rules.ledger import Ledger, Machine
from appwrapper.capacity.rules.plan import Plan
from appwrapper.capacity.rules.supply import Supply

log = logging.getLogger(__name__)

_CONCURRENT_CALLS = 8
_CHECK_INTERVAL = 300
_INTERVALS_AFTER_SUCCESS = 6  # For so many short intervals, a call that has succeeded is not made again.

# Each call has a name, which the log shows. The others are "create NAME" and "release NAME".
_CHECK = "check"
_OBSERVE = "observe"
_READS = (_CHECK, _OBSERVE)


class ProviderClient:
    """A ProviderClient polls a provider, sends it orders and releases, and remembers its answers and errors."""

    def __init__(self, provider: Provider) -> None:
        self.provider = provider
        self.instance_types: dict[str, str] | None = None  # None until the configuration has passed a check.
        self.machine_statuses: dict[str, MachineStatus] | None = None  # None unless the last poll succeeded.
        self.refusals: dict[str, str] = {}
        self._errors: dict[str, ProviderError] = {}  # By call, its last error, until it succeeds.
        self._checked_configuration: object = None
        self._checked_at = -math.inf
        self._polled_at = -math.inf
        self._quiet_until: dict[str, float] = {}  # By call, so that none is repeated at every reconciliation.

    @property
    def permanent_error(self) -> str:
        """Returns an error in reading that only an administrator can put right, or "" if there is none.

        An outage does not count, because an inactive check would halt whole queues.
        """
        for call in _READS:
            error = self._errors.get(call)
            if error and error.permanent:
                return str(error)
        return ""

    @property
    def outage(self) -> str:
        """Returns the error of the call that has been failing longest, or "" if none is."""
        return next(map(str, self._errors.values()), "")

    def next_poll_at(self, supply: Supply, ledger: Ledger) -> float:
        """Returns when the provider should next be polled."""
        if any(call in self._errors for call in _READS):
            return self._polled_at + _short_interval(supply)
        return min(self._polled_at + _poll_interval(supply, ledger), self._checked_at + _CHECK_INTERVAL)

    async def poll(self, supply: Supply, ledger: Ledger, *, force: bool = False) -> None:
        """Lists the machines if that is due or forced, after checking the configuration if that is due as well."""
        now = time.time()
        configuration = (supply.groups, supply.problems)
        if configuration != self._checked_configuration:
            self.instance_types = None
        elif not force and now < self.next_poll_at(supply, ledger):
            return
        if self.instance_types is None or self._errors or now >= self._checked_at + _CHECK_INTERVAL:
            self._checked_configuration = configuration
            self._checked_at = now
            await self._attempt(_CHECK, partial(self._check, supply))
        self.machine_statuses = None
        self._polled_at = now
        await self._attempt(_OBSERVE, self._list_machines)

    async def execute(self, supply: Supply, plan: Plan) -> None:
        """Sends a plan's releases and orders, except those that were sent a moment ago."""
        calls: dict[str, Callable[[], Awaitable[None]]] = {}
        for machine in plan.releases:
            calls[f"release {machine.name}"] = partial(self.provider.release, machine.name)
        for machine in plan.orders:
            calls[f"create {machine.name}"] = partial(self._create, supply, machine)

        known = {each.name for each in plan.ledger.machines}
        now = time.time()
        self.refusals = {name: reason for name, reason in self.refusals.items() if name in known}
        self._quiet_until = {call: end for call, end in self._quiet_until.items() if end > now}
        self._errors = {call: error for call, error in self._errors.items() if call in _READS or call in calls}
        slots = asyncio.Semaphore(_CONCURRENT_CALLS)

        async def send(call: str) -> None:
            async with slots:
                await self._attempt(call, calls[call])
            intervals = 1 if call in self._errors else _INTERVALS_AFTER_SUCCESS
            self._quiet_until[call] = time.time() + intervals * _short_interval(supply)
            self._polled_at = -math.inf  # Even a call that failed may have changed something.

        await asyncio.gather(*map(send, calls.keys() - self._quiet_until.keys()))

    async def _check(self, supply: Supply) -> None:
        if not supply.problems:
            self.instance_types = await self.provider.check(supply.groups.values())

    async def _list_machines(self) -> None:
        self.machine_statuses = await self.provider.list_machines()

    async def _create(self, supply: Supply, machine: Machine) -> None:
        try:
            await self.provider.create(machine.name, supply.groups[machine.group])
        except ProviderError as error:
            if not error.permanent:
                raise
            self.refusals[machine.name] = f"was refused: {error}"

    async def _attempt(self, call: str, send: Callable[[], Awaitable[None]]) -> None:
        """Makes a call and remembers its error, which is logged unless it repeats the last one."""
        try:
            await send()
            self._errors.pop(call, None)
        except ProviderError as error:
            if str(error) != str(self._errors.get(call)):
                log.warning("Nodes on demand: cannot %s: %s", call, error)
            self._errors[call] = error


def _poll_interval(supply: Supply, ledger: Ledger) -> float:
    """Returns the seconds between two polls. Nodes are watched, but a provider must be asked."""
    if any(map(_is_changing, ledger.machines)):
        return _short_interval(supply)
    return min(supply.timeout, 60 if ledger.machines else 600)


def _is_changing(machine: Machine) -> bool:
    return machine.state in ("starting", "leaving") or bool(machine.troubled_since) or not machine.node


def _short_interval(supply: Supply) -> float:
    """Returns a hundredth of the timeout, but from half a second to ten."""
    return min(max(supply.timeout / 100, 0.5), 10)
