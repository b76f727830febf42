"""This module chooses the Kueue that a sandbox runs: a release, or a program that the user has built."""

import os
import re
import shutil
from dataclasses import replace
from pathlib import Path

from appwrapper.formats.problems import SetupError
from appwrapper.formats.text import quoted
from appwrapper.tools.sandbox import catalog
from appwrapper.tools.sandbox.catalog import GoTool

_PROGRAM_VARIABLE = "APPWRAPPER_SANDBOX_KUEUE"
_VERSION_VARIABLE = f"{_PROGRAM_VARIABLE}_VERSION"
_MANIFESTS_VARIABLE = f"{_PROGRAM_VARIABLE}_MANIFESTS"

_VERSION = re.compile(r"v?(?P<version>(?P<major>[0-9]{1,4})\.(?P<minor>[0-9]{1,4})\.[0-9]{1,4}(-[0-9A-Za-z.-]+)?)")
_OLDEST = (0, 15)  # The sandbox writes Kueue's configuration and queues in v1beta2, which began there.


def choose_kueue(version: str = "", program: str = "", manifests: str = "") -> GoTool:
    """Returns the Kueue that the flags of `sandbox up` name. Where one is empty, its environment variable counts.

    Raises SetupError, naming the flag or the variable, for a value that cannot be used.
    """
    version_from, version = _setting("--kueue-version", version, _VERSION_VARIABLE)
    program_from, program = _setting("--kueue-program", program, _PROGRAM_VARIABLE)
    manifests_from, manifests = _setting("--kueue-manifests", manifests, _MANIFESTS_VARIABLE)
    if manifests and not program:
        raise SetupError(f"{manifests_from} needs the program that they are for; add --kueue-program")
    if manifests and version:
        raise SetupError(f"{version_from} has no effect beside {manifests_from}; remove one")
    return replace(
        catalog.KUEUE,
        version=_version(version_from, version) if version else catalog.KUEUE.version,
        given_program=_program(program_from, program) if program else None,
        given_manifests=_manifests(manifests_from, manifests) if manifests else None,
    )


def _setting(flag: str, value: str, variable: str) -> tuple[str, str]:
    """Returns the name of the flag or the variable that counts, and its value."""
    return (flag, value) if value else (variable, os.environ.get(variable, ""))


def _version(source: str, given: str) -> str:
    match = _VERSION.fullmatch(given)
    if not match:
        raise SetupError(f"{source} is {quoted(given)}; write a whole release, like {catalog.KUEUE.version}")
    if (int(match["major"]), int(match["minor"])) < _OLDEST:
        raise SetupError(f"{source} is {quoted(given)}, which lacks Kueue's v1beta2 API; choose 0.15.0 or later")
    return match["version"]


def _program(source: str, given: str) -> Path:
    found = shutil.which(given)
    if not found:
        raise SetupError(f"{source} is {given!r}, which is not an executable; correct it or remove it")
    return Path(found).absolute()


def _manifests(source: str, given: str) -> Path:
    path = Path(given).absolute()
    if not path.exists():
        fix = "name a release's manifests.yaml, or the folder config/default of Kueue's source"
        raise SetupError(f"{source} is {given!r}, which does not exist; {fix}")
    return path
