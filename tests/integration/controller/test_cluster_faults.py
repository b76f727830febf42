"""Outages and other people's edits spend no retry, and what blocks a job is quoted, in either Workload mode."""

import time

import pytest

from appwrapper.api import names
from appwrapper.formats.objects import true_conditions
from appwrapper.tools.offline.metadata import strip_server_fields
from appwrapper.tools.sandbox.access import answers
from tests.integration.harness import eventually
from tests.integration.scraping import samples
from tests.integration.webhook import webhook
from tests.manifests import SCRIPTED, deployment, job, pod, ray_cluster, training_job

HASTY = {"admissionGracePeriodDuration": "1s", "retryPausePeriodDuration": "0s"}
KEEP = "example.org/keep"
ADMISSION_GRACE = "admissionGracePeriodDuration"


@pytest.fixture(params=["built-in", "own"])
def mode(request):
    return request.param


@pytest.fixture(autouse=True)
def queue(team):
    team.add_queue()


def held(raw):
    return {**raw, "metadata": {**raw["metadata"], "finalizers": [KEEP]}}


def outlast(team, seconds):
    """Returns the status once the present attempt is so old."""
    started = team.status().attempt.started_at
    eventually(lambda: time.time() > started + seconds, patience=seconds + 60)
    return team.status()


def test_a_webhook_that_is_down_spends_no_retry(team):
    with webhook(team, "jobs", delay=None, timeout=1):
        team.submit(job(), queue="q", admissionGracePeriodDuration="5s")
        waiting = team.until("Resuming", PodsReady="WaitingForCluster")
        assert 'failed calling webhook "tenant.example.com"' in waiting.conditions["PodsReady"].message
        assert outlast(team, 8).phase == "Resuming"
    assert team.ready().attempts == ()


@pytest.mark.exclusive
@pytest.mark.long
def test_a_retry_waits_while_kueue_is_down(team):
    periods = {"admissionGracePeriodDuration": "5s", "retryPausePeriodDuration": "10s"}
    team.submit(job(pod_spec=SCRIPTED), queue="q", retryLimit=1, **periods)
    team.play(team.pods(1)[0], "Failed")
    team.until("Resetting", ResourcesDeployed=False)  # The old pod cannot go while Kueue's webhook for pods is down.
    with team.sandbox.stopped("kueue"):
        waiting = team.until("Resuming", PodsReady="WaitingForCluster")
        assert "mjob.kb.io" in waiting.conditions["PodsReady"].message
        assert outlast(team, 8).phase == "Resuming"
    assert team.until("Running").retries == 1


@pytest.mark.long
def test_a_webhook_that_takes_longer_than_a_lease_works(team):
    with webhook(team, "jobs", delay=16) as slow:
        team.submit(job(), queue="q", admissionGracePeriodDuration="10s")
        assert (team.ready().attempts, slow.reviewed) == ((), ["job"])


@pytest.mark.exclusive
@pytest.mark.long
def test_an_outage_of_the_api_server_is_seen_and_does_not_count(team):
    sandbox = team.sandbox
    periods = {"warmupGracePeriodDuration": "20s", "failureGracePeriodDuration": "20s"}
    team.submit(pod("starting", **SCRIPTED), name="starting", queue="q", **periods)
    team.submit(deployment(**SCRIPTED), name="healing", queue="q", **periods)
    [starting], [healing] = team.pods(1, "starting"), team.pods(1, "healing")
    team.play(healing, "Running")
    team.ready("healing")
    team.play(healing, "Running", ready=False)
    deadline = team.until("Running", "healing", Unhealthy=True).attempt.trouble.deadline
    probes, metrics = (sandbox.argument("controller", f"--{each}-address") for each in ("health", "metrics"))
    assert samples(sandbox, metrics)["appwrapper_watch_up", "pods"] == 1
    with sandbox.frozen("kube-apiserver"):
        eventually(lambda: not answers(f"http://{probes}/readyz"))
        assert samples(sandbox, metrics)["appwrapper_watch_up", "pods"] == 0
        eventually(lambda: time.time() > deadline + 1)
    eventually(lambda: answers(f"http://{probes}/readyz"))
    for name, waiting in (("starting", starting), ("healing", healing)):
        eventually(lambda name=name: team.status(name).attempt.outages, lambda name=name: team.status(name))
        team.play(waiting, "Running")
    assert [team.ready(name).attempts for name in ("starting", "healing")] == [(), ()]


