import fcntl
import os
import uuid
from pathlib import Path

import pytest
from filelock import FileLock

from tests.real.cluster.layout import WAY_VARIABLE
from tests.real.harness import Cluster, RealTeam


@pytest.fixture(scope="session")
def shared_cluster():
    """The cluster that `make test-real` has started for this run."""
    if WAY_VARIABLE not in os.environ:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("these tests need the cluster that `make test-real` starts")
    return Cluster(os.environ[WAY_VARIABLE])


@pytest.fixture
def cluster(shared_cluster, request):
    """Gives an exclusive test the cluster to itself, and mends the nodes afterwards.

    It also fails the test if a replica of the controller has logged a traceback or has restarted.
    """
    is_exclusive = request.node.get_closest_marker("exclusive") is not None
    folder = Path(os.environ["APPWRAPPER_TEST_DIR"])
    with (folder / "real.lock").open("w") as turn:
        fcntl.flock(turn, fcntl.LOCK_EX if is_exclusive else fcntl.LOCK_SH)
        with FileLock(folder / "restore.lock"):
            shared_cluster.restore()  # An interrupted run may have left a kept cluster harmed.
        yield shared_cluster
        if is_exclusive:
            shared_cluster.restore()
    assert [line for line in shared_cluster.new_log_lines() if "Traceback" in line] == []
    assert [each["status"]["containerStatuses"][0]["restartCount"] for each in shared_cluster.replicas()] == [0, 0]


@pytest.fixture
def team(cluster):
    team = RealTeam(cluster, f"t-{uuid.uuid4().hex[:8]}")
    yield team
    team.leave()
