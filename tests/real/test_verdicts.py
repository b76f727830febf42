"""Verdicts on what a real node can be made to do. `tests/unit/lifecycle/test_kubelet.py` has the variations of each."""

import re

import pytest

from appwrapper.formats.objects import true_conditions
from tests.integration.harness import eventually
from tests.manifests import container, job, pod
from tests.real.harness import QUEUE

STRICT = {"retryableExitCodes": "42"}
QUICK = {"terminationGracePeriodSeconds": 1}
DISRUPTED, RETRIED, FAILED = ("Resetting", 0, 1), ("Resetting", 1, 0), ("Failed", 0, 0)


def outcome(team, name="aw"):
    """Returns the phase, the retries and the disruptions, once the first attempt has ended."""
    eventually(lambda: team.status(name).attempts, lambda: team.why(name), patience=150, interval=0.3)
    status = team.status(name)
    return status.phase, status.retries, status.disruptions


def message(team, name="aw"):
    return team.status(name).attempts[0].message


def on_node(node):
    return {"nodeSelector": {"kubernetes.io/hostname": node}, **QUICK}


def submit_each(team, components, **settings):
    """Wraps each component under its own name, and returns when all are ready."""
    for each in components:
        team.submit(each, name=each["metadata"]["name"], queue=QUEUE, **settings)
    for each in components:
        team.ready(each["metadata"]["name"])


# The node's doing.


@pytest.mark.exclusive
@pytest.mark.parametrize(
    ("is_noticed", "runtime_state"),
    [(False, True), (False, False), (True, True)],
    ids=["quick", "runtime wiped", "slow"],
)
def test_a_reboot_is_a_disruption(cluster, team, is_noticed, runtime_state):
    node = cluster.workers[0]
    limits = {"gives-up": 0, "heals": 6, "fails-later": 1}
    jobs = [job(name, pod_spec=on_node(node), backoffLimit=limit) for name, limit in limits.items()]
    submit_each(team, jobs, **STRICT)

    cluster.cut_power(node)
    if is_noticed:
        eventually(lambda: "Ready" not in true_conditions(cluster.node(node)), patience=120, interval=0.5)
    cluster.boot(node, runtime_state=runtime_state)

    assert outcome(team, "gives-up") == DISRUPTED
    assert team.status("gives-up").attempts[0].exit_code == 0
    for name in ("heals", "fails-later"):
        status = team.until("Running", name, PodsReady=True, Unhealthy="FoundNoFailedPods")
        assert not status.attempts

    # The lost pod is still there, but a new failure spends a retry. So soon after a disruption, no code forbids one.
    [replacement] = [each for each in team.pods(2, "fails-later") if each["status"]["phase"] == "Running"]
    cluster.kill(replacement)
    assert outcome(team, "fails-later") == RETRIED
    assert team.status("fails-later").attempts[0].pod == replacement["metadata"]["name"]


@pytest.mark.parametrize(
    ("resources", "reason"),
    [({"requests": {"cpu": 99}}, "OutOfcpu"), ({"limits": {"cpu": 99, "memory": "16Mi"}}, "TopologyAffinityError")],
)
def test_a_rejection_is_a_disruption(cluster, team, resources, reason):
    spec = {"nodeName": cluster.numa_worker, "containers": [container(resources=resources)]}
    team.submit(job(pod_spec=spec), queue=QUEUE, retryLimit=0)
    assert outcome(team) == DISRUPTED
    assert reason in message(team)


@pytest.mark.exclusive
def test_a_drained_pod_that_exits_with_0_has_not_done_its_work(cluster, team):
    node = cluster.workers[0]
    command = "trap 'exit 0' TERM; sleep infinity & wait"
    ignore = {"action": "Ignore", "onPodConditions": [{"type": "DisruptionTarget"}]}
    specs = {
        "plain": {},
        "waits": {"podReplacementPolicy": "Failed"},
        "ignores": {"podFailurePolicy": {"rules": [ignore]}},
    }
    pod_spec = {**on_node(node), "terminationGracePeriodSeconds": 10}
    submit_each(team, [job(name, command, pod_spec=pod_spec, **spec) for name, spec in specs.items()])
    cluster.drain(node)
    assert {name: outcome(team, name) for name in specs} == dict.fromkeys(specs, DISRUPTED)


