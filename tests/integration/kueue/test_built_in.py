"""Behind real Kueue, with its built-in integration and with our own Workloads."""

import pytest

from appwrapper.api import names
from appwrapper.formats.objects import true_conditions
from tests.integration.harness import KUEUE, RefusedError, eventually, version
from tests.manifests import SCRIPTED, appwrapper, deployment, job, pod, typed


@pytest.fixture(params=["built-in", "own"])
def mode(request):
    return request.param


def gpu_job(name, gpus, command="sleep infinity"):
    return job(name, command, pod_spec={"gpus": gpus})


def found_not_to_fit(workload):
    return "insufficient" in str(workload.get("status"))


def test_components_are_admitted_all_or_nothing(team):
    team.add_queue(gpus=4)
    team.submit(gpu_job("first", 2), name="first", queue="q")
    team.ready("first")
    team.submit(gpu_job("a", 1), gpu_job("b", 2), queue="q")
    workload = team.workload(condition=found_not_to_fit)
    assert [each["name"] for each in workload["spec"]["podSets"]] == ["aw-0", "aw-1"]
    team.finished("Suspended")
    assert [each["metadata"]["name"] for each in team.list("Job")] == ["first"]
    team.delete("AppWrapper", "first")
    team.ready()
    assert len(team.pods()) == 2


@pytest.mark.parametrize(("command", "phase"), [("exit 0", "Succeeded"), ("exit 1", "Failed")])
def test_quota_returns_at_the_end(team, command, phase):
    team.add_queue()
    team.submit(job(command=command), queue="q", retryLimit=0)
    workload = team.workload(condition=lambda each: "Finished" in true_conditions(each))
    assert [each["reason"] for each in workload["status"]["conditions"] if each["type"] == "Finished"] == [phase]
    team.workload(condition=lambda each: not each["metadata"].get("finalizers"))
    eventually(lambda: team.charged() == 0)


def test_a_child_is_not_queued_again(team):
    team.add_queue()
    workloads = team.record("Workload")
    child = job(command="exit 0")
    child["metadata"]["labels"] = {"kueue.x-k8s.io/queue-name": "q"}
    team.submit(child, queue="q")
    team.finished("Succeeded")
    assert {raw["metadata"]["name"] for _, raw in workloads} == {team.workload()["metadata"]["name"]}


def test_each_component_gets_its_own_flavor(team):
    tolerations = team.placement["tolerations"]
    pools = {name: team.add_node(name, pool=f"{team.namespace}-{name}") for name in ("small", "large")}
    team.add_queue(
        flavors={
            name: ({"nodeLabels": {"pool": pools[name]}, "tolerations": tolerations}, gpus)
            for name, gpus in (("small", 1), ("large", 4))
        }
    )
    team.submit(pod("big", gpus=4), deployment("little", gpus=1), queue="q")
    team.ready()
    placed = {each["metadata"]["labels"]["kueue.x-k8s.io/podset"]: each["spec"]["nodeName"] for each in team.pods()}
    assert placed == {"aw-0": pools["large"], "aw-1": pools["small"]}


def test_preemption_frees_the_gpus_before_the_urgent_job_starts(team):
    team.add_queue(gpus=2)
    pods = team.record("Pod")
    team.submit(gpu_job("low", 2), queue="q")
    team.ready()
    team.submit(gpu_job("high", 2, "exit 0"), name="high", queue="q", labels=team.urgent())
    team.finished("Succeeded", "high")
    assert team.ready().retries == 0
    assert team.phases()[-5:] == ["Running", "Suspending", "Suspended", "Resuming", "Running"]
    gone = next(version(raw) for type_, raw in pods if type_ == "DELETED")
    assert gone < next(each.version for each in team.states("high") if each.status.phase == "Resuming")


def test_a_retry_keeps_its_place_ahead_of_a_waiting_job(team):
    team.add_queue(gpus=1)
    team.submit(job(pod_spec={"gpus": 1, **SCRIPTED}), queue="q", retryPausePeriodDuration="1s")
    [first] = team.pods(1)
    team.submit(gpu_job("next", 1), name="next", queue="q")
    team.workload("next", found_not_to_fit)
    team.play(first, "Failed")
    eventually(lambda: team.phases().count("Running") == 2)
    assert team.phases("next") == ["Suspended"]


def test_clearing_suspend_starts_no_pod_without_quota(team):
    team.add_queue(gpus=0)
    pods = team.record("Pod")
    team.submit(pod(gpus=1), queue="q")
    team.workload(condition=found_not_to_fit)
    for _ in range(5):
        team.suspend(False)
        eventually(lambda: team.get("AppWrapper", "aw")["spec"]["suspend"])
    team.settle()
    assert team.phases() == ["Suspended"]
    assert "pod" not in {raw["metadata"]["name"] for _, raw in pods}


