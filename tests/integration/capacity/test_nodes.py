"""Nodes on demand, behind the real Kueue and the real scheduler."""

import json
from functools import partial

import pytest

from appwrapper.api import names
from appwrapper.capacity.rules.supply import ProviderKind, Supply
from appwrapper.formats.documents import load_documents
from appwrapper.formats.durations import parse_time
from appwrapper.formats.objects import conditions_of
from appwrapper.tools.manifests import SHIPPED
from tests.clouds.machine_apis import NO_CAPACITY, ClusterApi, OpenShift
from tests.clouds.manager import Manager
from tests.clouds.setup import (
    QUEUE,
    add_flavor,
    add_queue,
    await_activity,
    gpu_job,
    name_of,
    on_demand,
    remove_supply,
    supply,
)
from tests.commands import run
from tests.integration.harness import RefusedError, eventually
from tests.integration.scraping import samples
from tests.manifests import typed

pytestmark = pytest.mark.capacity


def nodes_of(team, name="aw", component=None):
    pods = [it for it in team.pods(name=name) if component in (None, it["metadata"]["labels"][names.COMPONENT_LABEL])]
    return {each["spec"]["nodeName"] for each in pods}


def await_why(team, words, name="aw"):
    screen = partial(run, "why", name, "--kubeconfig", team.administrator())
    return eventually(lambda: words in (text := screen().output) and text, lambda: screen().output, interval=0.3)


def await_events(team, *reasons, name="aw"):
    def seen():
        return [each["reason"] for each in team.events(name) if each["reason"].startswith("Node")]

    eventually(lambda: seen() == list(reasons), seen)


def metrics_of(team):
    return samples(team.sandbox, team.sandbox.argument("controller", "--metrics-address"))


@pytest.mark.parametrize(
    ("make_cloud", "mode"),
    [
        pytest.param(OpenShift, "built-in", id="MachineSets"),
        pytest.param(ClusterApi, "own", id="ClusterAPI"),
        pytest.param(partial(Manager, by_default=True), "built-in", id="machine-pools"),
        pytest.param(partial(Manager, hosted=True), "own", id="node-pools"),
    ],
)
def test_from_no_nodes_through_two_jobs_to_none(team, make_cloud):
    with on_demand(make_cloud(team), gpus=8, idleTime="1h") as cloud:
        cloud.slow = True
        if isinstance(cloud, Manager):
            cloud.server.mishaps = [
                ("POST", 500, True),
                ("POST", 500, False),
                ("GET", 502, False),
                ("DELETE", 504, False),
            ]
        team.submit(gpu_job("first", "sleep 1", pods=4, gpus=2), name="first", queue=QUEUE)
        await_why(team, "0 of 2 nodes ready in group gpu-a", "first")
        team.submit(gpu_job("second", "sleep 1", pods=2), name="second", queue=QUEUE)
        await_why(team, "InsufficientQuota", "second")
        assert metrics_of(team)["appwrapper_nodes", "gpu-a", "starting", name_of(team)] == 2
        assert not team.list("Pod")

        cloud.slow = False
        team.finished("Succeeded", "second")
        assert nodes_of(team, "first") == nodes_of(team, "second") == {f"{name}-node" for name, _ in cloud.bought}
        await_events(team, "NodesRequested", "NodesReady", name="first")
        await_events(team, "NodesReused", "NodesReady", name="second")
        assert len(cloud.instances) == 2
        team.patch(names.SUPPLY_KIND, name_of(team), spec={"idleTime": "3s"})
        cloud.await_none()
        assert cloud.types() == ["gpu", "gpu"]
        assert metrics_of(team)["appwrapper_node_events_total", "NodeReleased", name_of(team)] == 2


