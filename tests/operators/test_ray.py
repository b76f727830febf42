"""Real Ray under KubeRay, with own Workloads."""

from decimal import Decimal

import pytest
import yaml

from appwrapper.api import names
from appwrapper.formats.trees import dig
from appwrapper.kinds.charge import pod_requests, total
from appwrapper.tools.manifests import SHIPPED
from tests.integration.harness import eventually
from tests.manifests import UNTIL_TOLD, appwrapper, elastic, pod, ray_job
from tests.real.harness import QUEUE

PATIENCE = 240  # Ray takes half a minute to start on a quiet machine, and its probes as long again.
ONE_TASK = "import ray; print('answer', ray.get(ray.remote(lambda: 6 * 7).remote()))"
# On two cores, heads that start together starve each other, and one may exit before it is up.
one_ray_at_a_time = pytest.mark.xdist_group("ray")


def sample():
    wrapper = yaml.safe_load((SHIPPED / "samples" / "elastic" / "raycluster.yaml").read_text())
    wrapper["metadata"] |= {"name": "aw", "labels": {names.QUEUE_LABEL: QUEUE}}
    return wrapper


def sample_cluster(*, autoscales):
    raw = sample()["spec"]["components"][0]["template"]
    raw["spec"]["enableInTreeAutoscaling"] = autoscales
    return raw


def until(team, condition):
    def report():
        return "\n".join([team.why(), *(team.logs(each)[-1500:] for each in team.pods())])

    return eventually(condition, report, patience=PATIENCE, interval=0.5)


def end_work(team, attempt):
    """Lets the attempt's work end once the RayJob is Running. KubeRay never notices an earlier end."""
    until(team, lambda: team.status().attempt.number == attempt)
    until(team, lambda: "Running" in [dig(each, "status", "jobDeploymentStatus") for each in team.list("RayJob")])
    [head] = team.pods(1)
    team.kubectl("exec", head["metadata"]["name"], "-c", "head", "--", "touch", "/tmp/done")


def charged(team):
    """Returns what the ClusterQueue counts, with the pods."""
    [flavor] = team.get("ClusterQueue", team.namespace)["status"]["flavorsReservation"]
    return pod_requests({"resources": {"requests": {each["name"]: each["total"] for each in flavor["resources"]}}})


def requested(pods):
    return total((1, {**pod_requests(each["spec"]), "pods": Decimal(1)}) for each in pods)


def unroutable_packets(cluster):
    """Returns how many packets the pods have sent to addresses outside the cluster, for which no node has a route."""
    tables = [cluster.run_on(node, "cat", "/proc/net/netstat").splitlines() for node in cluster.workers]
    rows = [[line.split() for line in table if line.startswith("IpExt:")] for table in tables]
    return sum(int(values[labels.index("InNoRoutes")]) for labels, values in rows)


@pytest.fixture
def stays_inside(cluster):
    """By default Ray would report its usage, and ask for a cloud's metadata."""
    before = unroutable_packets(cluster)
    yield
    assert unroutable_packets(cluster) == before


@pytest.mark.exclusive
def test_a_packet_that_would_leave_the_cluster_is_noticed(cluster, team):
    before = unroutable_packets(cluster)
    team.submit(pod(command="nc -w 1 192.0.2.1 9; true"), queue=QUEUE)  # That address is reserved for examples.
    team.finished("Succeeded")
    assert unroutable_packets(cluster) > before


@one_ray_at_a_time
@pytest.mark.usefixtures("stays_inside")
def test_the_autoscaler_adds_a_worker_once_there_is_quota_and_gives_it_back(team):
    team.set_quota(pods=1)
    team.create(sample())
    until(team, lambda: team.status().attempt.ready_at)
    [head] = team.pods(1)
    assert charged(team) == requested([head]), "the autoscaler's container is charged"

    task = f'python -c "{ONE_TASK}" > /tmp/answer 2>&1 &'
    team.kubectl("exec", head["metadata"]["name"], "-c", "head", "--", "bash", "-c", task)
    until(team, lambda: team.status().reason == "WaitingToGrow")
    assert "waits to grow to 2" in team.why()
    assert [bool(each["spec"].get("nodeName")) for each in team.pods(2)] == [True, False]

    team.set_quota(pods=2)
    until(
        team,
        lambda: "answer 42" in team.kubectl("exec", head["metadata"]["name"], "-c", "head", "--", "cat", "/tmp/answer"),
    )
    assert charged(team) == requested(team.pods(2))
    until(team, lambda: charged(team) == requested([head]))
    assert (team.pods(1)[0]["metadata"]["uid"], team.phases()[-2:]) == (
        head["metadata"]["uid"],
        ["Resuming", "Running"],
    )
    assert not any(each.status.conditions.holds("Unhealthy") for each in team.states())


@one_ray_at_a_time
@pytest.mark.usefixtures("stays_inside")
def test_an_elastic_ray_job_grows_from_no_worker_and_succeeds(team):
    work = ray_job(sample_cluster(autoscales=True), entrypoint=f'python -c "{ONE_TASK}"')
    team.create(elastic(appwrapper(work, queue=QUEUE, retryLimit=0)))
    until(team, lambda: team.status().pod_counts == (1, 1, 1))
    until(team, lambda: charged(team) == requested(team.pods(3)))  # The third is the submitter.
    until(team, lambda: team.status().phase in ("Succeeded", "Failed"))
    assert (team.status().phase, team.list("Pod")) == ("Succeeded", [])
    eventually(lambda: team.charged() == 0)


@one_ray_at_a_time
@pytest.mark.usefixtures("stays_inside")
def test_a_ray_job_that_fails_is_retried(team):
    attempt = f"${names.ATTEMPT_VARIABLE}"
    fails_at_first = f"{UNTIL_TOLD}; echo attempt {attempt} speaks; test {attempt} = 2"
    work = ray_job(
        sample_cluster(autoscales=False), entrypoint=f"sh -c '{fails_at_first}'", submissionMode="SidecarMode"
    )
    team.submit(work, queue=QUEUE, retryLimit=1, retryPausePeriodDuration="0s")
    until(team, lambda: team.pods() and charged(team) == requested(team.pods()))  # The submitter is in the head.
    end_work(team, attempt=1)
    end_work(team, attempt=2)
    until(team, lambda: team.status().phase in ("Succeeded", "Failed"))
    status = team.status()
    assert [each.reason for each in status.attempts] == ["FailedComponent", "Succeeded"], team.why()
    assert status.retries == 1
    assert "attempt 1 speaks" in status.attempts[0].last_words, team.why()
    assert "speaks" not in status.attempts[0].message
