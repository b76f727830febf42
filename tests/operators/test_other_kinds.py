"""A LeaderWorkerSet and the MPI operator's MPIJob, under their real operators."""

import pytest

from tests.integration.harness import eventually
from tests.manifests import UNTIL_TOLD, job, leader_worker_set, pod_template, training_job
from tests.real.harness import QUEUE

QUICK = {"terminationGracePeriodSeconds": 1}


def two_groups_of_two():
    raw = leader_worker_set(2, 2)
    for role in ("leaderTemplate", "workerTemplate"):
        raw["spec"]["leaderWorkerTemplate"][role] = pod_template(restartPolicy="Always", **QUICK)
    return raw


def mpi_job():
    roles = {"Launcher": (1, UNTIL_TOLD), "Worker": (3, "sleep infinity")}
    raw = training_job("MPIJob", roles, pod_spec=QUICK, runPolicy={"backoffLimit": 0})
    return {**raw, "apiVersion": "kubeflow.org/v2beta1"}


def uids(pods):
    return {each["metadata"]["uid"] for each in pods}


def pod_named(team, part):
    return next(each for each in team.pods() if part in each["metadata"]["name"])


@pytest.mark.parametrize("build", [two_groups_of_two, mpi_job])
def test_it_starts_makes_room_for_an_urgent_job_and_comes_back(team, build):
    team.set_quota(pods=4)
    team.submit(build(), queue=QUEUE)
    assert team.ready().ready_pods == "4/4"
    first = uids(team.pods(4))
    team.submit(job("urgent", pods=4, pod_spec=QUICK), name="urgent", queue=QUEUE, labels=team.urgent())
    team.ready("urgent")
    assert (team.status().phase, team.pods()) == ("Suspended", [])
    team.delete("AppWrapper", "urgent")
    assert (team.ready().retries, first & uids(team.pods(4))) == (0, set())


def test_a_leader_worker_set_replaces_a_group_by_itself(cluster, team):
    team.submit(two_groups_of_two(), queue=QUEUE, retryLimit=0)
    team.ready()
    first = uids(team.pods(4))
    cluster.kill(pod_named(team, "lws-1-1"))
    eventually(lambda: len(uids(team.pods()) - first) == 2)
    status = team.until("Running", PodsReady=True, Unhealthy=False)
    assert (status.attempt.number, len(first & uids(team.pods(4)))) == (1, 2)


def test_a_leader_worker_set_whose_workers_crash_before_they_are_ready_fails(team):
    raw = two_groups_of_two()
    worker = pod_template("exit 3", restartPolicy="Always", **QUICK)
    worker["spec"]["containers"][0]["readinessProbe"] = {"tcpSocket": {"port": 80}}
    raw["spec"]["leaderWorkerTemplate"]["workerTemplate"] = worker
    team.submit(raw, queue=QUEUE, retryLimit=0, admissionGracePeriodDuration="1h")
    eventually(lambda: any(each["reason"] == "RecreateGroupOnPodRestart" for each in team.list("Event")))
    # The operator keeps replacing the groups, so it is chance whether pods are missing or only unready.
    team.annotate(admissionGracePeriodDuration="0s", warmupGracePeriodDuration="0s")
    assert team.finished("Failed").reason == "InsufficientPodsReady"
    assert team.pods() == []


def test_a_leader_worker_set_whose_worker_keeps_crashing_in_place_fails(team):
    raw = two_groups_of_two()
    # The file /tmp/done is on a volume, so it is still there when the container restarts.
    worker = pod_template(f"{UNTIL_TOLD}; sleep 2; exit 3", restartPolicy="Always", **QUICK)
    worker["spec"]["volumes"] = [{"name": "tmp", "emptyDir": {}}]
    worker["spec"]["containers"][0]["volumeMounts"] = [{"name": "tmp", "mountPath": "/tmp"}]
    raw["spec"]["leaderWorkerTemplate"] |= {"workerTemplate": worker, "restartPolicy": "None"}
    # The grace period outlasts the kubelet's first back-off, so the worker is ready again for a moment within it.
    team.submit(raw, queue=QUEUE, retryLimit=0, failureGracePeriodDuration="15s")
    team.ready()
    pods = team.record("Pod")
    team.kubectl("exec", "lws-1-1", "--", "touch", "/tmp/done")
    assert team.finished("Failed").reason == "FoundFailedPods"
    containers = [container for _, each in pods for container in each["status"].get("containerStatuses", [])]
    assert any(container["restartCount"] for container in containers)
    assert team.pods() == []


def test_an_mpi_job_is_retried_after_a_worker_fails_and_then_succeeds(cluster, team):
    team.submit(mpi_job(), queue=QUEUE, retryPausePeriodDuration="0s", failureGracePeriodDuration="2s")
    team.ready()
    cluster.kill(pod_named(team, "worker-1"))
    eventually(lambda: team.status().attempt.number == 2)
    team.ready()
    team.kubectl("exec", pod_named(team, "launcher")["metadata"]["name"], "--", "touch", "/tmp/done")
    failed, succeeded = team.finished("Succeeded").attempts
    assert (failed.pod, failed.exit_code, failed.spent_retry, succeeded.reason) == (
        "train-worker-1",
        137,
        True,
        "Succeeded",
    )
    assert [each["status"]["phase"] for each in team.pods()] == ["Succeeded"]
