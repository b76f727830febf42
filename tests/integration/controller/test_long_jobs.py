"""What keeps a long job productive, where no kubelet is needed. `tests/real/test_long_jobs.py` has the rest."""

import pytest

from appwrapper.api import names
from tests.commands import run
from tests.integration.harness import eventually
from tests.integration.scraping import samples
from tests.manifests import GPU, SCRIPTED, annotated, job, pod, pod_status, typed

FAST = {"fastRecovery": "true"}
ECC_RULE = "[{message: ECC error, action: RetryForFree, blameNode: true}]"


def claim(name):
    spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
    return typed("v1", "PersistentVolumeClaim", name, spec=spec)


def fail(team, raw, message=""):
    status = pod_status("Failed")
    status["containerStatuses"][0]["state"]["terminated"]["message"] = message
    team.patch("Pod", raw["metadata"]["name"], status=status)


def pod_of_attempt(team, number, name="aw"):
    selector = f"{names.NAME_LABEL}={name},{names.ATTEMPT_LABEL}={number}"
    return eventually(lambda: team.list("Pod", labelSelector=selector), lambda: team.status(name))[0]


def running_pod(team, number, name="aw"):
    return eventually(lambda: (found := pod_of_attempt(team, number, name))["status"]["phase"] == "Running" and found)


def metrics(team):
    return samples(team.sandbox, team.sandbox.argument("controller", "--metrics-address"))


def test_last_words_reach_the_status_the_event_and_why_but_not_the_controllers_log(team):
    secret = f"token {team.namespace}"
    team.submit(pod(**SCRIPTED), failureRules="[{message: out of memory, action: Fail}]", **FAST)
    fail(team, team.pods(1)[0], f"{secret}\n\x1b[31mCUDA out of memory\x1b[0m\n")
    assert team.finished("Failed").attempts[0].last_words == f"{secret}\nCUDA out of memory"
    eventually(lambda: any(f"last words: {secret} CUDA out of memory" in each["message"] for each in team.events()))
    assert f"{secret}\n{' ' * 14}CUDA out of memory\n" in run("why", "aw", "--kubeconfig", team.administrator()).output
    assert secret not in team.sandbox.site.processes.log("controller").read_text()


def test_a_retry_leaves_the_node_and_several_jobs_get_it_reported(team):
    bad = team.add_node("bad")
    jobs = ["one", "two", "three"]
    for name in jobs:
        team.submit(pod(name, **team.placement), name=name, failureRules=ECC_RULE, retryLimit=0, **FAST)
    first_pods = [running_pod(team, 1, name) for name in jobs]
    good = team.add_node("good")
    for each in first_pods:
        fail(team, each, "ECC error")
    assert [running_pod(team, 2, name)["spec"]["nodeName"] for name in jobs] == [good] * 3
    eventually(lambda: metrics(team).get(("appwrapper_bad_node_jobs", bad)) == 3)
    eventually(lambda: "3 different jobs have failed first" in team.kubectl("describe", "node", bad), interval=0.5)
    team.submit(pod(**team.placement))
    assert "affinity" not in team.pods(1)[0]["spec"], "no administrator has asked for that"


@pytest.mark.exclusive
@pytest.mark.long
def test_what_an_administrator_can_set_about_nodes(team):
    bad = team.add_node("bad")
    for name in ("one", "two"):
        team.submit(pod(name, **team.placement), name=name, retryLimit=0, **FAST)
        fail(team, running_pod(team, 1, name))
        team.finished("Failed", name)
    # This restarts the controller, which must find the failures again.
    detector = {"nodeConditions": [{"type": "GpuMemWatch"}]}
    team.sandbox.configure({"appwrapper": {"badNodes": {"jobs": 2, "avoidPercent": 100}, "autopilot": detector}})
    eventually(lambda: metrics(team).get(("appwrapper_bad_node_jobs", bad)) == 2)
    good = team.add_node("good")
    team.submit(pod(**team.placement), retryLimit=0, **FAST)
    first = running_pod(team, 1)
    assert first["spec"]["nodeName"] == good
    assert bad in str(first["spec"]["affinity"]["nodeAffinity"]["preferredDuringSchedulingIgnoredDuringExecution"])

    team.kubectl(
        *("patch", "node", good, "--subresource=status", "--patch"),
        '{"status": {"conditions": [{"type": "GpuMemWatch", "status": "True"}]}}',
    )
    assert running_pod(team, 2)["spec"]["nodeName"] == bad, "a bad node is better than none"
    assert [each.reason for each in team.status().attempts] == ["UnhealthyNode"]


