"""Measures each contender on a new cluster of its own, and then reports the results."""

import signal
import sys

from appwrapper.formats.problems import SetupError
from appwrapper.tools.sandbox.processes import signals_as_interrupts
from tests.real.__main__ import choose_way, new_cluster, run_module
from tests.real.cluster.layout import SPARE_WORKER_VARIABLE, WORKERS
from tests.real.cluster.ways import WAYS
from tests.real.goodput import results
from tests.real.goodput.chart import draw_chart
from tests.real.goodput.contenders import CONTENDERS
from tests.real.goodput.options import parse_options
from tests.real.goodput.schedule import RANKS
from tests.real.goodput.table import markdown_table


def main(arguments):
    options = parse_options(arguments)
    if not options.report:
        _measure_all(options, arguments)

    runs = results.load_runs(options.json)
    if not runs:
        raise SetupError(f"{options.json} holds no results")
    print(f"\n{markdown_table(runs)}\n\nThe results are in {options.json}")
    if options.chart:
        options.chart.write_text(draw_chart(runs))
        print(f"The timeline is in {options.chart}")


def _measure_all(options, arguments):
    contenders = list(dict.fromkeys(options.contender or CONTENDERS))
    if "go" in contenders and not options.peer:
        print("`go` is skipped: it needs the Go controller's binary, which --peer PATH names.")
        contenders.remove("go")
    if not contenders:
        return
    results.require_schedule(results.load_runs(options.json), options.schedule)
    if len(WORKERS) <= RANKS:
        raise SetupError(f"the job needs a node to move to; use `make goodput`, or set {SPARE_WORKER_VARIABLE}=1")
    way = choose_way(WAYS)
    if way is None:
        raise SetupError("the benchmark needs real nodes")

    for contender in contenders:
        with new_cluster(way):
            if run_module(way, "tests.real.goodput.measure", [contender, *arguments]):
                raise SetupError(f"`{contender}` could not be measured")


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    try:
        with signals_as_interrupts():
            main(sys.argv[1:])
    except SetupError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
