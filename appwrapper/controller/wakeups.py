"""This module turns changes into turns in the work queue, and leaves out those that could decide nothing new."""

from typing import Protocol

from appwrapper.formats.objects import Key
from appwrapper.lifecycle.facts.records import Pod
from appwrapper.lifecycle.lull import Lull


class Turns(Protocol):
    """Turns is the part of a `WorkQueue` through which turns are asked for."""

    def add(self, key: Key, urgent: bool = False) -> None:
        """Asks for a turn now."""

    def add_after(self, key: Key, delay: float) -> None:
        """Asks for a turn in so many seconds, or earlier."""

    def withdraw(self, key: Key) -> None:
        """Drops the requests that have come during the turn under way."""


class Wakeups:
    """Wakeups knows which AppWrappers are in a lull."""

    def __init__(self, turns: Turns) -> None:
        self._turns = turns
        self._lulls: dict[Key, Lull] = {}

    def wake(self, key: Key, *, urgent: bool) -> None:
        """Asks for a turn now."""
        self._turns.add(key, urgent)

    def put_off(self, pod: Pod) -> bool:
        """Returns whether a lull lets this pod's event wait. If so, it asks for a later turn."""
        lull = self._lulls.pop(pod.wrapper, None)
        rest = lull.after(pod) if lull else None
        if rest:
            self._lulls[pod.wrapper] = rest
            self._turns.add_after(pod.wrapper, rest.patience)
        return rest is not None

    def begin_decision(self, key: Key) -> None:
        """Notes that a decision is about to see every change so far, such as this turn's own writes."""
        self._lulls.pop(key, None)
        self._turns.withdraw(key)

    def begin_lull(self, key: Key, lull: Lull | None) -> None:
        """Notes the lull with which a turn has ended, if it has ended with one."""
        if lull:
            self._lulls[key] = lull
