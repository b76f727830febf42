"""The slack queue's arithmetic, and what wakes it."""

import pytest

from appwrapper.config.settings import Autopilot
from appwrapper.kube.store import Store
from appwrapper.kueue.rules.slack import ClusterQueue, adjusted, first_quotas
from appwrapper.lifecycle.facts.records import Node
from tests.manifests import GPU, GPU_HEALTH


def node(*, ready="True", health="", cordoned=False, version=1):
    condition = {"type": "Ready", "status": ready, "lastHeartbeatTime": str(version)}
    return {
        "metadata": {"name": "n", "uid": "n", "resourceVersion": str(version), "labels": {GPU_HEALTH: health}},
        "spec": {"unschedulable": cordoned},
        "status": {"conditions": [condition], "capacity": {"cpu": "1500m", GPU: "8", "pods": "110"}},
    }


def queue(**limits):
    quotas = [{"name": name, "nominalQuota": amount} for name, amount in (("cpu", "2k"), (GPU, 10), ("pods", 500))]
    for each in quotas:
        each.update({"lendingLimit": limits[each["name"]]} if each["name"] in limits else {})
    return ClusterQueue.parse({"spec": {"resourceGroups": [{"flavors": [{"resources": quotas}]}]}})


@pytest.mark.parametrize(
    ("nodes", "limits"),
    [
        ([], {}),
        ([node(), node(health="WARN")], {}),
        ([node(health="TESTING")], {GPU: "2"}),
        ([node(health="EVICT"), node(health="TESTING")], {GPU: "0"}),
        ([node(cordoned=True)], {"cpu": "1998500m", GPU: "2"}),
        ([node(ready="Unknown", health="EVICT", cordoned=True)], {"cpu": "1998500m", GPU: "2"}),
        ([node(ready="False")] * 2, {"cpu": "1997", GPU: "0"}),
    ],
)
def test_lending_limits(nodes, limits):
    nodes = [Node.parse(each, Autopilot()) for each in nodes]
    quotas = first_quotas(adjusted(queue(cpu="1", pods="1"), nodes))
    assert {each["name"]: each["lendingLimit"] for each in quotas if "lendingLimit" in each} == limits
    assert adjusted(queue(**limits), nodes) is None


def test_another_spelling_of_the_limit_is_left_alone():
    assert adjusted(queue(**{GPU: "2000m"}), [Node.parse(node(health="EVICT"), Autopilot())]) is None


def test_a_heartbeat_wakes_nothing_and_a_removed_node_leaves_no_trace():
    woken = []
    nodes = Store(lambda raw: Node.parse(raw, Autopilot()), lambda each: each.name, woken.append)
    for version in (1, 2, 3):
        nodes.put(node(cordoned=True, version=version))
    assert len(woken) == 1
    nodes.remove(node(cordoned=True, version=4))
    assert (len(woken), adjusted(queue(), nodes)) == (2, None)