# Exit codes.


@pytest.mark.parametrize("seconds", [1, 10])
def test_a_crash_loop_gets_one_verdict_however_long_each_run_lasts(team, seconds):
    looping = job(command=f"sleep {seconds}; exit 3", pod_spec={"restartPolicy": "OnFailure"}, backoffLimit=100)
    team.submit(looping, queue=QUEUE, failureGracePeriodDuration="20s", warmupGracePeriodDuration="40s", **STRICT)
    assert outcome(team) == FAILED
    assert team.status().attempts[0].exit_code == 3


@pytest.mark.parametrize(("settings", "expected"), [({}, RETRIED), ({"terminalExitCodes": "1"}, FAILED)])
def test_the_first_failure_decides(cluster, team, settings, expected):
    peer = pod("peer", "until [ -e /tmp/alone ]; do sleep 0.1; done; sleep 1; exit 1")
    team.submit(
        pod("worker"), peer, queue=QUEUE, retryableExitCodes="137", failureGracePeriodDuration="15s", **settings
    )
    team.ready()
    cluster.kill(team.get("Pod", "worker"))
    team.kubectl("exec", "peer", "--", "touch", "/tmp/alone")
    team.until("Running", Unhealthy=True)
    eventually(lambda: team.get("Pod", "peer")["status"]["phase"] == "Failed")
    assert outcome(team) == expected


def test_an_init_container_that_is_never_restarted_is_no_sidecar(team):
    init = container("echo no data; exit 3", "init", restartPolicy="Never")
    spec = {"restartPolicy": "OnFailure", "initContainers": [init]}
    failing = job(pod_spec=spec, backoffLimit=1)  # With OnFailure, a Job deletes its pods as it gives up.
    keep = {"failureGracePeriodDuration": "1s", "deletionOnFailureGracePeriodDuration": "1h"}
    team.submit(failing, queue=QUEUE, **keep, **STRICT)
    assert "sidecar" not in team.warnings
    assert outcome(team) == FAILED
    assert "container init exited with code 3" in message(team)
    arguments = re.search(r"kubectl -n \S+ (logs \S+ -c init)", " ".join(team.why().split()))[1]
    assert team.kubectl(*arguments.split()) == "no data\n"


def test_an_exit_that_a_restart_rule_covers_is_not_final(team):
    rule = {"action": "Restart", "exitCodes": {"operator": "In", "values": [7]}}
    main = container(
        "[ -e /state/ran ] && exit 0; touch /state/ran; sleep 2; exit 7",
        restartPolicy="Never",
        restartPolicyRules=[rule],
        volumeMounts=[{"name": "state", "mountPath": "/state"}],
    )
    spec = {"containers": [main], "volumes": [{"name": "state", "emptyDir": {}}]}
    team.submit(job(pod_spec=spec), queue=QUEUE, **STRICT)
    assert outcome(team) == ("Succeeded", 0, 0)
    assert team.pods(1)[0]["status"]["containerStatuses"][0]["restartCount"] == 1


# Quota.


def test_no_container_outlives_its_quota(cluster, team):
    team.set_quota(pods=1)
    deaf = job(pod_spec={"terminationGracePeriodSeconds": 90})  # A shell that is PID 1 ignores SIGTERM.
    team.submit(deaf, queue=QUEUE, forcefulDeletionGracePeriodDuration="10s")
    assert "is shortened from 90 to 10" in team.warnings
    team.ready()
    [victim] = team.pods(1)

    def is_running():
        containers = cluster.containers(victim["spec"]["nodeName"], team.namespace)
        return victim["metadata"]["name"] in [each.pod for each in containers]

    assert is_running()
    team.submit(job("urgent", pod_spec=QUICK), name="urgent", queue=QUEUE, labels=team.urgent())
    team.until("Suspended", QuotaReserved=False)
    assert not is_running()
    team.ready("urgent")


