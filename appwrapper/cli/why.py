"""This module is the command `appwrapper why`."""

import shutil
import sys
import textwrap
from typing import TYPE_CHECKING, Annotated

import typer

from appwrapper.cli.cluster import complete_name, plain_name, target_of
from appwrapper.cli.errors import reported
from appwrapper.cli.options import Context, Impersonate, ImpersonateGroups, Kubeconfig, Namespace, Output
from appwrapper.cli.output import print_documents, print_table, say, styled
from appwrapper.formats.text import printable
from appwrapper.formats.trees import Json

if TYPE_CHECKING:
    from appwrapper.tools.diagnosis.evidence import Evidence

_COLOURS = {"Running": "green", "Succeeded": "green", "Failed": "red"}
_INDENT = 12


def why(
    ctx: typer.Context,
    name: Annotated[
        str | None,
        typer.Argument(callback=plain_name, autocompletion=complete_name, help="Without one: a line for each job."),
    ] = None,
    namespace: Namespace = "",
    everywhere: Annotated[bool, typer.Option("--all-namespaces", "-A", help="Look in every namespace.")] = False,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
    impersonate: Impersonate = None,
    impersonate_groups: ImpersonateGroups = None,
    output: Output = None,
) -> None:
    """Say why a job is not running, and what to do next."""
    import asyncio

    from appwrapper.client.cluster import connect
    from appwrapper.tools.diagnosis.gather import Gatherer

    if name and everywhere:
        raise typer.BadParameter("a name belongs to one namespace; use -n, or leave the name out", param_hint="-A")

    async def gather() -> list["Evidence"]:
        async with connect(target_of(ctx)) as cluster:
            gatherer = Gatherer(cluster.client)
            if name:
                return [await gatherer.in_depth(await cluster.get_appwrapper(name))]
            wrappers = await cluster.list_appwrappers(all_namespaces=everywhere)
            if not wrappers:
                scope = "" if everywhere else f" in namespace {cluster.namespace}"
                say("note", f"there is no AppWrapper{scope}")
            return await gatherer.in_brief(wrappers, None if everywhere else cluster.namespace)

    with reported():
        answers = list(map(_answer, asyncio.run(gather())))
    if output:
        print_documents(answers if name else [{"items": answers}], output)
    elif name:
        _print_screen(answers[0])
    elif answers:
        _print_table(answers, with_namespace=everywhere)


def _answer(evidence: "Evidence") -> Json:
    """Returns the diagnosis of one job, in the form that `-o` prints."""
    from appwrapper.tools.diagnosis.explain import explain

    found = explain(evidence)
    wrapper = evidence.wrapper
    return {
        "namespace": wrapper.namespace,
        "name": wrapper.name,
        "phase": str(wrapper.status.phase or ""),
        "reason": str(found.reason),
        "summary": found.summary,
        "details": found.details,
        "next": found.advice,
        "unreadable": [f"{source}: {cause}" for source, cause in evidence.unreadable.items()],
    }


def _print_table(answers: list[Json], *, with_namespace: bool) -> None:
    """Prints a line for each job, and then one warning for each thing that could not be read."""
    columns = ["name", "phase", "reason", "summary"]
    if with_namespace:
        columns.insert(0, "namespace")
    rows = [[printable(answer[column], 150) for column in columns] for answer in answers]
    print_table([[column.upper() for column in columns], *rows])
    for what in dict.fromkeys(what for answer in answers for what in answer["unreadable"]):
        say("warning", f"could not read {what}")


def _print_screen(answer: Json) -> None:
    """Prints the whole diagnosis of one job."""
    phase = styled(answer["phase"] or "new", _COLOURS.get(answer["phase"], "yellow"))
    typer.echo(f"AppWrapper {answer['namespace']}/{answer['name']} is {phase} ({printable(answer['reason'])})")
    typer.echo(f"{printable(answer['summary'], 1000)}\n")
    width = max(60, shutil.get_terminal_size().columns) - _INDENT
    for heading, lines in {**answer["details"], "Next": answer["next"], "Not read": answer["unreadable"]}.items():
        for index, line in enumerate(map(printable, lines)):
            if sys.stdout.isatty() and "kubectl " not in line:  # A command stays in one piece, to be copied.
                line = f"\n{' ' * _INDENT}".join(
                    textwrap.wrap(line, width, subsequent_indent="  ", break_on_hyphens=False)
                )
            margin = styled(f"{heading}:".ljust(_INDENT)) if index == 0 else " " * _INDENT
            typer.echo(margin + line)