def test_after_a_drain_that_leaves_no_room_it_gives_its_quota_back(team):
    node = team.add_node("only")
    periods = {"warmupGracePeriodDuration": "5s", "retryPausePeriodDuration": "2s"}
    team.submit(pod(**team.placement), queue="q", retryLimit=0, **periods)
    team.ready()
    team.kubectl("drain", node, "--force")
    queued = team.finished("Suspended")
    assert (queued.retries, queued.attempts[-1].reason) == (0, "Unschedulable")
    assert (
        "requeueAt"
        in team.workload(condition=lambda each: "Evicted" in true_conditions(each))["status"]["requeueState"]
    )
    team.kubectl("uncordon", node)
    assert team.ready().retries == 0


def test_a_pod_that_was_replaced_stays_ours(team):
    team.submit(pod(), queue="q", failureGracePeriodDuration="0s")
    team.ready()
    exported = team.get("Pod", "pod")
    team.call("PUT", team.path("Pod", "pod"), {**exported, "metadata": {"name": "pod"}})
    team.settle()
    assert (team.status().phase, team.status().attempts) == ("Running", ())
    team.delete("AppWrapper", "aw")
    eventually(lambda: not team.get("AppWrapper", "aw"))
    assert not team.get("Pod", "pod")


def test_a_deployment_that_was_replaced_restarts_and_leaves_no_pod_behind(team):
    team.submit(deployment(), queue="q", retryLimit=0, failureGracePeriodDuration="1s", retryPausePeriodDuration="1h")
    team.ready()
    team.call("PUT", team.path("Deployment", "deployment"), deployment())
    assert team.until("Resetting", ResourcesDeployed=False, Unhealthy="Disrupted").retries == 0
    assert team.list("Pod") == []


@pytest.mark.exclusive
@pytest.mark.long
def test_a_job_with_a_ttl_of_0_that_completes_during_a_restart_succeeds(team):
    team.submit(job(pod_spec=SCRIPTED, ttlSecondsAfterFinished=0), queue="q")
    [running] = team.pods(1)
    with team.sandbox.stopped("controller"):
        team.play(running, "Succeeded")
        eventually(lambda: "Complete" in true_conditions(team.get("Job", "job")))
    team.finished("Succeeded")
    eventually(lambda: not team.get("Job", "job"))


@pytest.mark.parametrize("owners", ["kept", "stripped"])
def test_a_job_that_is_restored_with_its_status_and_its_workload_runs_again_and_is_charged_once(team, owners):
    team.submit(deployment(), queue="q", retryLimit=0, retryPausePeriodDuration="0s")
    team.ready()
    outlast(team, 6)  # A restore is known by its creation time, less an allowance for clocks that differ.
    backup = [team.get("AppWrapper", "aw"), team.workload(), team.get("Deployment", "deployment")]
    status = backup[0]["status"]
    team.delete("AppWrapper", "aw")
    eventually(lambda: not team.get("AppWrapper", "aw") and not team.list("Workload"))
    for raw in backup:
        strip_server_fields(raw)
        if owners == "stripped":
            raw["metadata"].pop("ownerReferences", None)
    team.patch("ClusterQueue", team.namespace, spec={"stopPolicy": "Hold"})  # Until the status is back.
    eventually(lambda: "Active" not in true_conditions(team.get("ClusterQueue", team.namespace)))
    for raw in reversed(backup):
        team.create(raw)
    team.finished("Suspended")
    team.patch("AppWrapper", "aw", status=status)
    team.patch("ClusterQueue", team.namespace, spec={"stopPolicy": "None"})
    eventually(lambda: team.ready().attempt.number > 1)
    uid = team.get("AppWrapper", "aw")["metadata"]["uid"]
    eventually(lambda: [each["metadata"]["labels"][names.JOB_UID_LABEL] for each in team.list("Workload")] == [uid])
    eventually(lambda: team.charged() == 1)
    # The restored Deployment has started a pod of its own, which the garbage collector takes at its own pace.
    eventually(lambda: [each["metadata"]["labels"][names.UID_LABEL] for each in team.pods()] == [uid])


