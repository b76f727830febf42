"""One turn for one AppWrapper: observe, decide, execute."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from appwrapper.api.config import Config
from appwrapper.api.resource import AppWrapper, Key
from appwrapper.api.status import ConditionType, Phase
from appwrapper.lifecycle.machine import decide
from appwrapper.lifecycle.ownership import owns_component
from appwrapper.lifecycle.plan import Create, Delete, DeleteSelf, Event, Live, Plan, Refusal, SetFinalizers, SuspendSelf
from appwrapper.lifecycle.records import Deployed
from appwrapper.runtime import metrics
from appwrapper.runtime.cache import Cache
from appwrapper.runtime.events import EventSender, log_event
from appwrapper.runtime.executor import Executor
from appwrapper.runtime.observer import Observer

_STEPS_PER_TURN = 8
# The only polling: for an AppWrapper with a component that no watch covers.
_UNWATCHED_INTERVAL = 10
# A decision costs time in proportion to the pods, and they cause events in proportion too. With a pause in the same
# proportion between turns, the total stays linear.
_PAUSE_PER_POD = 50e-6


@dataclass(slots=True)
class _Notes:
    """What this process knows beyond the objects. Losing it costs requests, not correctness."""

    uid: str
    creations: dict[int, Deployed | Refusal] = field(default_factory=dict)
    last_write: float = 0
    paused_until: float = 0
    doubtful: bool = False  # A write failed, or perhaps only its answer did.
    verified: bool = False  # In this term, the API server has confirmed the cached status.


class Reconciler:
    def __init__(
        self,
        config: Config,
        cache: Cache,
        observer: Observer,
        executor: Executor,
        events: EventSender,
        is_leader: Callable[[], bool],
    ) -> None:
        self._config = config
        self._cache = cache
        self._observer = observer
        self._executor = executor
        self._events = events
        self._is_leader = is_leader
        self._notes: dict[Key, _Notes] = {}

    def forget(self) -> None:
        """For a new term as leader: someone else may have written meanwhile."""
        self._notes = {}

    async def reconcile(self, key: Key) -> float | None:
        """Returns when to look again if no event comes first."""
        if (notes := self._notes.get(key)) and (pause := notes.paused_until - time.monotonic()) > 0.005:
            return time.time() + pause
        wake_at = await self._take_turn(key)
        if notes := self._notes.get(key):
            notes.paused_until = time.monotonic() + _PAUSE_PER_POD * len(self._cache.pods.group(key))
        return wake_at

    async def _take_turn(self, key: Key) -> float | None:
        for _ in range(_STEPS_PER_TURN):
            wrapper = self._cache.wrapper(key)
            self._cache.forget_the_gone(key, attempt_over=wrapper is None or not wrapper.status.deployed)
            if wrapper is None or not wrapper.is_ours:
                self._notes.pop(key, None)
                return None
            if not self._is_leader():
                await self._observer.watches_for(wrapper)  # So that it takes over with a warm cache.
                return None
            notes = self._notes_for(wrapper)
            if notes.doubtful:
                await self._executor.reread(wrapper)
                notes.doubtful, notes.verified = False, True
                continue
            plan = await self._decide(wrapper, notes)
            notes.doubtful = True
            # A status write fails on a stale object, but a create or a delete would go through.
            if not notes.verified and not plan.status and any(isinstance(a, Create | Delete) for a in plan.actions):
                continue
            await self._execute(wrapper, plan, notes)
            notes.doubtful = False
            if not plan.actions and not plan.status:
                return plan.wake_at
        return time.time() + 0.1  # Let the others have their turn.

    def _notes_for(self, wrapper: AppWrapper) -> _Notes:
        notes = self._notes.get(wrapper.key)
        if notes is None or notes.uid != wrapper.uid:
            notes = self._notes[wrapper.key] = _Notes(wrapper.uid)
        if wrapper.status.phase is not Phase.RESUMING:
            notes.creations.clear()
        return notes

    async def _decide(self, wrapper: AppWrapper, notes: _Notes) -> Plan:
        watches = await self._observer.watches_for(wrapper) if wrapper.status.deployed else []
        if any(watch and not watch.synced and not watch.error for watch in watches):
            return Plan()  # The end of its first list wakes us.
        degraded = any(watch is None or not watch.synced for watch in watches)
        observed = replace(self._observer.cached(wrapper), creations=notes.creations, last_write=notes.last_write)
        plan = Plan(confirm=Live.OBJECTS) if degraded else decide(wrapper, observed, self._config, time.time())
        while plan.confirm:
            observed = await self._observer.confirm(wrapper, observed, plan.confirm)
            plan = decide(wrapper, observed, self._config, time.time())
        if wrapper.status.deployed and (any(w and w.error for w in watches) or self._observer.is_unwatched(observed)):
            soon = time.time() + _UNWATCHED_INTERVAL
            plan = replace(plan, wake_at=min(soon, plan.wake_at or soon))
        return plan

    async def _execute(self, wrapper: AppWrapper, plan: Plan, notes: _Notes) -> None:
        # A refusal, or someone else's object, has been seen now. The next decision may try again.
        notes.creations = {
            index: outcome
            for index, outcome in notes.creations.items()
            if isinstance(outcome, Deployed) and not outcome.leaving and owns_component(wrapper, outcome)
        }
        if plan.status:
            before, wrapper = wrapper.status, await self._executor.write_status(wrapper, plan.status)
            notes.last_write, notes.verified = time.time(), True
            metrics.count_change(wrapper.namespace, before, plan.status, notes.last_write)
            if before.phase is None and not plan.events:  # Being queued is not worth an Event beside Kueue's own.
                quota = plan.status.conditions[ConditionType.QUOTA_RESERVED]
                log_event(wrapper, Event(quota.reason, quota.message))
        for event in plan.events:
            self._events.send(wrapper, event)
        await self._executor.delete(wrapper, [each for each in plan.actions if isinstance(each, Delete)])
        for action in plan.actions:
            if isinstance(action, SetFinalizers):
                await self._executor.set_finalizers(wrapper, action)
            elif isinstance(action, SuspendSelf):
                await self._executor.suspend_wrapper(wrapper)
            elif isinstance(action, DeleteSelf):
                await self._executor.delete_wrapper(wrapper)
            elif isinstance(action, Create):
                outcome = notes.creations[action.component] = await self._executor.create(wrapper, action)
                if isinstance(outcome, Refusal) or outcome.leaving or not owns_component(wrapper, outcome):
                    break