def test_chosen_types_and_counts_come_in_parallel_and_only_the_shortfall_is_bought(team):
    with on_demand(OpenShift(team, "vsphere"), groups=("gpu", "small"), idleTime="1h") as cloud:
        cloud.slow = True
        head, workers = gpu_job("head", gpus=0), gpu_job("workers", pods=2, gpus=1)
        team.submit(head, workers, queue=QUEUE, labels={"orderedinstance": "small_gpu"})
        eventually(lambda: sorted(cloud.types()) == ["gpu", "gpu", "small"], cloud.types)
        cloud.slow = False
        team.ready()
        types = {f"{name}-node": type_ for name, type_ in cloud.bought}
        assert [{types[node] for node in nodes_of(team, component=each)} for each in "01"] == [{"small"}, {"gpu"}]

        team.delete("AppWrapper", "aw")
        eventually(lambda: not team.get("AppWrapper", "aw"))
        team.submit(
            head, gpu_job("workers", pods=6, gpus=1), queue=QUEUE, labels={"orderedinstance": ""}, nodes="_gpu:3"
        )
        team.ready()
        assert cloud.types()[3:] == ["gpu"]  # The head takes the idle small one, though that group is listed last.


@pytest.mark.parametrize("mode", ["built-in", "own"])
def test_failed_machines_are_replaced_and_the_rest_stay_through_the_reset(team, mode):
    with on_demand(OpenShift(team, "azure") if mode == "own" else ClusterApi(team), maxNodes=2) as cloud:
        cloud.fates["gpu"] = ["work", "fail"]
        quick = dict.fromkeys(["retryPausePeriodDuration", "forcefulDeletionGracePeriodDuration"], "1s")
        team.submit(gpu_job(pods=2), queue=QUEUE, failureGracePeriodDuration="0s", **quick)
        team.ready()
        eventually(lambda: any(NO_CAPACITY in each["message"] for each in team.events()))
        lost, kept = nodes_of(team)

        cloud.slow = True
        cloud.kill(lost)
        team.until("Resetting", ResourcesDeployed="WaitingForNodes")
        await_why(team, "The next attempt waits for its nodes: 1 of 2 nodes ready")
        cloud.slow = False
        assert team.ready().retries == 0
        assert nodes_of(team) == {kept, f"{cloud.bought[-1][0]}-node"}
        assert (len(cloud.bought), cloud.peak) == (4, 2)


@pytest.mark.parametrize("mode", ["built-in", "own"])
def test_timeouts_lead_to_the_next_group_then_a_retry_then_a_rejection(team):
    settings = {"groups": ("gpu", "other"), "timeout": "2s", "retryLimit": 1, "retryPause": "3s"}
    with on_demand(Manager(team), **settings) as cloud:
        cloud.fates |= {"gpu": ["hang"] * 9, "other": ["lack the device"] * 9}
        workloads = team.record("Workload")
        team.submit(gpu_job(), queue=QUEUE)
        attempt = ("NodesTimedOut", "NodesRequested")
        await_events(team, "NodesRequested", *attempt, "NodesRolledBack", "NodesRequested", *attempt, "NodesRejected")
        team.workload(condition=lambda each: not each["spec"]["active"] and "admission" not in each["status"])
        screen = await_why(team, "cloud: Group other-a gave 0 of 1 nodes in 2s")
        assert ("(Deactivated)" in screen, "No retry is left" in screen) == (True, True)
        assert cloud.types() == ["gpu", "other"] * 2
        states = [raw.get("status", {}) for _, raw in workloads]
        retry = next(it for each in states for it in each.get("admissionChecks", ()) if it["state"] == "Retry")
        reserved = [conditions_of(raw).get("QuotaReserved", {}) for _, raw in workloads]
        again = max(each["lastTransitionTime"] for each in reserved if each.get("status") == "True")
        assert parse_time(again) >= parse_time(retry["lastTransitionTime"]) + 3
        cloud.await_none()

        team.patch(names.SUPPLY_KIND, name_of(team), spec={"timeout": "50s"})
        cloud.fates.clear()
        team.delete("Workload", team.workload()["metadata"]["name"])
        team.ready()


