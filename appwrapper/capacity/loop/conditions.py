"""This module reads and writes the condition Active, of a NodeSupply and of the AdmissionChecks that point to it."""

from typing import NamedTuple, Self

from appwrapper.formats.durations import format_time
from appwrapper.formats.objects import conditions_of
from appwrapper.formats.text import printable
from appwrapper.formats.trees import Json, number_at, text_at


class ActiveCondition(NamedTuple):
    """An ActiveCondition says whether nodes can be ordered, and why."""

    is_true: bool
    reason: str
    message: str

    @classmethod
    def of(cls, raw: Json) -> Self | None:
        """Returns an object's condition Active, or None if it has none yet."""
        found = conditions_of(raw).get("Active")
        return cls(found["status"] == "True", found["reason"], text_at(found, "message")) if found else None


ACTIVE = ActiveCondition(True, "Active", "Nodes can be ordered")


def inactive(reason: str, message: str) -> ActiveCondition:
    """Returns a condition Active that is false."""
    return ActiveCondition(False, reason, printable(message, 2000))


def updated_conditions(raw: Json, active: ActiveCondition, now: float) -> list[Json] | None:
    """Returns all of an object's conditions with that one among them, or None if nothing changes."""
    conditions = conditions_of(raw)
    old = conditions.get("Active", {})
    status = str(active.is_true)
    new = {
        "type": "Active",
        "status": status,
        "reason": active.reason,
        "message": active.message,
        "lastTransitionTime": old["lastTransitionTime"] if old.get("status") == status else format_time(now),
        "observedGeneration": number_at(raw, "metadata", "generation"),
    }
    return None if new == old else list({**conditions, "Active": new}.values())
