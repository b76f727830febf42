"""This module is the command `appwrapper logs`."""

from collections import defaultdict
from itertools import cycle
from typing import Annotated

import typer

from appwrapper.cli.cluster import connected
from appwrapper.cli.options import (
    Context,
    Impersonate,
    ImpersonateGroups,
    Kubeconfig,
    Namespace,
    Selector,
)
from appwrapper.cli.output import styled
from appwrapper.cli.selection import Names, check_choice, chosen_jobs

_COLOURS = ("cyan", "green", "yellow", "magenta", "blue", "bright_red")


def logs(
    ctx: typer.Context,
    names: Names = None,
    selector: Selector = "",
    follow: Annotated[bool, typer.Option("--follow", "-f", help="Go on, through retries, until the job ends.")] = False,
    attempt: Annotated[int | None, typer.Option(min=1, metavar="N", help="Show this attempt.")] = None,
    previous: Annotated[
        bool, typer.Option("--previous", "-p", help="Show the latest attempt that ended without success.")
    ] = False,
    component: Annotated[str | None, typer.Option(metavar="[KIND/]NAME", help="Only this component's pods.")] = None,
    rank: Annotated[int | None, typer.Option(min=0, metavar="N", help="Only the pods of this rank.")] = None,
    container: Annotated[str | None, typer.Option("--container", "-c", metavar="NAME", help="Only this one.")] = None,
    tail: Annotated[int | None, typer.Option(min=0, metavar="N", help="Only so many last lines of each log.")] = None,
    prefix: Annotated[bool, typer.Option(help="Begin each line with its pod and container.")] = True,
    namespace: Namespace = "",
    kubeconfig: Kubeconfig = None,
    context: Context = None,
    impersonate: Impersonate = None,
    impersonate_groups: ImpersonateGroups = None,
) -> None:
    """Print the logs of all a job's pods, or what was saved of them."""
    from appwrapper.client.logs.lines import prefix_of, safe_text_of

    check_choice(names, selector)
    if sum([follow, previous, attempt is not None]) > 1:
        raise typer.BadParameter("give only one of them", param_hint="--follow, --previous and --attempt")
    palette = cycle(_COLOURS)
    colours = defaultdict[str, str](lambda: next(palette))
    with connected(ctx) as client:
        lines = client.logs(
            chosen_jobs(client, names, selector),
            follow=follow,
            attempt=attempt,
            previous=previous,
            component=component,
            rank=rank,
            container=container,
            tail=tail,
        )
        for line in lines:
            source = f"{styled(prefix_of(line), colours[line.pod])} " if prefix else ""
            typer.echo(source + safe_text_of(line))
