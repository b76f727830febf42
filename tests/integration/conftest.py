import fcntl
import os
import re
import uuid
from pathlib import Path

import pytest
from filelock import FileLock

from appwrapper.sandbox import cluster
from appwrapper.sandbox.operators import OPERATORS
from tests.integration.harness import Sandbox, Team


@pytest.fixture(scope="session")
def _shared_sandbox():
    root = Path(os.environ["APPWRAPPER_TEST_DIR"])
    with FileLock(root / "start.lock"):
        if not (root / "tried").exists():
            (root / "tried").touch()
            cluster.up(
                root / "sandbox", cluster.Shape(nodes=4, gpus_per_node=16, operators=tuple(OPERATORS.values())), print
            )
    assert (root / "sandbox" / "pids.json").exists(), "the sandbox did not start; see the first error"
    return Sandbox(root / "sandbox")


@pytest.fixture
def sandbox(_shared_sandbox, request):
    """Also fails the test during which the controller logs a traceback, or lacks a permission of its own."""
    log = _shared_sandbox.site.processes.log("controller")
    with (_shared_sandbox.directory.parent / "turn.lock").open("w") as turn:
        fcntl.flock(turn, fcntl.LOCK_EX if request.node.get_closest_marker("exclusive") else fcntl.LOCK_SH)
        start = log.stat().st_size
        _shared_sandbox.refusals_expected = False
        yield _shared_sandbox
        _shared_sandbox.restore()
        written = log.read_bytes()[start:].decode(errors="replace")
    assert "Traceback" not in written
    # The tests' own kinds, under example.com, are the only ones that it may lack rights for.
    refused = [line for line in written.splitlines() if re.search(r'cannot \w+ resource "', line)]
    assert _shared_sandbox.refusals_expected or all("example.com" in line for line in refused)


@pytest.fixture
def team(sandbox):
    team = Team(sandbox, f"t-{uuid.uuid4().hex[:8]}")
    yield team
    team.leave()
