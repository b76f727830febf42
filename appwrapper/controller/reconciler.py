"""One turn for one AppWrapper: observe, decide, execute."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from appwrapper.api.events import Event
from appwrapper.api.resource import AppWrapper
from appwrapper.api.status import ConditionType, Phase
from appwrapper.config.settings import Config
from appwrapper.controller import metrics
from appwrapper.controller.cache import Cache
from appwrapper.controller.executor import Executor
from appwrapper.controller.observer import Observer
from appwrapper.formats.objects import Key
from appwrapper.kube.events import EventSender, log_event
from appwrapper.kueue.loop.built_in import BuiltIn
from appwrapper.kueue.loop.workloads import Workloads
from appwrapper.kueue.rules.protocol import decide_workload
from appwrapper.kueue.rules.statuses import evicted
from appwrapper.lifecycle.facts.records import Deployed
from appwrapper.lifecycle.machine import decide
from appwrapper.lifecycle.ownership import owns_component
from appwrapper.lifecycle.plan import (
    Create,
    CreateWorkload,
    Delete,
    DeleteSelf,
    EvictWorkload,
    Live,
    Observed,
    PatchWorkload,
    Plan,
    Refusal,
    SetFinalizers,
    StartSelf,
    SuspendSelf,
    WorkloadAction,
)

_STEPS_PER_TURN = 8
# The only polling: for an AppWrapper with a component that no watch covers.
_UNWATCHED_INTERVAL = 10
# A decision costs time in proportion to the pods, and they cause events in proportion too. With a pause in the same
# proportion between turns, the total stays linear.
_PAUSE_PER_POD = 50e-6
_UNGUARDED = Create | Delete | WorkloadAction

_Rules = Callable[[AppWrapper, Observed, Config, float], Plan]


@dataclass(slots=True)
class _Notes:
    """What this process knows beyond the objects. Losing it costs requests, not correctness."""

    uid: str
    creations: dict[int, Deployed | Refusal] = field(default_factory=dict)
    workload_refusal: str = ""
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
        workloads: Workloads,
        built_in: BuiltIn,
        events: EventSender,
        is_leader: Callable[[], bool],
    ) -> None:
        self._config = config
        self._cache = cache
        self._observer = observer
        self._executor = executor
        self._workloads = workloads
        self._built_in = built_in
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
            self._cache.drop_tombstones(key, attempt_over=wrapper is None or not wrapper.status.deployed)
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
            if plan is None:
                continue
            notes.doubtful = True
            # A write to the AppWrapper fails if that is stale, but one to anything else would go through.
            if not notes.verified and not plan.status and any(isinstance(a, _UNGUARDED) for a in plan.actions):
                continue
            await self._execute(wrapper, plan, notes)
            notes.doubtful = False
            if not plan.writes:
                return plan.wake_at
        return time.time() + 0.1  # Let the others have their turn.

    def _notes_for(self, wrapper: AppWrapper) -> _Notes:
        notes = self._notes.get(wrapper.key)
        if notes is None or notes.uid != wrapper.uid:
            notes = self._notes[wrapper.key] = _Notes(wrapper.uid)
        if wrapper.status.phase is not Phase.RESUMING:
            notes.creations.clear()
        return notes

    async def _decide(self, wrapper: AppWrapper, notes: _Notes) -> Plan | None:
        """None if it has just turned out that the Workloads are not ours after all."""
        own_workloads = bool(self._config.own_workloads) and not self._built_in.was_on(wrapper.namespace)
        watches = await self._observer.watches_for(wrapper) if wrapper.status.deployed else []
        if any(watch and not watch.synced and not watch.error for watch in watches):
            return Plan()  # The end of its first list wakes us.
        observed = replace(
            self._observer.cached(wrapper),
            creations=notes.creations,
            last_write=notes.last_write,
            own_workloads=own_workloads,
            workload_refusal=notes.workload_refusal,
        )
        if any(watch is None or not watch.synced for watch in watches):
            observed = await self._observer.confirm(wrapper, observed, Live.OBJECTS)
        plan, observed = await self._confirmed(decide, wrapper, observed)
        wake_at = [plan.wake_at]
        is_kueues_business = any(isinstance(each, EvictWorkload) for each in plan.actions)
        if own_workloads and not plan.writes:
            plan, observed = await self._confirmed(decide_workload, wrapper, observed)
            is_kueues_business = plan.writes
        if is_kueues_business and await self._built_in.is_on(wrapper.namespace):
            return None
        if wrapper.status.deployed and (any(w and w.error for w in watches) or self._observer.is_unwatched(observed)):
            wake_at.append(time.time() + _UNWATCHED_INTERVAL)
        return replace(plan, wake_at=min(filter(None, [*wake_at, plan.wake_at]), default=None))

    async def _confirmed(self, rules: _Rules, wrapper: AppWrapper, observed: Observed) -> tuple[Plan, Observed]:
        while (plan := rules(wrapper, observed, self._config, time.time())).confirm:
            observed = await self._observer.confirm(wrapper, observed, plan.confirm)
        return plan, observed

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
        notes.workload_refusal = ""
        for action in plan.actions:  # Before the deletions, which change the Workload's version.
            if isinstance(action, WorkloadAction):
                await self._change_workload(wrapper, action, notes)
        await self._executor.delete(wrapper, [each for each in plan.actions if isinstance(each, Delete)])
        for action in plan.actions:
            if isinstance(action, SetFinalizers):
                await self._executor.set_finalizers(wrapper, action)
            elif isinstance(action, SuspendSelf):
                await self._executor.suspend_wrapper(wrapper)
            elif isinstance(action, StartSelf):
                await self._executor.start_wrapper(wrapper, action)
            elif isinstance(action, DeleteSelf):
                await self._executor.delete_wrapper(wrapper)
            elif isinstance(action, Create):
                outcome = notes.creations[action.component] = await self._executor.create(wrapper, action)
                if isinstance(outcome, Refusal) or outcome.leaving or not owns_component(wrapper, outcome):
                    break

    async def _change_workload(self, wrapper: AppWrapper, action: WorkloadAction, notes: _Notes) -> None:
        if isinstance(action, CreateWorkload):
            notes.workload_refusal = await self._workloads.create(wrapper.namespace, action.body)
        elif isinstance(action, PatchWorkload):
            await self._workloads.patch(action.workload, action.patch)
        elif isinstance(action, EvictWorkload):
            await self._workloads.patch(action.workload, {"status": evicted(action.workload.raw, time.time())})
        else:
            await self._workloads.release(action.workload)