def test_a_finalizer_that_keeps_a_pods_name_spends_no_retry(team):
    periods = {**HASTY, "failureGracePeriodDuration": "0s", "forcefulDeletionGracePeriodDuration": "1s"}
    team.submit(held(pod(**SCRIPTED)), queue="q", retryLimit=1, **periods)
    team.play(team.pods(1)[0], "Failed")
    assert KEEP in team.until("Resuming", PodsReady="WaitingForCluster").conditions["PodsReady"].message
    assert outlast(team, 3).phase == "Resuming"
    team.patch("Pod", "pod", metadata={"finalizers": None})
    assert team.until("Running").retries == 1
    team.patch("Pod", "pod", metadata={"finalizers": None})


@pytest.mark.parametrize("mode", ["built-in"])  # The other sandbox has no training operator.
def test_a_finalizer_that_keeps_the_name_of_an_operators_pod_spends_no_retry(team):
    periods = {"admissionGracePeriodDuration": "10s", "forcefulDeletionGracePeriodDuration": "1s"}
    training = training_job("PyTorchJob", {"Master": (1, "")}, pod_spec=SCRIPTED)
    team.submit(training, queue="q", retryLimit=1, retryPausePeriodDuration="1s", **periods)
    [first] = team.pods(1)
    team.patch("Pod", "train-master-0", metadata={"finalizers": [KEEP]})
    team.play(first, "Failed", container="pytorch")
    [_, blocked, *_] = eventually(lambda: len(attempts := team.status().attempts) > 1 and attempts, team.status)
    assert (blocked.reason, KEEP in blocked.message) == ("WaitingForCluster", True)
    team.patch("Pod", "train-master-0", metadata={"finalizers": None})
    eventually(lambda: [each for each in team.pods() if each["metadata"]["uid"] != first["metadata"]["uid"]])
    assert team.status().retries == 1


def test_a_refused_deletion_is_quoted(team):
    team.submit(job(), queue="q")
    team.ready()
    with webhook(team, "jobs", operation="DELETE", denial="Jobs are precious"):
        team.delete("AppWrapper", "aw")
        eventually(lambda: "Jobs are precious" in team.until("Terminating").conditions["DeletingResources"].message)
    eventually(lambda: not team.get("AppWrapper", "aw"))


@pytest.mark.parametrize(
    "pod_spec",
    [
        {"serviceAccountName": "absent"},
        {"runtimeClassName": "absent"},
        {"volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": "absent"}}]},
    ],
    ids=["account", "class", "claim"],
)
def test_a_missing_object_is_quoted(team, pod_spec):
    team.submit(job(pod_spec=pod_spec))
    eventually(lambda: '"absent"' in team.until("Running").conditions["PodsReady"].message, team.status)


@pytest.mark.parametrize("mode", ["built-in"])  # The other sandbox has no KubeRay.
def test_an_operators_rejection_is_quoted_and_not_retried(team):
    team.submit(ray_cluster("r" * 54, replicas=1), queue="q")
    assert "use at most 53" in team.warnings
    eventually(lambda: "53 characters" in team.until("Running").conditions["PodsReady"].message, team.status)
    team.patch("AppWrapper", "aw", metadata={"annotations": {f"{names.ANNOTATION_PREFIX}{ADMISSION_GRACE}": "0s"}})
    assert team.finished("Failed").retries == 0


def test_a_create_that_can_never_be_valid_is_not_retried(team):
    with webhook(team, "jobs", denial='spec.template.spec.hostname: Required value: say "where"'):
        team.submit(job(), queue="q", **HASTY)
        failed = team.finished("Failed")
    assert (failed.retries, failed.conditions.reason("Unhealthy")) == (0, "CreateFailed")
