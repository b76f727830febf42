"""Runs the command line, as `python -m appwrapper`."""

from appwrapper.cli import main

main()
