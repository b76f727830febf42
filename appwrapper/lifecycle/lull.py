"""While a job waits for many pods, one more pod that starts as it should changes nothing but a count.

A decision reads every pod, so one for each such event would make a wide job cost quadratic time. Pods also tend to
become ready together, so a count written after the first of them would soon be wrong.
"""

from typing import NamedTuple

from appwrapper.api.conditions import Reason
from appwrapper.lifecycle.facts.records import Pod

_SHORTEST = 1  # Long enough for most pods that start together, and short enough for someone who watches.
_LENGTH_PER_POD = 0.001  # Then the decisions cost a fixed share of a core, however wide the job is.


class Lull(NamedTuple):
    """A Lull lets the events of pods that start well wait for one later decision."""

    lacking: int  # So many more pods have to run before the job can be ready.
    patience: float  # So many seconds may pass between a pod's event and the decision.

    def after(self, pod: Pod) -> "Lull | None":
        """Returns what is left of the lull after a pod's event, or None if that event needs a decision now."""
        if not _starts_well(pod):
            return None
        # A pod may be counted twice. That only ends the lull early, and the decision then counts again.
        lacking = self.lacking - 1 if pod.ready or pod.phase == "Running" else self.lacking
        return Lull(lacking, self.patience) if lacking > 0 else None


def lull_for(ready: int, expected: int) -> Lull:
    """Returns the lull of a job that is starting, and has so many of its pods ready."""
    return Lull(expected - ready, max(_SHORTEST, _LENGTH_PER_POD * expected))


def _starts_well(pod: Pod) -> bool:
    """Says whether the pod is on its way to being ready, or has got there, with nothing else to tell."""
    if pod.leaving or pod.finished or pod.is_gated:
        return False
    if pod.obstacle and pod.obstacle.reason is not Reason.PODS_NOT_READY:
        return False
    return not (pod.exits or pod.failure or pod.disruption or pod.lingering or pod.ended_at)
