"""This module is the command `appwrapper wait`."""

import time
from enum import StrEnum
from typing import Annotated

import typer

from appwrapper.api.conditions import Phase
from appwrapper.api.status import Status
from appwrapper.cli.cluster import complete_name, plain_name, target_of
from appwrapper.cli.errors import reported
from appwrapper.cli.options import Context, Impersonate, ImpersonateGroups, Kubeconfig, Namespace, Output
from appwrapper.cli.output import print_documents, say
from appwrapper.formats.durations import format_time, parse_duration
from appwrapper.formats.text import printable


class Goal(StrEnum):
    """A Goal is the state that `wait` waits for."""

    SUCCEEDED = "succeeded"
    READY = "ready"
    ADMITTED = "admitted"


def wait(
    ctx: typer.Context,
    name: Annotated[str, typer.Argument(callback=plain_name, autocompletion=complete_name, help="The AppWrapper.")],
    goal: Annotated[Goal, typer.Option("--for", case_sensitive=False, help="What to wait for.")] = Goal.SUCCEEDED,
    timeout: Annotated[
        str | None, typer.Option(metavar="DURATION", help="Such as 90s or 2h; 0 looks once. Default: no limit.")
    ] = None,
    namespace: Namespace = "",
    kubeconfig: Kubeconfig = None,
    context: Context = None,
    impersonate: Impersonate = None,
    impersonate_groups: ImpersonateGroups = None,
    output: Output = None,
) -> None:
    """Follow a job's phases, and exit by its outcome.

    Exit codes: 0 reached, 1 error, 2 usage, 3 failed, 4 deleted, 5 timed out.
    """
    import asyncio

    from appwrapper.client.cluster import connect
    from appwrapper.tools.diagnosis.follow import Ending, Follower, Listener, Outcome

    try:
        seconds = None if timeout is None else parse_duration(timeout)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--timeout") from error
    if seconds is not None and seconds < 0:
        seconds = None
    last_shown: tuple[Phase, str] | None = None

    def show(status: Status) -> None:
        nonlocal last_shown
        if not status.phase or (status.phase, status.reason) == last_shown:
            return
        last_shown = (status.phase, status.reason)
        line = f"{format_time(time.time())} {status.phase}"
        if status.reason not in ("", status.phase):
            line += f" ({printable(status.reason)})"
        typer.echo(line, err=output is not None)

    async def follow() -> Ending:
        async with connect(target_of(ctx)) as cluster:
            listener = Listener(show, lambda words: say("warning", words))
            follower = Follower(cluster, await cluster.get_appwrapper(name), goal, listener)
            ending = await follower.run(seconds)
            if output:
                print_documents([follower.latest], output)
            return ending

    with reported():
        ending = asyncio.run(follow())
    if ending.outcome is not Outcome.REACHED:
        say("error", f"AppWrapper {name} {printable(ending.message, 1000)}")
        if ending.outcome is not Outcome.DELETED:
            namespace_flag = f" -n {namespace}" if namespace else ""
            say("note", f"for more: appwrapper why {name}{namespace_flag}")
    raise typer.Exit(ending.outcome.value)
