"""The condition Active, of a NodeSupply and of the AdmissionChecks that point to it."""

from typing import NamedTuple

from appwrapper.formats.durations import format_time
from appwrapper.formats.objects import conditions_of
from appwrapper.formats.text import printable
from appwrapper.formats.trees import Json, number_at, text_at


class Activity(NamedTuple):
    holds: bool
    reason: str
    message: str

    @classmethod
    def of(cls, raw: Json) -> "Activity | None":
        found = conditions_of(raw).get("Active")
        return cls(found["status"] == "True", found["reason"], text_at(found, "message")) if found else None


ACTIVE = Activity(True, "Active", "Nodes can be ordered")


def inactive(reason: str, message: str) -> Activity:
    return Activity(False, reason, printable(message, 2000))


def with_activity(raw: Json, activity: Activity, now: float) -> list[Json] | None:
    """Its conditions with that one, or None if it has it already."""
    conditions = conditions_of(raw)
    old = conditions.get("Active", {})
    new = {
        "type": "Active",
        "status": str(activity.holds),
        "reason": activity.reason,
        "message": activity.message,
        "lastTransitionTime": old["lastTransitionTime"]
        if old.get("status") == str(activity.holds)
        else format_time(now),
        "observedGeneration": number_at(raw, "metadata", "generation"),
    }
    return None if new == old else list({**conditions, "Active": new}.values())
