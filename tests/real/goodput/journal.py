"""Reading the journal that the ranks keep beside their checkpoint. It outlives their pods, as their logs do not."""

import re
from typing import NamedTuple

_LAUNCH = re.compile(r"([\d.]+) (\d+) launched")
_SAVE = re.compile(r"([\d.]+) 0 saved step (\d+),")


class Launch(NamedTuple):
    time: float
    rank: int


class Checkpoint(NamedTuple):
    time: float
    step: int
    launched: float  # When the process that saved it was launched.


class Journal(NamedTuple):
    launches: list[Launch]
    checkpoints: list[Checkpoint]


def parse_journal(text):
    """Returns the launches and the checkpoints, oldest first. Only rank 0 saves checkpoints."""
    journal = Journal([], [])
    saver_launched = 0.0
    for line in text.splitlines():
        if match := _LAUNCH.match(line):
            launch = Launch(float(match[1]), int(match[2]))
            journal.launches.append(launch)
            if launch.rank == 0:
                saver_launched = launch.time
        elif match := _SAVE.match(line):
            journal.checkpoints.append(Checkpoint(float(match[1]), int(match[2]), saver_launched))
    return journal