@pytest.mark.parametrize("fate", ["deleted", "out of service"])
def test_a_fenced_nodes_pod_is_not_waited_for(team, fate):
    node = team.add_node("silent", simulated=False)
    team.submit(job(pod_spec={"nodeName": node}), failureGracePeriodDuration="1h")
    team.play(team.pods(1)[0], "Running")
    team.ready()
    if fate == "deleted":
        team.delete("Node", node)
    else:
        team.patch("Node", node, spec={"taints": [{"key": "node.kubernetes.io/out-of-service", "effect": "NoExecute"}]})
    assert team.until("Resetting", Unhealthy="Disrupted", ResourcesDeployed=False).retries == 0
    assert team.pods() == []


def test_claims_survive_as_they_are_marked(team):
    def submit(name):
        kept = [annotated(claim("cache"), keep="untilDeleted"), annotated(claim("results"), keep="forever")]
        team.submit(claim("scratch"), *kept, pod(**SCRIPTED), name=name, **FAST)
        assert team.warnings.count("is deleted, with its data") == 1

    def claims():
        return {each["metadata"]["name"]: each["metadata"]["uid"] for each in team.list("PersistentVolumeClaim")}

    submit("aw")
    first_pod = pod_of_attempt(team, 1)
    first = claims()
    fail(team, first_pod)
    pod_of_attempt(team, 2)
    assert {name for name, uid in claims().items() if first[name] == uid} == {"cache", "results"}
    team.suspend()
    team.finished("Suspended")
    assert claims() == {"cache": first["cache"], "results": first["results"]}
    team.delete("AppWrapper", "aw")
    eventually(lambda: not team.get("AppWrapper", "aw") and list(claims()) == ["results"])

    submit("later")
    team.play(pod_of_attempt(team, 1, "later"), "Succeeded")
    team.finished("Succeeded", "later")
    team.delete("AppWrapper", "later")
    eventually(lambda: not team.get("AppWrapper", "later"))
    assert claims()["results"] == first["results"]


@pytest.mark.parametrize("mode", ["built-in", "own"])
def test_a_component_that_has_succeeded_is_not_run_again(team):
    team.add_queue()
    team.submit(annotated(job("prepare", "exit 0"), runOnce="true"), job(pod_spec=SCRIPTED), queue="q", **FAST)
    eventually(lambda: [each.succeeded for each in team.status().components] == [True, False])
    [first] = eventually(lambda: team.list("Pod", labelSelector=f"{names.NAME_LABEL}=aw,job-name=job"))
    fail(team, first)
    second = pod_of_attempt(team, 2)
    assert [each["metadata"]["name"] for each in team.list("Job")] == ["job"]
    team.play(second, "Succeeded")
    team.finished("Succeeded")


def test_a_spent_retry_comes_back(team):
    team.submit(pod(**SCRIPTED), retryLimit=1, retryRefillPeriodDuration="1s", **FAST)
    for number in (1, 2):
        fail(team, pod_of_attempt(team, number))
        team.play(pod_of_attempt(team, number + 1), "Running")
        eventually(lambda number=number: team.status().refilled == number)
    assert team.ready().retries == 0


def test_the_counters_run_while_nothing_is_written_and_outlive_the_job(team):
    held = ("appwrapper_held_resource_seconds_total", team.namespace, "q", GPU)
    lost = ("appwrapper_lost_resource_seconds_total", "FoundFailedPods", team.namespace, "q", GPU)
    team.add_queue()
    team.submit(pod(gpus=2, **SCRIPTED), queue="q", failureGracePeriodDuration="2s", retryLimit=0)
    team.play(team.pods(1)[0], "Running")
    written = team.ready().usage
    so_far = metrics(team).get(held, 0)
    eventually(lambda: metrics(team).get(held, 0) >= so_far + 4, interval=0.5)
    assert team.status().usage == written
    fail(team, team.pods(1)[0])
    usage = team.finished("Failed").usage
    assert usage.ready >= 2
    assert usage.lost >= 2
    assert usage.gpu_hours_lost == pytest.approx(2 * usage.lost / 3600, abs=1e-5)
    team.delete("AppWrapper", "aw")
    eventually(lambda: not team.get("AppWrapper", "aw"))
    # A scrape that comes between a decision and its write counts that moment under the earlier status.
    assert metrics(team)[held] == pytest.approx(usage.gpu_hours_held * 3600, abs=4.1)
    assert metrics(team)[lost] == pytest.approx(usage.gpu_hours_lost * 3600, abs=4.1)