@pytest.mark.exclusive
def test_lost_assignments_are_fetched_again_for_the_next_attempt(team):
    team.add_queue()
    template = job(pod_spec=SCRIPTED)
    team.submit(template, queue="q", retryPausePeriodDuration="0s")
    [first] = team.pods(1)
    with team.sandbox.without_webhooks():
        team.patch("AppWrapper", "aw", spec={"components": [{"template": template}]})
    team.play(first, "Failed")
    eventually(lambda: team.phases().count("Running") == 2, team.status)
    assert team.pods(1)[0]["metadata"]["labels"]["kueue.x-k8s.io/podset"] == "aw-0"


def test_a_namespace_is_deleted_with_appwrappers_running_in_it(team):
    team.add_queue()
    team.submit(job(), deployment(), queue="q")
    team.ready()
    team.delete("Namespace", team.namespace)
    eventually(lambda: not team.get("Namespace", team.namespace))
    eventually(lambda: team.charged() == 0)


def test_a_deactivated_workload_stops_the_job(team):
    team.add_queue()
    team.submit(job(), queue="q")
    team.ready()
    team.patch("Workload", team.workload()["metadata"]["name"], spec={"active": False})
    team.finished("Suspended")
    assert team.pods() == []


def test_a_deleted_workload_stops_the_job(team):
    team.add_queue()
    team.submit(job(), queue="q")
    team.ready()
    team.patch("ClusterQueue", team.namespace, spec={"stopPolicy": "Hold"})
    team.workload(condition=lambda _: "Active" not in true_conditions(team.get("ClusterQueue", team.namespace)))
    team.delete("Workload", team.workload()["metadata"]["name"])
    team.finished("Suspended")
    assert team.pods() == []


def test_the_maximum_execution_time_stops_the_job(team):
    team.add_queue()
    team.submit(job(), queue="q", labels={names.TIME_LIMIT_LABEL: "2"})
    eventually(lambda: team.phases()[-2:] == ["Suspending", "Suspended"])
    assert (team.workload()["spec"]["active"], team.pods()) == (False, [])


def test_the_queue_and_the_priority_follow_the_labels_and_the_queue_is_fixed_once_admitted(team):
    team.add_queue()
    team.create(typed("scheduling.k8s.io/v1", "PriorityClass", team.namespace, value=7))
    team.submit(job(pod_spec={"priorityClassName": team.namespace}), name="by-pod", queue="nowhere")
    spec = team.workload("by-pod")["spec"]
    assert (spec["priority"], spec["priorityClassRef"]["kind"]) == (7, "PriorityClass")
    team.submit(job(), queue="nowhere")
    team.workload()
    team.patch("AppWrapper", "aw", metadata={"labels": team.urgent()})
    team.workload(condition=lambda each: each["spec"]["priority"] == 100)
    team.patch("AppWrapper", "aw", metadata={"labels": {names.QUEUE_LABEL: "q"}})
    team.ready()
    with pytest.raises(RefusedError, match="queue-name"):
        team.patch("AppWrapper", "aw", metadata={"labels": {names.QUEUE_LABEL: "nowhere"}})


def test_an_admission_check_holds_the_job_and_its_updates_reach_the_pods(team):
    check, since = team.namespace, {"message": "", "lastTransitionTime": "2026-01-01T00:00:00Z"}
    team.create(typed(KUEUE, "AdmissionCheck", check, spec={"controllerName": "example.com/check"}))
    active = {"type": "Active", "status": "True", "reason": "Active", **since}
    team.patch("AdmissionCheck", check, status={"conditions": [active]})
    team.add_queue(admissionChecksStrategy={"admissionChecks": [{"name": check}]})
    team.submit(job(pod_spec=SCRIPTED), queue="q")
    name = team.workload(condition=lambda each: "QuotaReserved" in true_conditions(each))["metadata"]["name"]
    assert team.phases() == ["Suspended"]
    update = {"name": "aw-0", "labels": {"a": "b"}, "nodeSelector": {"c": "d"}, "tolerations": [{"key": "e"}]}
    ready = {"name": check, "state": "Ready", "podSetUpdates": [update], **since}
    team.patch("Workload", name, status={"admissionChecks": [ready]})
    [created] = team.pods(1)
    assert (created["metadata"]["labels"]["a"], created["spec"]["nodeSelector"]) == ("b", {"c": "d"})
    assert "e" in [each["key"] for each in created["spec"]["tolerations"]]


