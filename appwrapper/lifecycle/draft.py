"""A plan while it is being written."""

from dataclasses import replace

from appwrapper.api.events import Event
from appwrapper.api.policy import NEVER, policy_for
from appwrapper.api.resource import AppWrapper
from appwrapper.api.status import (
    OBSTACLES,
    ComponentStatus,
    Condition,
    Conditions,
    ConditionType,
    Phase,
    Reason,
    Status,
)
from appwrapper.config.settings import Config
from appwrapper.formats.durations import deadline
from appwrapper.formats.text import printable
from appwrapper.lifecycle.facts.causes import by_pod, with_eviction
from appwrapper.lifecycle.ownership import owned_by
from appwrapper.lifecycle.plan import Action, Live, Observed, Plan


class Draft:
    """The facts of one decision, and the plan so far. It lives for one call of `decide`."""

    def __init__(self, wrapper: AppWrapper, observed: Observed, config: Config, now: float) -> None:
        self.wrapper = wrapper
        self.observed = observed
        self.config = config
        self.now = now
        self.policy = policy_for(wrapper.settings, config.policy)
        self.pod_warnings = by_pod(observed.pod_warnings)
        if self.pod_warnings:
            pods = [with_eviction(pod, self.pod_warnings.get(pod.uid, ())) for pod in observed.pods]
            observed = replace(observed, pods=pods)
        self.owned = owned_by(wrapper, observed)
        self.status = wrapper.status
        self.actions: list[Action] = []
        self._events: list[Event] = []
        self._wake_at: float | None = None
        self._unconfirmed = Live.NOTHING

    @property
    def conditions(self) -> Conditions:
        return self.status.conditions

    def confirmed(self, what: Live) -> bool:
        """Guards what cannot be undone. If not confirmed, the plan becomes a request for a live read."""
        self._unconfirmed |= what & ~self.observed.live
        return not self._unconfirmed

    def wake_at(self, moment: float) -> None:
        self._wake_at = moment if self._wake_at is None else min(self._wake_at, moment)

    def is_over(self, since: float, period: float) -> bool:
        """Whether a period has passed. If not, the plan wakes when it has."""
        end = deadline(since, period)
        if self.now < end < NEVER:
            self.wake_at(end)
        return self.now >= end

    def report(self, reason: str, message: str, *, warning: bool = False) -> None:
        self._events.append(Event(reason, printable(message, 1000), warning))

    def enter(self, phase: Phase, message: str, *, warning: bool = False) -> None:
        self.status = replace(self.status, phase=phase)
        self.report(phase, message, warning=warning)

    def set(self, type_: ConditionType, holds: bool, reason: str, message: str, *, anew: bool = False) -> None:
        """`anew` restarts the condition's clock although its status stays the same."""
        conditions = Conditions(self.conditions)
        conditions[type_] = self._condition(None if anew else conditions.get(type_), holds, reason, message)
        self.status = replace(self.status, conditions=conditions)

    def unset(self, type_: ConditionType) -> None:
        self.status = replace(self.status, conditions=self.conditions.without(type_))

    def set_component(self, index: int, component: ComponentStatus) -> None:
        components = self.status.components
        self.status = replace(self.status, components=(*components[:index], component, *components[index + 1 :]))

    def count_pods(self, ready: int, expected: int | None = None) -> None:
        if expected is None:
            expected = sum(each.pod_count for each in self.status.components)
        self.status = replace(self.status, ready_pods=f"{ready}/{expected}")

    def mark(
        self, index: int, type_: ConditionType, holds: bool, reason: str, message: str = "", *, at: float | None = None
    ) -> None:
        """Sets a condition of one component. `at` restarts its clock from that moment."""
        component = self.status.components[index]
        conditions = Conditions(component.conditions)
        condition = self._condition(conditions.get(type_), holds, reason, printable(message, 300))
        conditions[type_] = condition if at is None else replace(condition, since=int(at))
        self.set_component(index, replace(component, conditions=conditions))

    def plan(self) -> Plan:
        if self._unconfirmed:
            return Plan(confirm=self._unconfirmed)
        # `kubectl wait` ignores a condition whose observedGeneration is behind.
        generation = self.wrapper.generation
        current = Conditions((name, replace(each, generation=generation)) for name, each in self.conditions.items())
        status = replace(self.status, conditions=current)
        write = self._must_write(status)
        events = tuple(self._events) if write else ()
        return Plan(Live.NOTHING, status if write else None, events, tuple(self.actions), self._wake_at)

    def _condition(self, old: Condition | None, holds: bool, reason: str, message: str) -> Condition:
        since = old.since if old and old.status == str(holds) else int(self.now)
        return Condition(str(holds), reason, printable(message, 1000), since, self.wrapper.generation)

    def _must_write(self, status: Status) -> bool:
        stored = self.wrapper.status
        if self._events or _substance(status) != _substance(stored):
            return True
        if _wording(status) == _wording(stored):
            return False
        # Only the wording moved, as it does with every pod event. Those are written ever more rarely.
        latest_change = max(each.since for each in status.conditions.values())
        due = self.observed.last_write + min(max(1, (self.observed.last_write - latest_change) / 2), 15)
        if self.now < due:
            self.wake_at(due)
        return self.now >= due


def _substance(status: Status) -> object:
    """What others act on. Leaves out the fields that an older CRD prunes, or we would write them for ever."""
    return (
        status.phase,
        status.retries,
        {type_: (c.status, _gist(c), c.since, c.generation) for type_, c in status.conditions.items()},
        [replace(component, uid="") for component in status.components],
    )


def _gist(condition: Condition) -> str:
    if condition.reason == Reason.CONTAINERS_LEFT_RUNNING:
        return Reason.SUFFICIENT_PODS_READY
    return Reason.WAITING_FOR_PODS if condition.reason in OBSTACLES else condition.reason


def _wording(status: Status) -> object:
    return {type_: (condition.reason, condition.message) for type_, condition in status.conditions.items()}
