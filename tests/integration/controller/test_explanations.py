"""What the status tells a user who wonders."""

import re

import pytest

from tests.integration.harness import eventually
from tests.manifests import SCRIPTED, deployment, job, pod, pod_status


def obstacle(team, reason):
    return team.until("Running", PodsReady=reason).conditions["PodsReady"].message


def test_unschedulable(team):
    team.submit(pod("small"), pod("huge", gpus=999))
    eventually(lambda: obstacle(team, "Unschedulable").startswith("1 of 2 pods ready; Pod huge: Unschedulable"))
    assert "Insufficient nvidia.com/gpu" in obstacle(team, "Unschedulable")


def test_image_pull(team):
    team.submit(pod(**SCRIPTED))
    status = pod_status("Pending")
    status["containerStatuses"][0]["state"] = {
        "waiting": {"reason": "ImagePullBackOff", "message": 'no image "bsybox"'}
    }
    team.patch("Pod", team.pods(1)[0]["metadata"]["name"], status=status)
    expected = '0 of 1 pod ready; Pod pod: container main: ImagePullBackOff: no image "bsybox"'
    assert obstacle(team, "ImagePullFailed") == expected


def test_crash_loop(team):
    team.submit(deployment(command="exit 5"))
    assert "CrashLoopBackOff, last exit code 5" in obstacle(team, "CrashLooping")


@pytest.mark.parametrize(
    "template",
    [job(pod_spec={"serviceAccountName": "absent"}), deployment(serviceAccountName="absent")],
    ids=["Job", "Deployment"],
)
def test_a_pod_create_that_the_api_server_refuses(team, template):
    team.submit(template)
    assert 'serviceaccount "absent" not found' in obstacle(team, "PodCreateFailed")


def test_a_finalizer_that_holds_a_pod(team):
    template = job(pods=2)
    template["spec"]["template"]["metadata"] = {"finalizers": ["example.com/hold"]}
    team.submit(template)
    team.ready()
    team.suspend()

    def message():
        return team.until("Suspending", QuotaReserved=True).conditions["DeletingResources"].message

    expected = r"Waiting for the deletion of 2 pods \(job-\w+ on node \S+, held by finalizer example.com/hold\)"
    eventually(lambda: re.fullmatch(expected, message()), message)
    for each in team.pods():
        team.patch("Pod", each["metadata"]["name"], metadata={"finalizers": None})
    team.finished("Suspended")


def test_many_pods_start_without_a_write_for_each(team):
    team.submit(job(pods=60))
    assert team.ready().ready_pods == "60/60"
    assert len(team.states()) < 20


def test_columns_and_history(team):
    team.add_queue()
    team.submit(job(pods=2, pod_spec=SCRIPTED), queue="q", retryPausePeriodDuration="0s")
    failed = team.play(team.pods(2)[0], "Failed", exit_code=7)
    eventually(lambda: team.phases().count("Running") == 2)
    for each in team.pods(2):
        team.play(each, "Running")
    team.ready()
    header, row = team.kubectl("get", "appwrappers", "-o", "wide").splitlines()
    assert header.split()[-4:] == ["READY", "RETRIES", "QUEUE", "REASON"]
    assert row.split()[-4:] == ["2/2", "1", "q", "SufficientPodsReady"]
    assert team.kubectl("get", "appwrappers").split()[-2:] == ["2/2", "1"]
    [attempt] = team.get("AppWrapper", "aw")["status"]["attempts"]
    assert attempt.pop("startTime") <= attempt.pop("endTime")
    assert "exited with code 7" in attempt.pop("message")
    assert attempt == {
        "reason": "FailedComponent",
        "pod": failed["metadata"]["name"],
        "container": "main",
        "exitCode": 7,
        "spentRetry": True,
    }
