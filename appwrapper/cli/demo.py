"""This module is the command `appwrapper demo`."""

import typer

from appwrapper.cli.errors import reported
from appwrapper.cli.sandbox import own_command


def demo() -> None:
    """Show admission, queueing, preemption and retries on a throwaway sandbox."""
    with reported():
        from appwrapper.tools.sandbox.demo import run_demo

        run_demo(own_command(), typer.echo)
