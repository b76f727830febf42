"""The real loop keeps the invariants through random moves. INVARIANT_SEEDS=1000, or 500-600, runs other seeds."""

import logging
import os
import random

import pytest

from tests.unit.controller.world import MOVES, World

MOVES_PER_SEED = 60
SEEDS_PER_TEST = 25


def seeds():
    first, _, end = os.environ.get("INVARIANT_SEEDS", "100").rpartition("-")
    return range(int(first or 0), int(end))


def moves_for(seed):
    """Returns the moves, each with its own seed. A head start lets the trouble begin in any phase."""
    source = random.Random(f"moves {seed}")
    moves = ["all_goes_well"] * source.randint(0, 8)
    moves += source.choices(list(MOVES), list(MOVES.values()), k=MOVES_PER_SEED)
    return [(move, source.getrandbits(32)) for move in moves]


def run(seed, moves):
    """Returns what went wrong, if anything did, and the world's log."""
    world = World(seed)
    try:
        for move in [*moves, ("come_to_rest", 0)]:
            world.play(*move)
    except Exception as error:
        return error, world.log
    finally:
        world.loop.close()
    return None, world.log


def shrink(seed, moves, error):
    """Leaves out each move without which the same thing still goes wrong."""
    for index in reversed(range(len(moves))):
        fewer = moves[:index] + moves[index + 1 :]
        if repr(run(seed, fewer)[0]) == repr(error):
            moves = fewer
    return moves


@pytest.mark.parametrize("first", seeds()[::SEEDS_PER_TEST])
def test_the_loop_keeps_the_invariants(first, caplog):
    caplog.set_level(logging.ERROR, "appwrapper")
    for seed in range(first, min(first + SEEDS_PER_TEST, seeds().stop)):
        moves = moves_for(seed)
        error, _ = run(seed, moves)
        if error:
            error, log = run(seed, shrink(seed, moves, error))
            error.add_note("\n".join([f"INVARIANT_SEEDS={seed}-{seed + 1}, without the needless moves:", *log]))
            raise error
