"""These records hold what the runs found, and give it its form in JSON."""

import os
import platform
import statistics
from dataclasses import asdict, dataclass, field

import psutil

from appwrapper.formats.trees import Json
from appwrapper.tools.bench.figures import Figure, Figures
from appwrapper.tools.bench.load import Load
from appwrapper.tools.bench.timeline import Sample

OURS = "ours"


@dataclass(frozen=True)
class Run:
    """A Run is what was measured when one controller played one scenario once."""

    figures: Figures
    cpu_seconds: dict[str, float]  # By process. Empty on someone else's cluster.
    samples: list[Sample]  # Timed from the first submission.


@dataclass(frozen=True)
class Result:
    """A Result holds every controller's runs of one scenario."""

    scenario: str
    load: Load
    nodes: int | None  # None on someone else's cluster.
    runs: dict[str, list[Run]] = field(default_factory=dict)  # By controller, ours first.
    failures: dict[str, str] = field(default_factory=dict)  # By peer, why it has no runs.

    def medians(self, controller: str) -> Figures:
        """Returns the median of each figure over a controller's runs."""
        runs = self.runs[controller]
        found = {figure: [run.figures[figure] for run in runs if figure in run.figures] for figure in Figure}
        return {figure: statistics.median(values) for figure, values in found.items() if values}

    def cpu_seconds(self, controller: str) -> dict[str, float]:
        """Returns the median CPU time of each process over a controller's runs."""
        runs = self.runs[controller]
        return {name: statistics.median(run.cpu_seconds.get(name, 0) for run in runs) for name in runs[0].cpu_seconds}

    def advantages(self, peer: str) -> Figures:
        """Returns how many times better our median is than the peer's, for each figure that has such a ratio."""
        ours = self.medians(OURS)
        theirs = self.medians(peer)
        ratios = {figure: figure.advantage(ours[figure], theirs[figure]) for figure in ours if figure in theirs}
        return {figure: ratio for figure, ratio in ratios.items() if ratio is not None}


def machine() -> Json:
    """Returns a description of the machine that the benchmark runs on."""
    return {
        "cores": len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count(),
        "memory_gibibytes": round(psutil.virtual_memory().total / 2**30),
        "system": f"{platform.system()} {platform.machine()}",
        "python": platform.python_version(),
    }


def to_json(results: list[Result]) -> Json:
    """Returns the results in their public JSON form, with a description of the machine."""

    def keyed(figures: Figures) -> Json:
        return {figure.key: round(value, 4) for figure, value in figures.items()}

    def run_json(run: Run) -> Json:
        return {
            "figures": keyed(run.figures),
            "cpu_seconds": {name: round(seconds, 2) for name, seconds in run.cpu_seconds.items()},
            "phases": [{"seconds": round(each.at, 2), "appwrappers": each.phases} for each in run.samples],
        }

    def controller_json(result: Result, name: str) -> Json:
        entry: Json = {"medians": keyed(result.medians(name))}
        if name != OURS:
            entry["our_advantage"] = keyed(result.advantages(name))
        entry["runs"] = [run_json(run) for run in result.runs[name]]
        return entry

    scenarios = [
        {
            "name": result.scenario,
            **asdict(result.load),
            "nodes": result.nodes,
            "controllers": {name: controller_json(result, name) for name in result.runs},
            "failures": result.failures,
        }
        for result in results
    ]
    return {"machine": machine(), "scenarios": scenarios}
