"""Working out the figures from the journal and from the watches. Times are in seconds, all on one clock."""

from collections import Counter
from typing import NamedTuple

STALL_SECONDS = 5  # Training has stopped if it has saved nothing for this long, which is three checkpoints' time.


class Sighting(NamedTuple):
    """A watch has shown that a Job was `created`, `failed` or `deleted`, or that a pod is `gone`."""

    time: float
    what: str


def steps_per_second(journal, start, end):
    """Returns the rate between the first and the last checkpoint of a calm stretch."""
    first, *_, last = _saved_between(journal, start, end)
    return (last.step - first.step) / (last.time - first.time)


def is_training(journal, now):
    return bool(_saved_between(journal, now - STALL_SECONDS, now))


def recovery_seconds(journal, start, end):
    """Returns the time from a fault to the first checkpoint of a process launched after it, or None without one.

    The old processes' checkpoints do not count, since a drain lets them run for a moment longer.
    """
    for checkpoint in _saved_between(journal, start, end):
        if checkpoint.launched > start:
            return round(checkpoint.time - start, 1)
    return None


def restarts(journal, start, end):
    """Returns how often the rank that was launched most often was launched."""
    launches = Counter(each.rank for each in journal.launches if start < each.time <= end)
    return max(launches.values(), default=0)


def progress(journal, start, end):
    """Returns [seconds, steps] for each checkpoint in a slot. Both count from the slot's start."""
    before = max((each.step for each in journal.checkpoints if each.time <= start), default=0)
    return [[round(each.time - start, 1), each.step - before] for each in _saved_between(journal, start, end)]


def controller_seconds(sightings, start, end):
    """Returns the two waits in a restart that are the controller's, or None if it did not replace the Job.

    One lasts from the Job's first failure condition to its deletion. The other lasts from when the last old pod is
    gone until the new Job is created. A controller that is ahead of either sign has not waited.
    """

    def times(what, until=end):
        return [each.time for each in sightings if each.what == what and start < each.time <= until]

    if not times("deleted") or not times("created"):
        return None
    deleted = min(times("deleted"))
    created = min(times("created"))
    failed = min(times("failed", until=deleted), default=deleted)
    cleared = max([deleted, *times("gone", until=created)])
    return {"to_delete": round(deleted - failed, 3), "to_create": round(created - cleared, 3)}


def steps_made(slot):
    """Returns how many steps were saved in a measured slot."""
    return max((steps for _, steps in slot["progress"]), default=0)


def share_of_steps(run):
    """Returns the steps of all slots, as a share of what the calm rate gives in the same time."""
    made = sum(steps_made(slot) for slot in run["slots"])
    seconds = sum(slot["seconds"] for slot in run["slots"])
    return made / (run["steps_per_second"] * seconds)


def _saved_between(journal, start, end):
    return [each for each in journal.checkpoints if start < each.time <= end]
