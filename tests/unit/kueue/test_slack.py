"""The slack queue's arithmetic, and what wakes it."""

import pytest

from appwrapper.config.settings import Autopilot
from appwrapper.kube.store import Store
from appwrapper.kueue.rules.slack import (
    LOWERED_ANNOTATION,
    ClusterQueue,
    Flavor,
    ImpairedNode,
    lending_limits,
    limits_patch,
)
from tests.manifests import GPU, GPU_HEALTH

NODE_LABELS = {
    "any": {},
    "a100": {"gpu": "a100"},
    "h100": {"gpu": "h100"},
    "h100-again": {"gpu": "h100"},
    "h100-spot": {"gpu": "h100", "spot": "yes"},
}
FLAVORS = [Flavor.parse({"metadata": {"name": key}, "spec": {"nodeLabels": each}}) for key, each in NODE_LABELS.items()]
QUOTAS = {"cpu": "2k", GPU: 10, "pods": 500}


def node(*, ready="True", health="", cordoned=False, version=1, **labels):
    condition = {"type": "Ready", "status": ready, "lastHeartbeatTime": str(version)}
    labels[GPU_HEALTH] = health
    return {
        "metadata": {"name": "n", "uid": "n", "resourceVersion": str(version), "labels": labels},
        "spec": {"unschedulable": cordoned},
        "status": {"conditions": [condition], "capacity": {"cpu": "1500m", GPU: "8", "pods": "110"}},
    }


def group(*flavors, resources=(GPU,)):
    def quotas():
        return [{"name": name, "nominalQuota": QUOTAS[name]} for name in resources]

    return {"flavors": [{"name": name, "resources": quotas()} for name in flavors]}


class Slack:
    """A ClusterQueue to which each patch is applied."""

    def __init__(self, *groups):
        self.raw = {"metadata": {}, "spec": {"resourceGroups": list(groups)}}

    def edit(self, flavor, resource=GPU, **fields):
        flavors = [each for it in self.raw["spec"]["resourceGroups"] for each in it["flavors"]]
        quotas = [quota for each in flavors if each["name"] == flavor for quota in each["resources"]]
        next(each for each in quotas if each["name"] == resource).update(fields)
        return self

    def patch(self, *nodes):
        impaired = filter(None, (ImpairedNode.parse(each, Autopilot()) for each in nodes))
        return limits_patch(ClusterQueue.parse(self.raw), FLAVORS, impaired)

    def limits(self, *nodes):
        self.raw = self.patch(*nodes) or self.raw
        assert self.patch(*nodes) is None
        return lending_limits(self.raw["spec"]["resourceGroups"])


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
    slack = Slack(group("any", resources=QUOTAS))
    slack.edit("any", "cpu", lendingLimit="1").edit("any", "pods", lendingLimit="1")
    assert slack.limits(*nodes) == {f"any/{name}": limit for name, limit in limits.items()}


@pytest.mark.parametrize(
    ("flavors", "labels", "lowered"),
    [
        (["a100", "h100"], {"gpu": "a100"}, ["a100"]),
        (["a100", "h100"], {"gpu": "h100"}, ["h100"]),
        (["a100", "h100"], {}, []),
        (["any", "h100"], {"gpu": "h100"}, ["h100"]),
        (["h100", "any"], {"gpu": "a100"}, ["any"]),
        (["h100", "h100-spot"], {"gpu": "h100", "spot": "yes"}, ["h100-spot"]),
        (["h100-spot", "h100"], {"gpu": "h100"}, ["h100"]),
        (["h100-again", "h100"], {"gpu": "h100"}, ["h100-again"]),
        (["missing", "any"], {}, ["any"]),
    ],
)
def test_a_node_lowers_the_one_flavor_that_it_belongs_to(flavors, labels, lowered):
    assert Slack(group(*flavors)).limits(node(cordoned=True, **labels)) == {f"{each}/{GPU}": "2" for each in lowered}


def test_a_node_counts_in_every_resource_group():
    slack = Slack(group("any", resources=["cpu"]), group("a100", "h100"))
    assert slack.limits(node(cordoned=True, gpu="h100")) == {"any/cpu": "1998500m", f"h100/{GPU}": "2"}
    assert slack.limits() == {}
    assert slack.raw["metadata"]["annotations"] == {LOWERED_ANNOTATION: None}


DOWN = node(cordoned=True, gpu="h100")
H100 = f"h100/{GPU}"


@pytest.mark.parametrize(("configured", "meanwhile"), [("5", "2"), (5, "2"), ("2", "2"), ("1", "1"), (0, 0)])
def test_an_administrators_limit_on_a_later_flavor_is_never_raised_and_comes_back(configured, meanwhile):
    slack = Slack(group("a100", "h100")).edit("h100", lendingLimit=configured)
    assert slack.patch() is None
    assert slack.limits(DOWN) == {H100: meanwhile}
    assert slack.limits(DOWN, DOWN) in ({H100: "0"}, {H100: 0})
    assert str(slack.limits()[H100]) == str(configured)


@pytest.mark.parametrize(
    ("edit", "meanwhile", "afterwards"),
    [({"lendingLimit": "7"}, "2", "7"), ({"lendingLimit": "1"}, "1", "1"), ({"nominalQuota": 4}, "0", "4")],
)
def test_an_edit_while_a_limit_is_lowered_counts(edit, meanwhile, afterwards):
    slack = Slack(group("a100", "h100")).edit("h100", lendingLimit="5")
    slack.limits(DOWN)
    assert slack.edit("h100", **edit).limits(DOWN) == {H100: meanwhile}
    assert slack.limits() == {H100: afterwards}


@pytest.mark.parametrize("text", ["no", "[]", f'{{"{H100}": 1}}', f'{{"{H100}": {{"to": "x", "from": []}}}}'])
def test_with_a_spoilt_record_the_present_limit_is_the_administrators(text):
    slack = Slack(group("a100", "h100")).edit("h100", lendingLimit="5")
    slack.raw["metadata"]["annotations"] = {LOWERED_ANNOTATION: text}
    assert slack.limits() == {H100: "5"}


def test_another_spelling_of_the_limit_is_left_alone():
    slack = Slack(group("a100", "h100"))
    slack.limits(DOWN)
    assert slack.edit("h100", lendingLimit="2000m").patch(DOWN) is None


def test_only_an_impaired_node_is_kept_and_its_heartbeat_wakes_nothing():
    woken = []
    nodes = Store(lambda raw: ImpairedNode.parse(raw, Autopilot()), lambda each: each.uid, woken.append)
    nodes.put(node(version=1))
    assert list(nodes) == []
    for version in (2, 3, 4):
        nodes.put(node(cordoned=True, version=version))
    assert len(woken) == 1
    nodes.remove(node(cordoned=True, version=5))
    assert (len(woken), list(nodes)) == (2, [])
