"""This module turns expected errors into a message and an exit code."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer

from appwrapper.cli import output
from appwrapper.formats.problems import InvalidError, SetupError


def _print(line: str) -> None:
    output.say("error", line)


@contextmanager
def reported(say: Callable[[str], None] = _print) -> Iterator[None]:
    """Says what an expected error in the block was, without a traceback, and exits with code 1."""
    try:
        yield
    except InvalidError as error:
        lines = list(map(str, error.problems))
    except SetupError as error:
        lines = [str(error)]
    except ModuleNotFoundError as error:
        lines = [f"{error}; install this package again with its extra, as in: pip install '.[sandbox]'"]
    else:
        return
    for line in lines:
        say(line)
    raise typer.Exit(1)
