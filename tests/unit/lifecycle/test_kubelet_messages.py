"""What the status and `why` say of what a real kubelet wrote, and when the quota is given up."""

import pytest

from appwrapper.lifecycle.facts.records import Pod
from tests.unit.lifecycle.recordings import (
    DAY,
    FAILED,
    RUNNING,
    has_exit,
    why,
    without_job,
)
from tests.unit.lifecycle.replay import Replay, recording, states

# Containers that stay.


def test_a_container_that_outlives_the_work_is_named():
    replay = Replay("main-ends-beside-second-container")
    last = states(replay.steps)[-1]
    replay.play().wait(DAY)
    words = "container main has ended, but container mesh-agent runs on"
    assert (replay.outcome, replay.scenario.condition("PodsReady")) == (RUNNING, ("True", "ContainersLeftRunning"))
    assert words in replay.scenario.message("PodsReady")
    assert words in why(replay, [last]).summary
    assert "restartPolicy: Always" in str(why(replay, [last]).advice)


@pytest.mark.parametrize(("after", "is_forced"), [(11, False), (89, False), (400, True)])
def test_the_quota_is_kept_while_a_kubelet_stops_a_container(after, is_forced):
    """The pod has its 90 seconds, as when the forceful period was lowered after its attempt had begun."""
    replay = Replay("ignores-sigterm-90s", forcefulDeletionGracePeriodDuration="10s")
    replay.play(until=lambda raw: "deletionTimestamp" in raw["metadata"])
    scenario = replay.scenario.suspend().step().step(after=after, components=[])
    assert (scenario.holds_quota, bool(scenario.deletions)) == (True, is_forced)


# What the message says.


@pytest.mark.parametrize(
    ("name", "cause", "advice"),
    [
        ("oom-killed", "exited with code 137 (OOMKilled)", "for want of memory"),
        ("emptydir-limit", 'Evicted: Usage of EmptyDir volume "v" exceeds the limit "5Mi"', "storage limit"),
        ("ephemeral-storage-limit", "Evicted: Pod ephemeral local storage usage exceeds", "storage limit"),
        ("pod-deadline", "DeadlineExceeded: Pod was active on the node longer than", "activeDeadlineSeconds"),
        ("liveness-kill", "exited with code 137 after Unhealthy: Liveness probe failed", "liveness probe"),
        ("poststart-fails", "after FailedPostStartHook", "postStart hook"),
        ("missing-configmap-volume", 'FailedMount: MountVolume.SetUp failed for volume "data"', "not be mounted"),
        ("missing-command", "executable file not found", "could not start"),
        ("missing-command-onfailure", "executable file not found", "could not start"),
        ("missing-configmap-env", 'CreateContainerConfigError: configmap "absent" not found', "obstacle"),
        ("missing-image", "localhost/missing:1", "obstacle"),
        ("init-fails", "container init exited with code 7", "logs"),
        ("init-crash-loop", "container init: CrashLoopBackOff, last exit code 7", "obstacle"),
        ("sidecar-crash-loop", "container side: CrashLoopBackOff, last exit code 9", "logs"),
        ("main-fails-beside-second-container", "exited with code 3; still running: logger", "logs"),
    ],
)
def test_the_message_names_the_kubelets_cause(name, cause, advice):
    replay = Replay(name, retryLimit=0).play().wait(400)
    found = why(replay)
    assert replay.outcome == FAILED
    assert cause in replay.message
    assert cause in found.summary
    assert advice in found.advice[0]
    assert ("memory" in str(found.advice)) is (name == "oom-killed")


@pytest.mark.parametrize("name", ["missing-configmap-volume", "missing-image"])
def test_a_container_that_is_deleted_before_it_starts_was_not_lost(name):
    raw = states(recording(name))[-1]
    raw["metadata"].update(deletionTimestamp="2026-12-26T19:17:04Z", deletionGracePeriodSeconds=3)
    raw["status"]["containerStatuses"] = states(recording("reboot-runtime-wiped"))[-1]["status"]["containerStatuses"]
    assert (Pod.parse(raw).disruption, Pod.parse(raw).exits) == (None, ())


def test_a_probe_is_not_blamed_for_an_exit_that_no_signal_caused():
    steps = recording("liveness-kill")
    for raw in filter(has_exit, states(steps)):
        raw["status"]["containerStatuses"][0]["state"]["terminated"]["exitCode"] = 3
    assert Replay(steps).play().message.endswith("container main exited with code 3; retry 1 of 3 follows")


@pytest.mark.parametrize(
    ("name", "words"), [("init-fails", "logs {} -c init"), ("init-crash-loop", "--previous {} -c init")]
)
def test_why_points_at_the_log_of_the_container_that_failed(name, words):
    steps = without_job(name)
    pod = states(steps)[-1]
    replay = Replay(steps, retryLimit=0, deletionOnFailureGracePeriodDuration="1h").play().wait(400)
    assert words.format(pod["metadata"]["name"]) in why(replay, [pod]).advice[0]


@pytest.mark.parametrize("limit", [0, 3])
@pytest.mark.parametrize("wait", [0, 7200])
def test_why_does_not_advise_keeping_the_pods_when_that_is_set(limit, wait):
    replay = Replay("init-fails", retryLimit=limit, deletionOnFailureGracePeriodDuration="1h").play()
    replay.scenario.step(after=wait)
    assert "deletionOnFailureGracePeriodDuration" not in str(why(replay).advice)
