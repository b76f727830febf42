"""`appwrapper wait`"""

import time
from enum import StrEnum
from typing import Annotated

import typer

from appwrapper.api.status import Status
from appwrapper.cli.cluster import complete_name, connected, plain_name
from appwrapper.cli.errors import reported
from appwrapper.cli.options import Context, Kubeconfig, Namespace, Output
from appwrapper.cli.output import print_documents, say
from appwrapper.formats.durations import format_time, parse_duration
from appwrapper.formats.text import printable


class Goal(StrEnum):
    SUCCEEDED = "succeeded"
    READY = "ready"
    ADMITTED = "admitted"


def wait(
    name: Annotated[str, typer.Argument(callback=plain_name, autocompletion=complete_name, help="The AppWrapper.")],
    goal: Annotated[Goal, typer.Option("--for", case_sensitive=False, help="What to wait for.")] = Goal.SUCCEEDED,
    timeout: Annotated[
        str | None, typer.Option(metavar="DURATION", help="Such as 90s or 2h; 0 looks once. Default: no limit.")
    ] = None,
    namespace: Namespace = "",
    kubeconfig: Kubeconfig = None,
    context: Context = None,
    output: Output = None,
) -> None:
    """Follow a job's phases, and exit by its outcome.

    Exit codes: 0 reached, 1 error, 2 usage, 3 failed, 4 deleted, 5 timed out.
    """
    import asyncio

    from appwrapper.tools.diagnosis.follow import Ending, Follower, Listener, Outcome

    try:
        seconds = None if timeout is None else parse_duration(timeout)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--timeout") from error
    shown: list[tuple[object, str]] = []

    def show(status: Status) -> None:
        if status.phase and shown[-1:] != [state := (status.phase, status.reason)]:
            shown.append(state)
            detail = f" ({printable(status.reason)})" * (status.reason not in ("", status.phase))
            typer.echo(f"{format_time(time.time())} {status.phase}{detail}", err=output is not None)

    async def follow() -> Ending:
        async with connected(kubeconfig, context, namespace) as cluster:
            listener = Listener(show, lambda words: say("warning", words))
            follower = Follower(cluster.connection, cluster.client, await cluster.wrapper(name), goal, listener)
            ending = await follower.run(None if seconds is None or seconds < 0 else seconds)
            if output:
                print_documents([follower.latest], output)
            return ending

    with reported():
        ending = asyncio.run(follow())
    if ending.outcome is not Outcome.REACHED:
        say("error", f"AppWrapper {name} {printable(ending.message, 1000)}")
        if ending.outcome is not Outcome.DELETED:
            say("note", f"for more: appwrapper why {name}" + f" -n {namespace}" * bool(namespace))
    raise typer.Exit(ending.outcome.value)