@pytest.mark.parametrize("mode", ["built-in", "own"])
def test_a_job_that_is_rolled_back_frees_its_quota_for_the_pause_and_starts_nowhere_else(team):
    with on_demand(ClusterApi(team), gpus=4, retryPause="1h") as cloud:
        quick = dict.fromkeys(["retryPausePeriodDuration", "forcefulDeletionGracePeriodDuration"], "1s")
        team.submit(gpu_job(), queue=QUEUE, failureGracePeriodDuration="0s", **quick)
        team.ready()
        cloud.slow = True
        cloud.kill(*nodes_of(team))
        team.until("Resetting", ResourcesDeployed="WaitingForNodes")
        team.patch(names.SUPPLY_KIND, name_of(team), spec={"timeout": "1s"})
        await_why(team, "rejoins its queue in")
        assert team.phases().count("Resuming") == 1

        team.patch(names.SUPPLY_KIND, name_of(team), spec={"timeout": "50s"})
        cloud.slow = False
        team.submit(gpu_job("next"), name="next", queue=QUEUE)
        team.ready("next")


def test_what_cannot_be_served_is_rejected_at_once(team):
    with on_demand(OpenShift(team), groups=("small", "gpu"), maxNodes=2) as cloud:
        team.submit(gpu_job("fat", gpus=0, memory="61Gi"), name="fat", queue=QUEUE)
        team.submit(gpu_job("typo"), name="typo", queue=QUEUE, labels={"orderedinstance": "gpus"})
        team.submit(gpu_job("greedy"), name="greedy", queue=QUEUE, nodes="gpu:3")
        await_why(team, "small-a has memory 15Gi of 61Gi; gpu-a has memory 60Gi of 61Gi", "fat")
        await_why(team, 'did you mean "gpu"', "typo")
        await_why(team, "It needs 3 nodes, and the cap is 2", "greedy")
        assert run("wait", "greedy", "--kubeconfig", team.administrator(), "--timeout=60s").exit_code == 3
        with pytest.raises(RefusedError, match="is not a list of node types"):
            team.submit(gpu_job(), queue=QUEUE, nodes="gpu:many")
        assert cloud.bought == []


def test_the_cap_serves_one_whole_gang_and_then_the_next(team):
    with on_demand(OpenShift(team, "gcp"), maxNodes=3) as cloud:
        team.submit(gpu_job("first", pods=2), name="first", queue=QUEUE)
        team.ready("first")
        team.submit(gpu_job("second", "exit 1", pods=2), name="second", queue=QUEUE, retryLimit=0)
        await_why(team, "It needs 2 nodes, and waits for other jobs to leave room under the cap of 3", "second")
        assert len(cloud.bought) == 2
        team.delete("AppWrapper", "first")
        team.finished("Failed", "second")
        cloud.await_none()
        assert len(cloud.bought) == 2


@pytest.mark.parametrize("mode", ["built-in", "own"])
def test_preemption_passes_on_what_is_needed_and_releases_the_rest(team):
    with on_demand(ClusterApi(team), gpus=8, idleTime="1h") as cloud:
        team.submit(gpu_job(pods=2), queue=QUEUE)
        team.ready()
        plain = gpu_job("plain")  # Another kind of job in the same queue is served too.
        plain["metadata"]["labels"] = {names.QUEUE_LABEL: QUEUE, **team.urgent()}
        team.create(plain)
        team.until("Suspended")
        eventually(lambda: team.get("Job", "plain")["status"].get("ready"), lambda: team.list("Workload"))
        team.patch(names.SUPPLY_KIND, name_of(team), spec={"idleTime": "1s"})
        eventually(lambda: len(cloud.instances) == 1, lambda: cloud.instances)
        assert len(cloud.bought) == 2
        team.delete("AppWrapper", "aw")
        team.delete("Job", "plain", propagationPolicy="Background")


