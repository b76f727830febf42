"""This module is the command `appwrapper completion`."""

from enum import StrEnum
from typing import Annotated

import typer

VARIABLE = "_APPWRAPPER_COMPLETE"  # A shell asks for completions through this variable.


class Shell(StrEnum):
    """A Shell is one for which there is a completion script."""

    BASH = "bash"
    ZSH = "zsh"
    FISH = "fish"
    POWERSHELL = "powershell"


def completion(shell: Annotated[Shell, typer.Argument(help="The shell that will read it.")]) -> None:
    """Print a completion script for a shell.

    To use it: source <(appwrapper completion bash)
    """
    from typer.completion import get_completion_script  # type: ignore[attr-defined]

    typer.echo(get_completion_script(prog_name="appwrapper", complete_var=VARIABLE, shell=shell.value))
