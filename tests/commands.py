"""Running our commands within the test's process."""

import json

import yaml
from typer.testing import CliRunner

from appwrapper.cli import app


def run(*arguments, stdin=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def run_on(documents, command, *arguments):
    return run(
        command, "-f", "-", *arguments, stdin=yaml.safe_dump_all(json.loads(json.dumps(documents)), sort_keys=False)
    )


def printed(result):
    """The objects, from a command that succeeded."""
    assert result.exit_code == 0, result.stderr
    return list(yaml.safe_load_all(result.stdout))


def lines(result, level):
    return [line.removeprefix(f"{level}: ") for line in result.stderr.splitlines() if line.startswith(f"{level}: ")]