def test_a_lost_ledger_and_a_deleted_supply_cost_no_running_job_its_nodes(team):
    with OpenShift(team) as cloud:
        add_flavor(team)
        team.create(supply(cloud, idleTime="0s"))
        add_queue(team)
        team.submit(gpu_job(), queue=QUEUE)
        team.ready()
        imitation = team.get("MachineSet", cloud.bought[0][0])
        imitation["metadata"] = {"name": "copy", "labels": imitation["metadata"]["labels"]}
        imitation["spec"] = {**team.get("MachineSet", "workers")["spec"], "replicas": 0}
        for labels in (
            imitation["spec"]["selector"]["matchLabels"],
            imitation["spec"]["template"]["metadata"]["labels"],
        ):
            labels["machine.openshift.io/cluster-api-machineset"] = "copy"
        team.create(imitation)

        def status():
            return team.get(names.SUPPLY_KIND, name_of(team))["status"]

        team.patch(names.SUPPLY_KIND, name_of(team), status={"machines": None, "claims": None})
        eventually(
            lambda: status().get("claims") and [it.get("proven") for it in status()["machines"]] == [True], status
        )
        team.delete(names.SUPPLY_KIND, name_of(team))
        await_activity(team, "Deleting")
        assert (list(cloud.instances), team.status().phase) == ([cloud.bought[0][0]], "Running")
        team.delete("AppWrapper", "aw")
        await_activity(team, "SupplyMissing")
        assert (cloud.instances, len(cloud.bought), cloud.faults) == ({}, 1, [])
        assert [each["metadata"]["name"] for each in team.list("MachineSet")] == ["copy", "workers"]


def test_bad_configuration_is_named(team):
    cloud, name = OpenShift(team), name_of(team)
    add_queue(team)
    await_activity(team, "SupplyMissing", f"NodeSupply {name} does not exist")
    raw = supply(cloud, timeout="soon")
    raw["spec"]["groups"][0]["template"] = "absent"
    team.create(raw)
    await_activity(team, "InvalidSpec", 'spec.timeout: "soon" is not a duration')
    team.patch(names.SUPPLY_KIND, name, spec={"timeout": "50s"})
    await_activity(team, "FlavorMissing", f"ResourceFlavor {name}, of group gpu-a")
    add_flavor(team)
    await_activity(team, "ProviderUnusable", f"MachineSet {team.namespace}/absent, the template of group gpu-a")
    team.create(typed("machine.openshift.io/v1beta1", "MachineSet", "absent", spec=cloud.others()[0]["spec"]))
    await_activity(team, "Active")
    with pytest.raises(RefusedError, match="only secretName can change"):
        team.patch(names.SUPPLY_KIND, name, spec={"provider": {"namespace": "elsewhere"}})
    remove_supply(team)


def test_the_cluster_managers_refusals_are_named_and_its_token_is_not(team):
    with Manager(team) as cloud:
        cloud.delete_secret()
        cloud.server.multi_az = True
        add_flavor(team)
        add_queue(team)
        team.create(raw := supply(cloud))
        await_activity(team, "ProviderUnusable", f"Secret {names.NAMESPACE}/{team.namespace} does not exist")
        cloud.store_secret(token="secret-that-has-expired")
        await_activity(team, "ProviderUnusable", "'refresh_token': '[hidden]'")
        cloud.store_secret()
        await_activity(team, "ProviderUnusable", "overrides.availability_zones")
        group = {**raw["spec"]["groups"][0], "instanceType": "huge", "overrides": {"availability_zones": ["a"]}}
        team.patch(names.SUPPLY_KIND, name_of(team), spec={"groups": [group]})
        await_activity(team, "Active")
        team.submit(gpu_job(), queue=QUEUE)
        await_why(team, "The instance type huge is not supported")
        shown = [team.get(names.SUPPLY_KIND, name_of(team)), team.workload(), team.list("Event")]
        assert "secret-" not in json.dumps(shown) + team.sandbox.site.processes.log("controller").read_text()
        remove_supply(team)


def test_the_samples(team):
    printed = team.kubectl("create", "--dry-run=server", "-f", SHIPPED / "samples" / "nodes-on-demand", "-o", "yaml")
    supplies = [Supply.parse(it) for it in load_documents(printed.encode(), "") if it["kind"] == names.SUPPLY_KIND]
    assert {each.provider.kind: each.problems for each in supplies} == dict.fromkeys(ProviderKind, ())
    assert supplies[0].timeout == Supply().timeout
