"""Quota that comes back as subtasks end."""

import pytest
import yaml

from appwrapper.kueue.workload import Workload
from appwrapper.lifecycle.facts.records import Pod
from appwrapper.tools.manifests import SHIPPED
from tests.integration.harness import eventually, version
from tests.manifests import SCRIPTED, job, jobset, pod, replicated

pytestmark = pytest.mark.parametrize("mode", ["own"])


def most_alive(pod_events):
    alive, most = set(), 0
    for type_, raw in pod_events:
        (alive.discard if type_ == "DELETED" or Pod.parse(raw).finished else alive.add)(raw["metadata"]["uid"])
        most = max(most, len(alive))
    return most


def until_returned(team, *counts, name="aw"):
    return team.workload(name, lambda each: Workload.parse(each).returned == counts)


def in_its_tail(team, name="aw", **options):
    """A Job of two pods, of which one has succeeded. Returns the other."""
    team.submit(job(name, pods=2, pod_spec=SCRIPTED), name=name, queue="q", **options)
    first, second = team.pods(2, name)
    team.play(first, "Succeeded")
    until_returned(team, 1, name=name)
    return second


@pytest.mark.long
@pytest.mark.exclusive  # Its thousand pods would keep any other test's waiting.
def test_the_sample_never_exceeds_its_pool_and_lets_a_job_start_in_its_tail(team):
    pods = team.record("Pod")
    team.kubectl("apply", "-f", SHIPPED / "samples" / "token-pool.yaml")
    sample = yaml.safe_load((SHIPPED / "samples" / "array-job.yaml").read_text())
    team.create(sample)
    team.until("Running", "array-job")
    team.submit(job("waiting", "exit 0", pods=10), name="waiting", queue="token-pool")
    eventually(lambda: team.status("array-job").phase == "Succeeded", patience=300, interval=1)
    team.finished("Succeeded", "waiting")

    def succeeded():
        return len({raw["metadata"]["uid"] for _, raw in pods if raw["status"]["phase"] == "Succeeded"})

    eventually(lambda: succeeded() == 1010, succeeded)
    assert most_alive(pods) <= 300
    started = next(each.version for each in team.states("waiting") if each.status.phase == "Resuming")
    assert started < next(each.version for each in team.states("array-job") if each.status.phase == "Succeeded")
    eventually(lambda: team.charged("token-pool") == 0)


@pytest.mark.exclusive
def test_all_tokens_return_however_it_ends_while_the_controller_is_dead(team):
    team.add_queue(pods=6)
    last = {name: in_its_tail(team, name, retryLimit=0) for name in ("succeeds", "fails", "aborted")}
    with team.sandbox.stopped("controller"):
        team.play(last["succeeds"], "Succeeded")
        team.play(last["fails"], "Failed")
        team.delete("AppWrapper", "aborted")
    team.submit(job(pods=6), queue="q")
    team.ready()
    assert [team.status(name).phase for name in ("succeeds", "fails")] == ["Succeeded", "Failed"]
    eventually(lambda: sorted(Workload.parse(each).is_held for each in team.list("Workload")) == [False, False, True])


@pytest.mark.parametrize("cause", ["reset", "preemption", "suspension"])
def test_once_quota_was_returned_another_attempt_queues_for_the_whole(team, cause):
    team.add_queue(pods=2)
    pods, workloads = team.record("Pod"), team.record("Workload")
    last = in_its_tail(team, retryPausePeriodDuration="0s")
    urgent = team.urgent()
    team.submit(pod("other"), name="other", queue="q", labels=urgent)
    team.ready("other")
    if cause == "reset":
        team.play(last, "Failed")
    elif cause == "suspension":
        team.suspend()
    else:
        team.submit(pod("urgent", "exit 0"), name="urgent", queue="q", labels=urgent)
        team.finished("Succeeded", "urgent")
    waiting = team.workload(condition=lambda each: "insufficient" in str(each["status"]))
    assert team.pods() == []
    team.delete("AppWrapper", "other")
    team.pods(2)
    assert (team.status().retries, most_alive(pods)) == (int(cause == "reset"), 2)
    history = [Workload.parse(raw) for _, raw in workloads if raw["metadata"]["uid"] == waiting["metadata"]["uid"]]
    assert not any(any(each.returned) and not each.reserved for each in history)
    assert Workload.parse(team.workload()).counts == (2,)
    assert version(waiting) < min(map(version, team.pods()))


def test_components_return_their_share_unless_they_may_run_it_again(team):
    team.add_queue()
    stages = replicated("quick", "exit 0", replicas=2), replicated("slow")
    restarting = {**jobset(*stages, failurePolicy={"maxRestarts": 1}), "metadata": {"name": "restarting"}}
    team.submit(jobset(*stages), restarting, pod("quick", "exit 0"), pod("last", **SCRIPTED), queue="q")
    team.path("JobSet", api_version=restarting["apiVersion"])

    def succeeded():
        status = (team.get("JobSet", "restarting") or {}).get("status", {})
        return sum(each["succeeded"] for each in status.get("replicatedJobsStatus", []))

    eventually(lambda: succeeded() == 2)
    team.settle()
    team.play(team.get("Pod", "last"), "Succeeded")
    until_returned(team, 2, 0, 0, 0, 1, 1)
