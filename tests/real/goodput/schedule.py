"""Which faults strike, in which order, and how long each contender has to recover from them."""

import random
from typing import NamedTuple

RANKS = 2


class Fault(NamedTuple):
    title: str
    seconds: int  # The length of its slot.


# The slots add up to 11 minutes. They are longer where a contender is known to wait longer.
FAULTS = {
    "kill": Fault("A rank is killed", 120),
    "hang": Fault("A rank hangs", 110),
    "drain": Fault("A node is drained", 90),
    "reboot": Fault("A node reboots", 100),
    "dead-node": Fault("A node dies", 150),
    "bad-node": Fault("A node breaks every job", 90),
}


class Slot(NamedTuple):
    """A slot begins when its fault strikes the rank, or the node on which that rank then runs."""

    fault: str
    rank: int
    seconds: float


def make_schedule(seed, scale=1.0, only=()):
    """Returns a slot for each fault. Choosing `only` some faults changes neither their order nor their victims."""
    chance = random.Random(seed)
    order = chance.sample(list(FAULTS), len(FAULTS))
    slots = [Slot(fault, chance.randrange(RANKS), FAULTS[fault].seconds * scale) for fault in order]
    if only:
        return [slot for slot in slots if slot.fault in only]
    return slots
