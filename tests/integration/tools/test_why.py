"""`why` and `wait`, as a user who has one namespace."""

import json
import os
import shlex
import subprocess
import sys

import pytest

from appwrapper.api import names
from tests.commands import run
from tests.integration.harness import KUEUE, eventually
from tests.kubeconfigs import credential, exec_plugin, token_in, with_user
from tests.manifests import GPU, SCRIPTED, job, pod, typed


@pytest.fixture
def user(team):
    return team.user_with("appwrapper-user-role")


def why(kubeconfig, reason, name="aw", words=""):
    """The screen, once it gives this reason."""

    def screen():
        return run("why", name, "--kubeconfig", kubeconfig).output

    return eventually(lambda: f"({reason})" in (text := screen()) and words in text and text, screen, interval=0.3)


def test_queued(team, user):
    admin = team.administrator()
    team.submit(job(pods=2, pod_spec={"gpus": 1, **SCRIPTED}), name="first", queue="q")
    assert "There is no LocalQueue q" in why(user, "QueueMissing", "first")
    team.add_queue(gpus=3)
    team.until("Running", "first")
    team.submit(job("second", pods=2, pod_spec={"gpus": 1}), queue="q")
    screen = why(user, "InsufficientQuota")
    assert f"insufficient unused quota for {GPU}" in screen
    assert f"{GPU}: needs 2\n" in screen
    assert "Not read:   its ClusterQueue: not allowed" in screen
    assert "Not read" not in why(admin, "InsufficientQuota", words=f"{GPU}: needs 2; 1 of 3 free")

    team.submit(pod(gpus=4), name="huge", queue="q")
    why(user, "TooLarge", "huge")
    why(admin, "TooLarge", "huge", f"it needs {GPU} 4, and the queue allows 3")
    table = run("why", "--kubeconfig", user).stdout.splitlines()
    assert [row.split()[:3] for row in table[::3]] == [["NAME", "PHASE", "REASON"], ["huge", "Suspended", "TooLarge"]]
    everywhere = json.loads(run("-A", "why", "--kubeconfig", admin, "-o", "json").stdout)["items"]
    assert [each["name"] for each in everywhere if each["namespace"] == team.namespace] == ["aw", "first", "huge"]

    team.patch("ClusterQueue", team.namespace, spec={"stopPolicy": "Hold"})
    why(admin, "QueueStopped")
    why(user, "QueueInactive")
    workload = team.workload()["metadata"]["name"]
    team.patch("Workload", workload, spec={"active": False})
    assert f"patch workload {workload}" in why(user, "Deactivated")

    rule = {"apiGroups": [names.GROUP], "resources": [names.PLURAL], "verbs": ["get"]}
    team.grant(f"system:serviceaccount:{team.namespace}:narrow", [rule])
    assert "its Workload: not allowed" in why(team.user_with(None, "narrow"), "Queued")


def test_an_admission_check_that_waits_and_then_rejects(team, user):
    team.create(typed(KUEUE, "AdmissionCheck", team.namespace, spec={"controllerName": "example.com/budget"}))
    active = {
        "type": "Active",
        "status": "True",
        "reason": "Up",
        "message": "",
        "lastTransitionTime": "2026-01-01T00:00:00Z",
    }
    team.patch("AdmissionCheck", team.namespace, status={"conditions": [active]})
    team.add_queue(admissionChecksStrategy={"admissionChecks": [{"name": team.namespace}]})
    team.submit(pod(), queue="q")
    why(user, "AdmissionCheck", words=f"{team.namespace} is Pending")
    with waiting(user) as process:
        workload = team.workload()
        checks = [{**workload["status"]["admissionChecks"][0], "state": "Rejected", "message": "over budget"}]
        team.patch("Workload", workload["metadata"]["name"], status={"admissionChecks": checks})
        assert process.wait(60) == 3
        assert "rejected" in process.stderr.read().lower()
    why(team.user_with("view", "viewer"), "Deactivated", words="over budget")


def test_starting(team, user):
    team.submit(job(pods=4, pod_spec={"gpus": 99}), warmupGracePeriodDuration="1h")
    assert "its pods: not allowed" in why(user, "Unschedulable", words="(and 3 more): Unschedulable: 0/")
    screen = why(team.user_with("view", "viewer"), "Unschedulable", words=" and 1 more: Unschedulable: 0/")
    assert "its pods must be ready by " in screen
    assert "otherwise retry 1 of 3 follows" in screen
    assert run("wait", "appwrapper/aw", "--kubeconfig", user, "--for", "admitted").exit_code == 0
    assert run("wait", "aw", "--kubeconfig", user, "--for", "ready", "--timeout", "0").exit_code == 5


