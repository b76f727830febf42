"""Runs the sample's train.py, unchanged, in a rank's container. Every contender uses it.

It paces the steps, keeps a journal for the benchmark, and plays the part of a broken GPU.
"""

import os
import runpy
import threading
import time
from pathlib import Path

STEP_SECONDS = 0.03  # The sample saves every 50 steps, so every 1.5 s.
CATCH_UP_SECONDS = 0.5  # Short stalls of a shared machine are made up for, so that the rate stays steady.

JOURNAL = Path("/checkpoints/journal")
BROKEN_FLAG = Path("/node/broken")
START_MARK = Path("/tmp/started")  # The peers' startup probe looks for a checkpoint that is newer than this.


def record(line):
    with JOURNAL.open("a") as journal:
        journal.write(f"{time.time():.3f} {os.environ['JOB_COMPLETION_INDEX']} {line}\n")


def print_and_record(line):
    print(line)
    record(line)


def exit_if_node_is_broken():
    if BROKEN_FLAG.exists():
        print("RuntimeError: CUDA error: uncorrectable ECC error encountered", flush=True)
        os._exit(1)


def watch_node():
    while True:
        time.sleep(0.1)
        exit_if_node_is_broken()


def pace_steps():
    """Makes every step of an optimizer last STEP_SECONDS, most of it asleep."""
    from torch.optim.optimizer import register_optimizer_step_post_hook

    due = 0.0

    def await_turn(*_):
        nonlocal due
        now = time.monotonic()
        due = max(due + STEP_SECONDS, now - CATCH_UP_SECONDS)
        time.sleep(max(0.0, due - now))

    register_optimizer_step_post_hook(await_turn)


if __name__ == "__main__":
    START_MARK.touch()
    record("launched")
    exit_if_node_is_broken()
    threading.Thread(target=watch_node, daemon=True).start()
    pace_steps()
    runpy.run_path("/scripts/train.py", init_globals={"print": print_and_record}, run_name="__main__")
