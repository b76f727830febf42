"""One tenant cannot hurt another. The benchmark has the times and the memory."""

import base64
import os

import pytest

from tests.integration.harness import Team, eventually
from tests.integration.webhook import webhook
from tests.manifests import SCRIPTED, job, pod, typed


@pytest.fixture(params=["built-in", "own"])
def mode(request):
    return request.param


@pytest.mark.exclusive
@pytest.mark.long
def test_creates_that_hang_in_one_namespace_do_not_hold_up_another(team):
    neighbour = Team(team.sandbox, f"{team.namespace}-b")
    with webhook(neighbour, "jobs", delay=None) as hanging:
        for index in range(20):
            neighbour.submit(job(f"job-{index}"), name=f"aw-{index}")
        eventually(lambda: len(hanging.reviewed) == 16)  # Every worker.
        team.submit(job(pod_spec=SCRIPTED), retryLimit=0)
        team.play(team.pods(1)[0], "Failed")
        team.finished("Failed")
        assert len(hanging.reviewed) == 16, "no create has timed out meanwhile, to free a worker"
        neighbour.leave()


@pytest.mark.exclusive
@pytest.mark.long
def test_large_appwrappers_are_listed_in_small_pages_and_run_whole(team):
    team.add_queue(stopPolicy="Hold")
    data = {"blob": base64.b64encode(os.urandom(700_000)).decode()}
    for index in range(6):
        team.submit(typed("v1", "ConfigMap", f"c{index}", data=data), pod(f"p{index}"), name=f"aw-{index}", queue="q")
    with team.sandbox.stopped("controller"):
        pass
    team.patch("ClusterQueue", team.namespace, spec={"stopPolicy": "None"})
    for index in range(6):
        team.ready(f"aw-{index}")
        assert team.get("ConfigMap", f"c{index}")["data"] == data