def submit_to_one_rack(team, pods, retries=0, **pod_spec):
    levels = [{"nodeLabel": "rack"}, {"nodeLabel": "kubernetes.io/hostname"}]
    team.create(typed(KUEUE, "Topology", team.namespace, spec={"levels": levels}))
    team.add_queue(flavors={"racks": ({"nodeLabels": {"team": team.namespace}, "topologyName": team.namespace}, 8)})
    # Not the flavor's tolerations: Kueue before 0.17.3 overlooks those, and fails any pod that is not bound at once.
    gang = job(pods=pods, pod_spec={"gpus": 1, **team.placement, **pod_spec}, completionMode="Indexed")
    gang["spec"]["template"]["metadata"] = {"annotations": {"kueue.x-k8s.io/podset-required-topology": "rack"}}
    team.submit(gang, queue="q", retryLimit=retries, fastRecovery="true" if retries else "false")


def test_a_required_topology_keeps_the_pods_in_one_rack(team):
    for name, rack, gpus in (("a", "small", 3), ("b", "large", 2), ("c", "large", 2)):
        team.add_node(name, gpus=gpus, rack=rack)
    submit_to_one_rack(team, pods=4)
    assert not team.ready().attempts
    placed = [each["spec"]["nodeSelector"]["kubernetes.io/hostname"][-1] for each in team.pods()]
    assert sorted(placed) == ["b", "b", "c", "c"]


def test_a_retry_runs_where_kueue_has_placed_it_although_it_prefers_another_node(team):
    team.add_node("only", rack="only")
    submit_to_one_rack(team, pods=1, retries=1)
    team.ready()
    [first] = team.pods(1)
    team.play(first, "Failed")
    eventually(lambda: team.ready().attempt.number == 2)
    [second] = team.pods(1)
    assert second["spec"]["nodeName"] == first["spec"]["nodeName"]
    assert first["spec"]["nodeName"] in str(second["spec"]["affinity"]["nodeAffinity"])


def test_a_pod_that_kueue_takes_off_a_tainted_node_spends_no_retry(team):
    for name in "ab":  # With no other node to move it to, Kueue would evict the whole job.
        team.add_node(name, rack="only")
    submit_to_one_rack(team, pods=1, **SCRIPTED)
    node = eventually(lambda: team.pods(1)[0]["spec"]["nodeSelector"].get("kubernetes.io/hostname"))
    team.patch("Node", node, spec={"taints": [{"key": "repair", "effect": "NoSchedule"}]})
    attempt = eventually(lambda: team.status().attempts)[0]
    assert (attempt.reason, attempt.spent_retry) == ("Disrupted", False)
    assert "UnschedulableOnAssignedNode" in attempt.message


@pytest.mark.parametrize("policy", ["Background", "Foreground", "Orphan"])
def test_deletion_leaves_nothing_and_returns_the_quota(team, policy):
    team.add_queue()
    team.submit(job(), pod(), queue="q")
    team.ready()
    eventually(lambda: team.charged() == 1)
    team.delete("AppWrapper", "aw", propagationPolicy=policy)
    eventually(lambda: not team.get("AppWrapper", "aw"))
    assert team.list("Job") == team.pods() == []
    eventually(lambda: not team.list("Workload") and team.charged() == 0)


@pytest.mark.exclusive
def test_wait_for_pods_ready(team):
    team.sandbox.configure_kueue(waitForPodsReady={"timeout": "5s", "requeuingStrategy": {"backoffBaseSeconds": 1}})
    team.add_queue()
    team.submit(job("prompt"), name="prompt", queue="q")
    team.workload("prompt", lambda each: "PodsReady" in true_conditions(each))
    team.submit(job(pod_spec=SCRIPTED), queue="q", disruptionLimit=1)
    never_ready = team.finished("Failed")
    assert (never_ready.retries, never_ready.disruptions, team.pods()) == (0, 1, [])
    assert team.phases()[3:5] == ["Suspending", "Suspended"]
    assert ["waitForPodsReady timeout" in each.message for each in never_ready.attempts] == [True, True]
    assert team.phases("prompt")[-1] == "Running"


@pytest.mark.parametrize("mode", ["built-in"])
def test_one_that_kueue_hands_to_multikueue_keeps_no_finalizer_of_ours(team):
    team.add_queue()
    team.create(typed(KUEUE, "AdmissionCheck", team.namespace, spec={"controllerName": "kueue.x-k8s.io/multikueue"}))
    checks = {"admissionChecks": [{"name": team.namespace}]}
    team.patch("ClusterQueue", team.namespace, spec={"admissionChecksStrategy": checks})
    eventually(lambda: team.create(appwrapper(job(), queue="q"), dryRun="All")["spec"].get("managedBy"))
    assert "finalizers" not in team.submit(job(), queue="q")["metadata"]
