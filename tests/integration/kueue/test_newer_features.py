"""What Kueue has added or changed since 0.17. docs/design/testing.md says how to run these on another release."""

import json

import pytest

from appwrapper.api import names
from appwrapper.formats.objects import conditions_of, controller_of, true_conditions
from tests.clouds.machine_apis import ClusterApi
from tests.clouds.setup import gpu_job, name_of, on_demand
from tests.commands import run
from tests.integration.harness import KUEUE, eventually
from tests.manifests import GPU, SCRIPTED, appwrapper, job, typed

CONCURRENTLY = {"concurrentAdmissionPolicy": {"migration": {"mode": "TryPreferredFlavors"}}}


def is_0_18_or_later(team):
    """A program that was built from source does not know its version, so this goes by a field of its API."""
    return "concurrentAdmissionPolicy" in str(
        team.get("CustomResourceDefinition", f"clusterqueues.{names.KUEUE_GROUP}")
    )


def turn_on(team, *features, **configuration):
    gates = {"VisibilityOnDemand": False, **dict.fromkeys(features, True)}
    team.sandbox.configure_kueue(featureGates=gates, **configuration)


def await_why(team, words, name="aw"):
    def screen():
        return run("why", name, "--kubeconfig", team.administrator()).output

    return eventually(lambda: words in (text := screen()) and text, screen, interval=0.3)


@pytest.mark.parametrize("mode", ["built-in", "own"])
def test_a_deletion_ends_cleanly_whenever_kueue_frees_the_quota(team, mode):
    team.add_queue()
    node = team.add_node("dead", simulated=False)  # Its pod stays Terminating.
    team.submit(job(pod_spec={"nodeName": node}), queue="q")
    [held] = team.pods(1)
    eventually(lambda: team.charged() == 1)
    team.delete("AppWrapper", "aw")
    team.until("Terminating")
    if mode == "built-in" and is_0_18_or_later(team):
        finished = team.workload(condition=lambda each: "Finished" in true_conditions(each))
        assert conditions_of(finished)["Finished"]["reason"] == "OwnerNotFound"
        eventually(lambda: team.charged() == 0)
    else:
        team.settle()
        assert team.charged() == 1
    assert team.get("AppWrapper", "aw")
    eventually(lambda: team.pods(1)[0]["metadata"].get("deletionTimestamp"))
    team.delete("Pod", held["metadata"]["name"], gracePeriodSeconds=0)
    eventually(lambda: not team.get("AppWrapper", "aw") and not team.list("Workload") and team.charged() == 0)
    team.delete("Node", node)


@pytest.mark.exclusive
@pytest.mark.parametrize("mode", ["own"])
def test_gates_layers_and_claims_reach_kueue(team):
    """These share one restart of Kueue, which turns on in 0.17 what later releases have by default."""
    claims = [] if is_0_18_or_later(team) else ["DynamicResourceAllocation"]
    mappings = [{"name": "example.com/device", "deviceClassNames": ["device.example.com"]}]
    turn_on(team, "AdmissionGatedBy", "TASMultiLayerTopology", *claims, resources={"deviceClassMappings": mappings})
    check_gates(team)
    check_layers(team)
    check_claims(team)


def check_gates(team):
    team.add_queue()
    gated = appwrapper(job("gated"), name="gated", queue="q")
    gated["metadata"]["annotations"][names.GATES_ANNOTATION] = "example.com/a, example.com/b"
    team.create(gated)
    await_why(team, "gated by: example.com/a", "gated")
    team.patch("AppWrapper", "gated", metadata={"annotations": {names.GATES_ANNOTATION: "example.com/b"}})
    team.workload("gated", lambda each: each["metadata"]["annotations"][names.GATES_ANNOTATION] == "example.com/b")
    assert team.phases("gated") == ["Suspended"]
    team.patch("AppWrapper", "gated", metadata={"annotations": {names.GATES_ANNOTATION: None}})
    team.ready("gated")


def add_other_queue(team, suffix, flavor, quota):
    name = f"{team.namespace}-{suffix}"
    resources = [{"name": key, "nominalQuota": amount} for key, amount in quota.items()]
    group = {"coveredResources": list(quota), "flavors": [{"name": name, "resources": resources}]}
    team.create(typed(KUEUE, "ResourceFlavor", name, spec=flavor))
    team.create(typed(KUEUE, "ClusterQueue", name, spec={"namespaceSelector": {}, "resourceGroups": [group]}))
    team.create(typed(KUEUE, "LocalQueue", suffix, spec={"clusterQueue": name}))