def test_failed(team, user):
    team.submit(pod(command="exit 42"), retryLimit=1, retryPausePeriodDuration="0s", failureGracePeriodDuration="0s")
    result = run("wait", "aw", "--kubeconfig", user, "-o", "json")
    assert (result.exit_code, json.loads(result.stdout)["status"]["phase"]) == (3, "Failed")
    assert why(user, "FoundFailedPods").count("FoundFailedPods, exit code 42, node ") == 2


def waiting(kubeconfig):
    """Once it has printed the first phase."""
    command = [sys.executable, "-m", "appwrapper", "wait", "aw", f"--kubeconfig={kubeconfig}", "--timeout=90s"]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    assert "Suspended" in process.stdout.readline()
    return process


def test_wait_sees_a_success_that_deletes_itself(team, user):
    team.submit(pod(command="sleep 1"), spec={"suspend": True}, deleteAfterFinishedDuration="0s")
    why(user, "Suspended", words='"suspend":false')
    with waiting(user) as process:
        team.suspend(False)
        phases = [line.split()[1] for line in process.stdout]
        assert (process.wait(), list(dict.fromkeys(phases))) == (0, ["Resuming", "Running", "Succeeded"])


def test_wait_on_one_that_is_deleted_or_absent(team, user):
    team.submit(pod(), spec={"suspend": True})
    absent = run("wait", "aww", "--kubeconfig", user)
    assert (absent.exit_code, 'did you mean "aw"' in absent.stderr) == (1, True)
    elsewhere = run("why", "aw", "-n", "default", "--kubeconfig", user)
    assert (elsewhere.exit_code, "appwrapper-viewer-role" in elsewhere.stderr) == (1, True)
    with waiting(user) as process:
        team.delete("AppWrapper", "aw")
        assert process.wait(60) == 4


def test_as_another_user(team, user, tmp_path):
    admin, viewer = team.administrator(), f"system:serviceaccount:{team.namespace}:user"
    team.submit(pod(), spec={"suspend": True})
    team.grant("readers", [{"apiGroups": [names.GROUP], "resources": [names.PLURAL], "verbs": ["get"]}], kind="Group")
    as_nobody = with_user(admin, tmp_path / "config", {"token": token_in(admin), "as": "nobody"})
    for command in (["why", "aw"], ["wait", "aw", "--timeout=0"]):
        refusal = 'User "nobody" cannot get resource'
        assert refusal in run(*command, "--kubeconfig", as_nobody).stderr
        assert refusal in run("--as", "nobody", *command, "--kubeconfig", admin).stderr
        for flags in ([f"--as={viewer}"], ["--as-group", "readers", "--as-group", "others"]):
            result = run(*flags, *command, "--kubeconfig", as_nobody)
            assert result.exit_code == {"why": 0, "wait": 5}[command[0]], result.stderr
    assert "or drop --as" in run("why", "aw", "--kubeconfig", user, "--as", "admin").stderr


@pytest.mark.parametrize("through_kubectl", [False, True])
def test_completion_as_another_user(team, user, through_kubectl):
    team.submit(pod(), spec={"suspend": True})

    def completions(who):
        words = ["--as", who, "--kubeconfig", str(team.administrator()), "why", "a"]
        if through_kubectl:
            command, env = ["-c", "import appwrapper.cli as cli; cli.complete_for_kubectl()", *words], {}
        else:
            command = ["-m", "appwrapper"]
            env = {"COMP_WORDS": shlex.join(["appwrapper", *words]), "COMP_CWORD": str(len(words))}
            env["_APPWRAPPER_COMPLETE"] = "complete_bash"
        return subprocess.check_output([sys.executable, *command], env=os.environ | env, text=True).split()

    assert (completions(f"system:serviceaccount:{team.namespace}:user"), completions("nobody")) == (["aw"], [])


def test_a_plugin_that_fails_at_once_or_during_a_wait(team, user, tmp_path):
    team.submit(pod(), spec={"suspend": True})
    why(user, "Suspended")
    expired = credential(token=token_in(user), expirationTimestamp="2020-01-01T00:00:00Z")
    script = f"if test -e {tmp_path}/revoked; then echo Log in first. >&2; exit 7; fi; {expired}"
    path = with_user(user, tmp_path / "config", {"exec": exec_plugin(tmp_path, script)})
    error = f"error: the credential plugin {tmp_path}/login failed with exit code 7; "
    with waiting(path) as process:
        (tmp_path / "revoked").touch()
        assert process.wait(60) == 1
        assert process.stderr.read().startswith(f"Log in first.\n{error}")
    result = run("why", "aw", "--kubeconfig", path)
    assert (result.exit_code, result.stderr.startswith(error)) == (1, True)