def test_a_container_that_outlives_the_work_is_named(team):
    containers = [container("sleep 2"), container(name="mesh-agent")]
    team.submit(job(pod_spec={"containers": containers}), queue=QUEUE)
    status = team.until("Running", PodsReady="ContainersLeftRunning")
    words = "container main has ended, but container mesh-agent runs on"
    assert words in status.conditions["PodsReady"].message
    assert words in team.why()


def test_a_sidecar_lets_the_work_finish(team):
    """This is the layout that `why` advises for the container above."""
    sidecar = container(name="mesh-agent", restartPolicy="Always")
    team.submit(job(command="sleep 2", pod_spec={"initContainers": [sidecar], **QUICK}), queue=QUEUE, **STRICT)
    assert outcome(team) == ("Succeeded", 0, 0)


# What the message says.

FAILS = {"exec": {"command": ["false"]}}
MOUNTS = [{"name": "data", "mountPath": "/data"}]
FILL = "head -c 3000000 /dev/zero > /data/file"
SMALL_VOLUME = {"name": "data", "emptyDir": {"sizeLimit": "1Mi"}}
CAUSES = {
    "storage": (
        {
            "containers": [container(f"{FILL}; sleep infinity", volumeMounts=MOUNTS)],
            "volumes": [SMALL_VOLUME],
        },
        'Usage of EmptyDir volume "data" exceeds the limit',
        "storage limit",
    ),
    "storage-exit-0": (
        {
            "containers": [container(f"trap 'exit 0' TERM; {FILL}; sleep infinity & wait", volumeMounts=MOUNTS)],
            "volumes": [SMALL_VOLUME],
        },
        'Usage of EmptyDir volume "data" exceeds the limit',
        "storage limit",
    ),
    "deadline": ({"activeDeadlineSeconds": 5}, "DeadlineExceeded", "activeDeadlineSeconds"),
    "liveness": (
        {"containers": [container(livenessProbe={**FAILS, "periodSeconds": 2, "failureThreshold": 1})]},
        "Liveness probe failed",
        "check the probe",
    ),
    "hook": ({"containers": [container(lifecycle={"postStart": FAILS})]}, "FailedPostStartHook", "postStart hook"),
    "volume": (
        {
            "containers": [container(volumeMounts=MOUNTS)],
            "volumes": [{"name": "data", "configMap": {"name": "absent"}}],
        },
        'configmap "absent" not found',
        "could not be mounted",
    ),
    "init": (
        {"restartPolicy": "OnFailure", "initContainers": [container("exit 7", "init")]},
        "container init: CrashLoopBackOff, last exit code 7",
        "logs --previous",
    ),
}


def test_the_message_names_the_kubelets_cause(team):
    """The jobs run side by side, because the kubelet takes up to a minute over some of them."""
    settings = {"retryLimit": 0, "warmupGracePeriodDuration": "40s", "deletionOnFailureGracePeriodDuration": "1h"}
    for name, (spec, _, _) in CAUSES.items():
        failing = job(name, pod_spec=spec | QUICK, backoffLimit=100 if name == "init" else 0)
        team.submit(failing, name=name, queue=QUEUE, **settings)
    for name, (_, cause, advice) in CAUSES.items():
        assert outcome(team, name) == FAILED
        assert cause in message(team, name)
        screen = " ".join(team.why(name).split())
        assert cause in screen
        assert advice in screen
        assert "memory" not in screen
        assert "Not read" not in screen  # The cluster lacks the optional ConfigMap.
    # The kubelet's eviction races with its own report of the exit, so it calls this pod either Failed or Succeeded.
    [evicted] = team.pods(name="storage-exit-0")
    passes_for_a_success = evicted["status"]["phase"] == "Succeeded"
    assert ("exited with code 0 before its work was done" in message(team, "storage-exit-0")) == passes_for_a_success
