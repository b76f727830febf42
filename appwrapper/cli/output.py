"""Printing: results on standard output, all else on standard error, and colour only on a terminal."""

import json
import os
from collections.abc import Iterable, Sequence
from enum import StrEnum

import typer

from appwrapper.formats.problems import Findings

_COLOURS = {"error": "red", "lost": "magenta", "warning": "yellow", "note": "cyan"}


class Format(StrEnum):
    JSON = "json"
    YAML = "yaml"


def styled(text: str, colour: str | None = None) -> str:
    """`typer.echo` takes it off again where the stream is no terminal."""
    is_plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return text if is_plain else typer.style(text, fg=colour, bold=True)


def say(level: str, *remarks: object) -> None:
    for remark in remarks:
        typer.echo(f"{styled(f'{level}:', _COLOURS[level])} {remark}", err=True)


def say_findings(findings: Findings) -> None:
    say("warning", *findings.warnings)
    say("error", *findings.problems)


def print_documents(documents: Sequence[object], form: Format) -> None:
    """As UTF-8, whatever the locale."""
    from appwrapper.formats.dumping import to_yaml

    whole = documents[0] if len(documents) == 1 else {"apiVersion": "v1", "kind": "List", "items": documents}
    typer.echo((to_yaml(documents) if form is Format.YAML else json.dumps(whole, indent=2) + "\n").encode(), nl=False)


def print_table(rows: Iterable[Sequence[str]]) -> None:
    table = list(rows)
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        typer.echo("   ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