def check_layers(team):
    """Only rack "even" has room for two whole pairs, though the other is the tighter fit for four pods."""
    for name, rack, gpus in (("a", "odd", 3), ("b", "odd", 1), ("c", "even", 3), ("d", "even", 3)):
        team.add_node(name, gpus=gpus, rack=rack)
    levels = ["rack", "kubernetes.io/hostname"]
    topology = {"levels": [{"nodeLabel": each} for each in levels]}
    team.create(typed(KUEUE, "Topology", team.namespace, spec=topology))
    flavor = {"nodeLabels": {"team": team.namespace}, "topologyName": team.namespace}
    add_other_queue(team, "racks", flavor, {"cpu": 100, GPU: 8})
    layers = [{"topology": level, "size": size} for level, size in zip(levels, (4, 2), strict=True)]
    gang = job("layered", pods=4, pod_spec={"gpus": 1, **team.placement}, completionMode="Indexed")
    annotations = {f"{names.KUEUE_GROUP}/podset-slice-required-topology-constraints": json.dumps(layers)}
    gang["spec"]["template"]["metadata"] = {"annotations": annotations}
    team.submit(gang, name="layered", queue="racks")
    team.ready("layered")
    assert sorted(each["spec"]["nodeName"][-1] for each in team.pods(name="layered")) == ["c", "c", "d", "d"]


def check_claims(team):
    add_other_queue(team, "devices", {}, {"cpu": 100, "example.com/device": 8})
    request = {"name": "device", "exactly": {"deviceClassName": "device.example.com", "count": 2}}
    spec = {"spec": {"devices": {"requests": [request]}}}
    team.create(typed("resource.k8s.io/v1", "ResourceClaimTemplate", "two", spec=spec))
    for name, source in (("templated", "resourceClaimTemplateName"), ("direct", "resourceClaimName")):
        pod_spec = {"resourceClaims": [{"name": "device", source: "two"}], **SCRIPTED}
        team.submit(job(name, pods=3, pod_spec=pod_spec), name=name, queue="devices")
    admitted = team.workload("templated", lambda each: "Admitted" in true_conditions(each))
    assert admitted["status"]["admission"]["podSetAssignments"][0]["resourceUsage"]["example.com/device"] == "6"
    assert "resource claims" in await_why(team, "(Inadmissible)", "direct")


@pytest.mark.exclusive
@pytest.mark.parametrize("mode", ["built-in", "own"])
def test_a_job_follows_its_own_workload_among_the_variants(team):
    if not is_0_18_or_later(team):
        pytest.skip("Concurrent admission needs Kueue 0.18")
    turn_on(team, "ConcurrentAdmission")
    flavors = {name: ({"nodeLabels": {"pool": name}}, 1) for name in ("best", "other")}
    team.add_queue(flavors=flavors, **CONCURRENTLY)

    def pool_of(name):
        return [each["spec"]["nodeSelector"]["pool"] for each in team.pods(name=name)]

    for name, pool in (("first", "best"), ("second", "other")):
        team.submit(job(name, pod_spec={"gpus": 1, **SCRIPTED}), name=name, queue="q")
        eventually(lambda name=name, pool=pool: pool_of(name) == [pool], lambda name=name: team.status(name))
    team.submit(job(pod_spec={"gpus": 1, **SCRIPTED}), queue="q")
    await_why(team, "(InsufficientQuota)")
    owners = sorted(controller_of(each)["kind"] for each in team.list("Workload"))
    assert owners == ["AppWrapper"] * 3 + ["Workload"] * 6
    team.delete("AppWrapper", "aw")
    team.delete("AppWrapper", "first")
    eventually(lambda: pool_of("second") == ["best"], lambda: team.status("second"))
    assert team.status("second").retries == 0
    team.delete("AppWrapper", "second")
    eventually(lambda: not team.list("Workload") and team.charged() == 0)

    with on_demand(ClusterApi(team)) as cloud:
        spec = team.get("ClusterQueue", name_of(team))["spec"] | CONCURRENTLY  # The policy cannot be added later.
        team.create(typed(KUEUE, "ClusterQueue", f"{team.namespace}-both", spec=spec))
        team.create(typed(KUEUE, "LocalQueue", "both", spec={"clusterQueue": f"{team.namespace}-both"}))
        team.submit(gpu_job(), queue="both")
        await_why(team, "cannot serve concurrent admission")
        assert cloud.bought == []
