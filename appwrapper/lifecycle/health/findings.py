"""The record of one thing that is wrong with an attempt."""

from dataclasses import dataclass

from appwrapper.api.conditions import DISRUPTIONS, Reason
from appwrapper.lifecycle.facts.records import Pod


@dataclass(frozen=True, slots=True)
class Trouble:
    """Trouble is one thing that is wrong with an attempt."""

    reason: Reason
    message: str
    pod: Pod | None = None
    may_heal: bool = False  # It gets the failure grace period.
    retryable: bool = True

    @property
    def is_disruption(self) -> bool:
        """Says whether the cluster is at fault, so that no retry is spent."""
        return self.reason in DISRUPTIONS
