"""Turning expected errors into a message and an exit code."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from appwrapper.api.problems import InvalidError, SetupError


@contextmanager
def reported() -> Iterator[None]:
    try:
        yield
    except InvalidError as error:
        lines = list(map(str, error.problems))
    except SetupError as error:
        lines = [str(error)]
    except ModuleNotFoundError as error:
        lines = [f"{error}; the sandbox needs the extra: pip install 'appwrapper-controller[sandbox]'"]
    else:
        return
    for line in lines:
        typer.echo(f"error: {line}", err=True)
    raise typer.Exit(1)
