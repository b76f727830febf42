"""This module presents the scenarios' results to people."""

from collections.abc import Iterator

from appwrapper.formats.text import counted
from appwrapper.tools.bench import chart
from appwrapper.tools.bench.results import OURS, Result


def title(result: Result) -> str:
    """Returns a heading that names the scenario, its load and its nodes."""
    load = result.load
    where = "" if result.nodes is None else f" on {counted(result.nodes, 'node')}"
    pods = counted(load.pods_per_appwrapper, "GPU pod" if load.gpus_per_pod else "pod")
    return f"{result.scenario}: {counted(load.appwrappers, 'AppWrapper')} of {pods}{where}"


def as_text(result: Result) -> Iterator[str]:
    """Yields the lines of one scenario's report: a table with a column for each controller, and then their charts."""
    runs = len(result.runs[OURS])
    yield f"{title(result)}, medians of {runs} runs" if runs > 1 else title(result)
    yield from _table(result)
    if len(result.runs) > 1:
        yield "  In brackets: how many times better ours is."
    which_run = ", last run" if runs > 1 else ""
    for name, runs_of_one in result.runs.items():
        yield ""
        yield f"  AppWrappers by phase, {name}{which_run}"
        yield from (f"  {line}" for line in chart.as_text(runs_of_one[-1].samples))


def _table(result: Result) -> Iterator[str]:
    rows = [["", *result.runs]]
    medians = {name: result.medians(name) for name in result.runs}
    ratios = {name: result.advantages(name) if name != OURS else {} for name in result.runs}
    for figure in medians[OURS]:
        rows.append([figure.value, *(_cell(medians[name].get(figure), ratios[name].get(figure)) for name in medians)])
    spent = [result.cpu_seconds(name) for name in result.runs]
    for process in sorted(spent[0], key=lambda name: -spent[0][name]):
        rows.append([f"CPU in the whole scenario, s: {process}", *(_cell(each.get(process)) for each in spent)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield ("  " + "   ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True))).rstrip()


def as_svg(results: list[Result]) -> str:
    """Returns an SVG image with a chart of each controller's last run of each scenario."""
    return chart.as_svg(
        {f"{title(result)}, {name}": runs[-1].samples for result in results for name, runs in result.runs.items()}
    )


def _cell(value: float | None, ratio: float | None = None) -> str:
    if value is None:
        return "-"
    if ratio is None:
        return _number(value)
    return f"{_number(value)} ({_number(ratio)}x)"


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
