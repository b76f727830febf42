"""The slack queue, in a cohort of real Kueue's."""

import pytest

from tests.integration.harness import KUEUE, eventually
from tests.manifests import GPU, GPU_HEALTH, SCRIPTED, job, typed


@pytest.mark.exclusive  # Every node counts.
@pytest.mark.parametrize("mode", ["own", "built-in"])
def test_borrowing_shrinks_and_recovers(team, mode):
    slack = "slack"
    if mode == "built-in":
        for node in team.list("Node", labelSelector="team"):  # Earlier tests have left flagged ones.
            team.delete("Node", node["metadata"]["name"])
        team.sandbox.configure({"appwrapper": {"slackQueueName": slack}})
    team.add_queue(gpus=0, cohortName=team.namespace)
    spec = team.get("ClusterQueue", team.namespace)["spec"]
    next(each for each in spec["resourceGroups"][0]["flavors"][0]["resources"] if each["name"] == GPU)[
        "nominalQuota"
    ] = 8
    team.create(typed(KUEUE, "ClusterQueue", slack, spec=spec))

    def lends(**limits):
        wanted = {GPU if name == "gpus" else name: str(limit) for name, limit in limits.items()}
        eventually(lambda: team.lending_limits(slack) == wanted, lambda: team.lending_limits(slack))

    flagged, cordoned = team.add_node("flagged", gpus=2), team.add_node("cordoned", gpus=3)
    team.patch("Node", flagged, metadata={"labels": {GPU_HEALTH: "TESTING"}})
    lends(gpus=6)
    team.kubectl("cordon", cordoned)
    lends(gpus=3, cpu=36, memory=2**39)
    lost = team.add_node("lost", simulated=False, gpus=4)
    team.patch("Node", lost, status={"conditions": [{"type": "Ready", "status": "False"}]})
    lends(gpus=0, cpu=0, memory=0)

    team.submit(job(pod_spec={"gpus": 7, **SCRIPTED}), queue="q")
    team.workload(condition=lambda each: "insufficient" in str(each.get("status")))
    team.delete("Node", lost)
    team.kubectl("uncordon", cordoned)
    lends(gpus=6)
    assert team.phases() == ["Suspended"]
    team.delete("Node", flagged)
    lends()
    team.until("Running")
    team.delete("ClusterQueue", slack)
