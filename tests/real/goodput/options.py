"""The benchmark's command line."""

import argparse
import os
from pathlib import Path

from tests.real.cluster.cache import HOME
from tests.real.goodput.contenders import CONTENDERS
from tests.real.goodput.schedule import FAULTS, make_schedule

_DESCRIPTION = """Runs the sample training on real nodes under a seeded schedule of faults, once for each contender,
and reports how soon it went on and how many steps it made. A contender takes about 13 minutes, on a new cluster."""


def parse_options(arguments):
    """Returns the options, with the `schedule` that they describe."""
    parser = argparse.ArgumentParser(prog="make goodput ARGS=...", description=_DESCRIPTION, allow_abbrev=False)
    add = parser.add_argument
    add("--contender", action="append", choices=CONTENDERS, help="measure only this one; repeatable")
    add("--peer", type=_absolute, metavar="PATH", help="the Go controller's binary, without which `go` is skipped")
    add("--seed", type=int, default=1, help="chooses the order of the faults and their victims (default: 1)")
    add("--fault", action="append", choices=FAULTS, help="cause only this fault; repeatable")
    add("--scale", type=float, default=1.0, help="multiplies the length of every slot (default: 1)")
    add("--json", type=_absolute, default=HOME / "goodput.json", metavar="FILE", help="where the results are merged")
    add("--chart", type=_absolute, metavar="FILE.svg", help="also draw the timeline")
    add("--report", action="store_true", help="measure nothing, and report what the JSON file holds")
    options = parser.parse_args(arguments)

    if not 0 < options.scale < float("inf"):
        parser.error("--scale must be a number above 0")
    if options.peer and not (options.peer.is_file() and os.access(options.peer, os.X_OK)):
        parser.error(f"--peer: {options.peer} is not a program")
    options.schedule = make_schedule(options.seed, options.scale, options.fault)
    return options


def _absolute(text):
    return Path(text).absolute()
