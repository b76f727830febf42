"""This module is the command `appwrapper bench`."""

import json
import os
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from appwrapper.cli.errors import reported
from appwrapper.cli.options import Impersonate, ImpersonateGroups
from appwrapper.formats.problems import SetupError
from appwrapper.formats.text import quoted, suggestion
from appwrapper.kube.impersonation import Impersonation


def _writable(path: Path | None) -> Path | None:
    """Returns the path if it can be written. That is checked first, so that a typo does not cost an hour's results."""
    if path and not os.access(path if path.exists() else path.parent, os.W_OK):
        raise typer.BadParameter(f"cannot write {path}; check that its folder exists and is yours")
    return path


Output = partial(typer.Option, dir_okay=False, callback=_writable)


def bench(
    nodes: Annotated[
        int | None, typer.Option(min=1, max=5000, help="Simulated nodes. Default: enough for the load.")
    ] = None,
    gpus_per_node: Annotated[int, typer.Option(min=0, max=1024, help="If not 0, each pod asks for one GPU.")] = 0,
    pods_per_node: Annotated[int, typer.Option(min=1, max=1000, help="Pods that a node holds.")] = 110,
    appwrappers: Annotated[int | None, typer.Option(min=1, max=10**6, help="Default: the scenario's.")] = None,
    pods_per_appwrapper: Annotated[int | None, typer.Option(min=1, max=10**5, help="Default: the scenario's.")] = None,
    scenario: Annotated[
        str,
        typer.Option(
            metavar="NAMES",
            help="Separated by commas: start, queue, own, react, preempt, backlog, steady, wide, loss, hangs, "
            "neighbour, heavy, bulky; or all.",
        ),
    ] = "start,queue",
    scale: Annotated[float, typer.Option(help="Multiplies each scenario's size. At most 100.")] = 1,
    runs: Annotated[int, typer.Option(min=1, help="Report the medians of so many runs.")] = 1,
    peer: Annotated[
        list[Path] | None,
        typer.Option(exists=True, dir_okay=False, help="A binary of the Go controller to compare with. Repeatable."),
    ] = None,
    kubeconfig: Annotated[
        Path | None, typer.Option(help="Load this existing test cluster, in place of a sandbox.")
    ] = None,
    context: Annotated[str | None, typer.Option(help="The context to use in that kubeconfig.")] = None,
    impersonate: Impersonate = None,
    impersonate_groups: ImpersonateGroups = None,
    json_file: Annotated[Path | None, Output("--json", help="Also write the report here, as JSON.")] = None,
    chart: Annotated[Path | None, Output("--chart", help="Also write the charts here, as SVG.")] = None,
) -> None:
    """Measure the controller under load, on a sandbox with simulated nodes."""
    if kubeconfig and (peer or nodes):
        raise typer.BadParameter(
            "it needs a sandbox; drop it or --kubeconfig", param_hint="--peer" if peer else "--nodes"
        )
    if context and not kubeconfig:
        raise typer.BadParameter("name its file with --kubeconfig", param_hint="--context")
    if (impersonate or impersonate_groups) and not kubeconfig:
        raise typer.BadParameter("it needs an existing cluster; name one with --kubeconfig", param_hint="--as")
    for program in peer or ():
        if not os.access(program, os.X_OK):
            raise typer.BadParameter(
                f"{program} is not executable; name the Go controller's binary", param_hint="--peer"
            )
    if json_file and chart and json_file.resolve() == chart.resolve():
        raise typer.BadParameter("it would replace the JSON report; name another file", param_hint="--chart")
    if not 0 < scale <= 100:
        raise typer.BadParameter("must be above 0 and at most 100", param_hint="--scale")
    with reported():
        from appwrapper.tools.bench import report, results
        from appwrapper.tools.bench.runner import Bench
        from appwrapper.tools.bench.scenarios import SCENARIOS
        from appwrapper.tools.bench.sizing import Sizing

        if scenario == "all":
            chosen = [name for name, each in SCENARIOS.items() if not (kubeconfig and each.needs_sandbox)]
        else:
            chosen = list(dict.fromkeys(name.strip() for name in scenario.split(",")))
        for name in chosen:
            if name not in SCENARIOS:
                fix = suggestion(name, SCENARIOS) or f"; choose from {', '.join(SCENARIOS)}"
                raise typer.BadParameter(f"there is no scenario {quoted(name)}{fix}", param_hint="--scenario")
            if kubeconfig and SCENARIOS[name].needs_sandbox:
                raise typer.BadParameter(f"{name} needs a sandbox; drop it or --kubeconfig", param_hint="--scenario")
        sizing = Sizing(nodes, gpus_per_node, pods_per_node, appwrappers, pods_per_appwrapper, scale)
        impersonation = Impersonation(impersonate or "", tuple(impersonate_groups or ()))
        plan = Bench(sizing, runs, peer or [], kubeconfig, context, impersonation, partial(typer.echo, err=True))
        found = []
        for result in plan.results([SCENARIOS[name] for name in chosen]):
            found.append(result)
            typer.echo("\n".join(["", *report.as_text(result), ""]))
            if json_file:
                json_file.write_text(json.dumps(results.to_json(found), indent=1) + "\n")
            if chart:
                chart.write_text(report.as_svg(found), encoding="utf-8")
        if failed := [f"{name} in {result.scenario}" for result in found for name in result.failures]:
            raise SetupError(f"the report lacks {', '.join(failed)}; the warnings above say why")
