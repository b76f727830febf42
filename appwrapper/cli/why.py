"""`appwrapper why`"""

import shutil
import sys
import textwrap
from typing import TYPE_CHECKING, Annotated

import typer

from appwrapper.cli.cluster import complete_name, connected, plain_name
from appwrapper.cli.errors import reported
from appwrapper.cli.options import Context, Kubeconfig, Namespace, Output
from appwrapper.cli.output import print_documents, print_table, say, styled
from appwrapper.formats.text import printable
from appwrapper.formats.trees import Json

if TYPE_CHECKING:
    from appwrapper.tools.diagnosis.evidence import Evidence

_COLOURS = {"Running": "green", "Succeeded": "green", "Failed": "red"}
_INDENT = 12


def why(
    name: Annotated[
        str | None,
        typer.Argument(callback=plain_name, autocompletion=complete_name, help="Without one: a line for each job."),
    ] = None,
    namespace: Namespace = "",
    everywhere: Annotated[bool, typer.Option("--all-namespaces", "-A", help="Look in every namespace.")] = False,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
    output: Output = None,
) -> None:
    """Say why a job is not running, and what to do next."""
    import asyncio

    from appwrapper.tools.diagnosis.gather import Gatherer

    if name and everywhere:
        raise typer.BadParameter("a name belongs to one namespace; use -n, or leave the name out", param_hint="-A")

    async def gather() -> list["Evidence"]:
        async with connected(kubeconfig, context, namespace) as cluster:
            gatherer = Gatherer(cluster.client)
            if name:
                return [await gatherer.in_depth(await cluster.wrapper(name))]
            wrappers = await cluster.wrappers(everywhere=everywhere)
            if not wrappers:
                say("note", "there is no AppWrapper" + f" in namespace {cluster.namespace}" * (not everywhere))
            return await gatherer.in_brief(wrappers, None if everywhere else cluster.namespace)

    with reported():
        answers = list(map(_answer, asyncio.run(gather())))
    if output:
        print_documents(answers if name else [{"items": answers}], output)
    elif name:
        _print_screen(answers[0])
    elif answers:
        columns = ["namespace"] * everywhere + ["name", "phase", "reason", "summary"]
        print_table(
            [[each.upper() for each in columns], *([printable(it[each], 150) for each in columns] for it in answers)]
        )
        say("warning", *{f"could not read {what}": None for each in answers for what in each["unreadable"]})


def _answer(evidence: "Evidence") -> Json:
    from appwrapper.tools.diagnosis.explain import explain

    found, wrapper = explain(evidence), evidence.wrapper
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


def _print_screen(answer: Json) -> None:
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
            typer.echo(f"{' ' * _INDENT if index else styled(f'{heading}:'.ljust(_INDENT))}{line}")
