"""The slack queue, in a cohort of real Kueue's."""

import pytest

from appwrapper.kueue.rules.slack import lending_limits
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
    eventually(lambda: not team.get("ClusterQueue", slack))


@pytest.mark.exclusive
@pytest.mark.parametrize("mode", ["own"])
def test_a_node_lowers_its_own_flavor_and_the_administrators_limit_comes_back(team):
    flavors = {name: ({"nodeLabels": {"pool": f"{team.namespace}-{name}"}}, 8) for name in ("old", "new")}
    team.add_queue(flavors=flavors, cohortName=team.namespace)
    spec = team.get("ClusterQueue", team.namespace)["spec"]
    next(each for each in spec["resourceGroups"][0]["flavors"][1]["resources"] if each["name"] == GPU)[
        "lendingLimit"
    ] = 7
    team.create(typed(KUEUE, "ClusterQueue", "slack", spec=spec))

    def limits():
        return lending_limits(team.get("ClusterQueue", "slack")["spec"]["resourceGroups"])

    def lends(**gpus):
        wanted = {f"{team.namespace}-{flavor}/{GPU}": str(limit) for flavor, limit in gpus.items()}
        eventually(lambda: {key: str(limit) for key, limit in limits().items()} == wanted, limits)

    node = team.add_node("flagged", gpus=3, pool=f"{team.namespace}-new")
    team.patch("Node", node, metadata={"labels": {GPU_HEALTH: "TESTING"}})
    lends(new=5)
    team.patch("Node", node, metadata={"labels": {"pool": "unknown"}})
    lends(new=7)
    team.patch("ResourceFlavor", f"{team.namespace}-old", spec={"nodeLabels": {"pool": "unknown"}})
    lends(old=5, new=7)
    team.delete("Node", node)
    lends(new=7)
    team.delete("ClusterQueue", "slack")
    eventually(lambda: not team.get("ClusterQueue", "slack"))
