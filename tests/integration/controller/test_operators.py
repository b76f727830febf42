"""With the real JobSet, Kubeflow and KubeRay operators, each with Kueue's integration on."""

import pytest

from appwrapper.api import names
from appwrapper.formats.objects import true_conditions
from tests.integration.harness import eventually, version
from tests.manifests import (
    SCRIPTED,
    job,
    jobset,
    leader_worker_set,
    pod,
    pod_template,
    ray_cluster,
    replicated,
    training_job,
    typed,
)

FOREVER, BRIEF, CRASH = "sleep infinity", "sleep 3", "sleep 1; exit 1"


def submit(team, *components, **settings):
    team.add_queue()
    team.submit(*components, queue="q", **settings)


def succeeds_once(team):
    assert team.finished("Succeeded").retries == 0
    assert team.phases().count("Running") == 1
    assert {each["status"]["phase"] for each in team.pods()} <= {"Succeeded", "Failed"}
    assert len(team.list("Workload")) == 1


def charged(workload):
    return [each["count"] for each in workload.get("status", {}).get("admission", {}).get("podSetAssignments", [])]


@pytest.mark.parametrize(
    ("kind", "roles"),
    [
        ("PyTorchJob", {"Master": (1, BRIEF), "Worker": (2, FOREVER)}),
        ("TFJob", {"PS": (1, FOREVER), "Worker": (2, BRIEF)}),
        ("XGBoostJob", {"Master": (1, BRIEF), "Worker": (1, BRIEF)}),
        ("PaddleJob", {"Worker": (2, BRIEF)}),
        ("JAXJob", {"Worker": (2, BRIEF)}),
        ("MPIJob", {"Launcher": (1, BRIEF), "Worker": (2, FOREVER)}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_training_job_is_charged_and_succeeds_by_its_own_verdict(team, kind, roles):
    submit(team, training_job(kind, roles))
    succeeds_once(team)
    assert charged(team.workload()) == [count for count, _ in roles.values()]


@pytest.mark.parametrize(
    "policy", [{"cleanPodPolicy": "All"}, {"cleanPodPolicy": "Running"}, {"ttlSecondsAfterFinished": 0}]
)
def test_a_training_jobs_clean_up_is_no_failure(team, policy):
    submit(team, training_job("TFJob", {"Chief": (1, "sleep 1"), "PS": (1, FOREVER)}, runPolicy=policy))
    succeeds_once(team)


@pytest.mark.parametrize("policy", [{}, {"cleanPodPolicy": "All"}])
def test_a_training_job_fails_by_its_own_verdict(team, policy):
    submit(team, training_job("PyTorchJob", {"Master": (1, CRASH)}, runPolicy=policy), retryLimit=0)
    [attempt] = team.finished("Failed").attempts
    assert (attempt.reason, attempt.pod, attempt.exit_code) == ("FailedComponent", "train-master-0", 1)


@pytest.mark.parametrize(("settings", "phase"), [({}, "Succeeded"), ({"terminalExitCodes": "130"}, "Failed")])
def test_a_training_job_restarts_its_own_pod(team, settings, phase):
    submit(team, training_job("PyTorchJob", {"Master": (1, "")}, "ExitCode", SCRIPTED), **settings)
    [first] = team.pods(1)
    team.play(first, "Running")
    team.ready()
    team.play(first, "Failed", exit_code=130, container="pytorch")
    [second] = eventually(lambda: [each for each in team.pods() if each["metadata"]["uid"] != first["metadata"]["uid"]])
    team.play(second, "Running")
    team.settle()
    team.until("Running", PodsReady=True, Unhealthy=bool(settings))
    team.patch(
        "AppWrapper", "aw", metadata={"annotations": {f"{names.ANNOTATION_PREFIX}failureGracePeriodDuration": "0s"}}
    )
    if not settings:
        team.play(second, "Succeeded")
    assert team.finished(phase).retries == 0


@pytest.mark.parametrize("policy", [{"operator": "Any"}, {"operator": "All", "targetReplicatedJobs": ["driver"]}])
def test_a_jobset_completes_while_some_of_its_jobs_run(team, policy):
    submit(team, jobset(replicated("driver", "sleep 1"), replicated("workers", replicas=2), successPolicy=policy))
    succeeds_once(team)


def test_a_jobsets_collected_pod_is_not_missed(team):
    pair = {**replicated("a"), "template": {"spec": job(pods=2, pod_spec=SCRIPTED)["spec"]}}
    submit(team, jobset(pair))
    done, busy = team.pods(2)
    team.play(done, "Succeeded")
    team.play(busy, "Running")
    team.path("JobSet", api_version="jobset.x-k8s.io/v1alpha2")
    eventually(lambda: team.get("JobSet", "jobset")["status"]["replicatedJobsStatus"][0]["ready"])
    team.delete("Pod", done["metadata"]["name"])
    team.settle()
    team.until("Running", PodsReady=True, Unhealthy=False)


def test_a_jobset_that_deletes_itself_has_succeeded(team):
    submit(team, jobset(replicated("a", "sleep 1"), ttlSecondsAfterFinished=0))
    succeeds_once(team)


def test_a_jobset_restarts_itself_and_then_fails(team):
    submit(team, jobset(replicated("a", CRASH), failurePolicy={"maxRestarts": 1}), retryLimit=0)
    pods = team.record("Pod")
    assert [each.reason for each in team.finished("Failed").attempts] == ["FailedComponent"]
    assert len({raw["metadata"]["uid"] for _, raw in pods}) == 2


@pytest.mark.parametrize(
    ("second", "spec"),
    [
        ({"dependsOn": [{"name": "a", "status": "Complete"}]}, {}),
        ({}, {"startupPolicy": {"startupPolicyOrder": "InOrder"}}),
    ],
    ids=["dependsOn", "InOrder"],
)
def test_a_jobsets_later_stage_is_not_late(team, second, spec):
    submit(team, jobset(replicated("a", pod_spec=SCRIPTED), replicated("b", "sleep 1", **second), **spec))
    [first] = team.pods(1)
    team.patch(
        "AppWrapper", "aw", metadata={"annotations": {f"{names.ANNOTATION_PREFIX}admissionGracePeriodDuration": "2s"}}
    )
    # Another AppWrapper with the same deadline shows when it has passed.
    team.submit(job("late", suspend=True), name="late", admissionGracePeriodDuration="2s")
    team.until("Resetting", "late")
    team.play(first, "Succeeded")
    succeeds_once(team)


def test_a_ray_cluster_that_says_failed_while_it_starts_is_not_failed(team):
    submit(team, ray_cluster(replicas=1), retryLimit=0)
    eventually(lambda: team.pods())
    team.path("RayCluster", api_version="ray.io/v1")
    team.patch("RayCluster", "ray", status={"state": "failed"})
    assert team.ready().ready_pods == "2/2"


def test_every_ray_host_is_charged_before_any_pod_starts(team):
    workloads, pods = team.record("Workload"), team.record("Pod")
    submit(team, ray_cluster(replicas=1, numOfHosts=2))
    assert team.ready().ready_pods == "3/3"
    paid = next(version(raw) for _, raw in workloads if charged(raw) == [1, 2])
    assert paid < min(version(raw) for _, raw in pods)


def test_an_admission_of_the_counts_from_before_a_correction_is_replaced(team):
    """The test writes that admission, as Kueue's scheduler does when it loses the race."""
    team.add_queue()
    team.patch("ClusterQueue", team.namespace, spec={"stopPolicy": "Hold"})
    eventually(lambda: "Stopped" in str(team.get("ClusterQueue", team.namespace).get("status")))
    workloads, pods = team.record("Workload"), team.record("Pod")
    team.submit(job(pods=2), queue="q")
    first = team.workload(condition=lambda each: each.get("status"))["metadata"]
    share = {"name": "aw-0", "count": 1, "flavors": {"cpu": f"{team.namespace}-plain"}, "resourceUsage": {"cpu": "10m"}}
    held = {"status": "True", "reason": "Admitted", "message": "", "lastTransitionTime": first["creationTimestamp"]}
    admission = {"clusterQueue": team.namespace, "podSetAssignments": [share]}
    conditions = [{"type": each, **held} for each in ("QuotaReserved", "Admitted")]
    team.patch("Workload", first["name"], status={"admission": admission, "conditions": conditions})
    team.workload(condition=lambda each: each["metadata"]["uid"] != first["uid"])
    team.patch("ClusterQueue", team.namespace, spec={"stopPolicy": "None"})
    team.ready()
    paid = next(version(raw) for _, raw in workloads if charged(raw) == [2])
    assert paid < min(version(raw) for _, raw in pods)


@pytest.mark.exclusive
@pytest.mark.parametrize(
    ("components", "alone", "ours"),
    [
        ([ray_cluster(replicas=1, numOfHosts=2)], [1, 1], [1, 2]),
        ([pod(), training_job("TFJob", {"Worker": (2, FOREVER)})], [1], [1, 2]),
    ],
    ids=["numOfHosts", "TFJob"],
)
def test_an_undercount_that_kueue_has_already_admitted_is_replaced(team, components, alone, ours):
    team.add_queue()
    workloads, pods = team.record("Workload"), team.record("Pod")
    with team.sandbox.without_webhooks(), team.sandbox.frozen("controller"):
        team.submit(*components, queue="q")
        team.workload(condition=lambda each: charged(each) == alone)
        eventually(lambda: not team.get("AppWrapper", "aw")["spec"].get("suspend"))
    team.ready()
    paid = next(version(raw) for _, raw in workloads if charged(raw) == ours)
    assert paid < min(version(raw) for _, raw in pods)
    assert team.phases().count("Resuming") == 1


def test_a_miscounted_leader_worker_set_asks_kueue_for_all_its_pods(team):
    team.add_queue(gpus=3)
    lws = leader_worker_set(2, 3, leader=False)
    lws["spec"]["leaderWorkerTemplate"]["workerTemplate"] = {"spec": pod(gpus=1)["spec"]}
    team.submit(
        {"template": lws, "podSets": [{"path": "template.spec.leaderWorkerTemplate.workerTemplate", "replicas": 4}]},
        queue="q",
    )
    workload = team.workload(condition=lambda each: "(6)" in str(each.get("status")))
    assert ([each["count"] for each in workload["spec"]["podSets"]], team.phases()) == ([6], ["Suspended"])


@pytest.mark.parametrize("shutdown", [False, True])
@pytest.mark.parametrize(
    ("state", "outcome", "phase"), [("Complete", "SUCCEEDED", "Succeeded"), ("Failed", "FAILED", "Failed")]
)
def test_a_ray_job(team, shutdown, state, outcome, phase):
    """The operator builds the cluster and cleans up. With no live Ray to ask, the test writes the verdict for it."""
    spec = {
        "entrypoint": "true",
        "rayClusterSpec": ray_cluster(replicas=1)["spec"],
        "shutdownAfterJobFinishes": shutdown,
    }
    submit(team, typed("ray.io/v1", "RayJob", "ray", spec={**spec, "submissionMode": "HTTPMode"}), retryLimit=0)
    team.ready()
    ended = {"jobDeploymentStatus": state, "jobStatus": outcome, "endTime": "2026-01-01T00:00:00Z"}
    team.patch("RayJob", "ray", status=ended)
    assert (team.finished(phase).retries, team.pods()) == (0, [])
    team.workload(condition=lambda each: "Finished" in true_conditions(each))


def test_a_ray_service_runs_while_only_its_head_is_ready(team):
    """KubeRay keeps a worker unready until Ray Serve has a replica on it."""
    cluster = ray_cluster(replicas=2, template=pod_template(**SCRIPTED))
    submit(team, typed("ray.io/v1", "RayService", "ray", spec={"rayClusterConfig": cluster["spec"]}))
    assert (team.ready().ready_pods, len(team.pods(3)), charged(team.workload())) == ("1/1", 3, [1, 2])
    team.delete("AppWrapper", "aw")
    eventually(lambda: not team.get("AppWrapper", "aw"))
    assert team.pods() == []
