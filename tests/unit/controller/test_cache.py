"""What the cache keeps, and whom it wakes."""

import pytest

from appwrapper.api import names
from appwrapper.api.status import Status
from appwrapper.config.settings import Autopilot
from appwrapper.controller.cache import Cache, is_urgent
from appwrapper.formats.objects import Key
from appwrapper.lifecycle.lull import Lull
from tests.manifests import appwrapper, job, pod, pod_status
from tests.unit.scenario import Scenario, pod_record

KEY = Key("team", "aw")


class Turns(list):
    """How soon each turn was asked for."""

    def add(self, *_):
        self.append("now")

    def add_after(self, _, delay):
        self.append(delay)

    def withdraw(self, _):
        self.clear()


def pod_at(version, phase="Running", uid="u", **metadata):
    identity = {"name": "p", "namespace": "team", "uid": uid, "resourceVersion": str(version)}
    labels = {names.NAME_LABEL: "aw"}
    return {**pod(), "metadata": {**identity, "labels": labels, **metadata}, "status": pod_status(phase)}


def test_only_a_newer_and_different_state_wakes_the_appwrapper():
    turns = Turns()
    pods = Cache(Autopilot(), turns).pods
    for raw in (pod_at(5), pod_at(4, "Pending"), pod_at(6)):
        pods.put(raw)
    assert ([each.phase for each in pods.group(KEY)], turns) == (["Running"], ["now"])


def test_a_new_list_removes_what_it_lacks_unless_that_is_newer():
    pods = Cache(Autopilot(), Turns()).pods
    for version, uid in enumerate(["listed", "deleted", "created since"], 1):
        pods.put(pod_at(version, uid=uid))
    pods.keep_only({"listed"}, 2)
    assert [each.uid for each in pods] == ["listed", "created since"]


def test_a_deleted_component_is_remembered_with_its_verdict():
    cache = Cache(Autopilot(), Turns())
    store = cache.components(("", "Pod"))
    store.put(pod_at(1, "Succeeded"))
    store.remove(pod_at(2, "Succeeded", deletionTimestamp="2026-01-01T00:00:00Z"))
    store.put(pod_at(1, "Succeeded"))  # The answer to our create, overtaken.
    assert [(each.gone, each.verdict.succeeded) for each in cache.components_of(KEY)] == [(True, True)]
    cache.drop_tombstones(KEY, attempt_over=True)
    assert cache.components_of(KEY) == []


@pytest.mark.parametrize(
    ("pods", "changes", "alarming", "urgent"),
    [
        ([], {}, False, False),
        ([], {}, True, True),
        ([], {"suspend": True}, False, True),
        ([pod_record()], {}, False, True),
        ([pod_record()], {"deleting": True}, True, False),
        ([], {"status": Status()}, True, False),
    ],
)
def test_running_work_is_urgent_and_new_work_is_not(pods, changes, alarming, urgent):
    assert is_urgent(Scenario.running(appwrapper(job()), pods).change(**changes).wrapper, alarming) is urgent


@pytest.mark.parametrize(
    ("phases", "asked"),
    [
        (["Pending", "Pending", "Pending", "Running", "Running"], [7] * 5),
        (["Running", "Running", "Running", "Pending"], [7, 7, "now", "now"]),
        (["Running", "Failed", "Running"], [7, "now", "now"]),
    ],
)
def test_a_lull_lasts_until_the_last_pod_runs_or_one_has_news(phases, asked):
    turns = Turns()
    cache = Cache(Autopilot(), turns)
    cache.wakeups.begin_lull(KEY, Lull(lacking=3, patience=7))
    for index, phase in enumerate(phases):
        cache.pods.put(pod_at(1, phase, uid=str(index)))
    assert turns == asked


def test_a_decision_ends_the_lull_and_answers_the_requests_before_it():
    turns = Turns(["now"])
    cache = Cache(Autopilot(), turns)
    cache.wakeups.begin_lull(KEY, Lull(lacking=3, patience=7))
    cache.wakeups.begin_decision(KEY)
    cache.pods.put(pod_at(1, "Pending"))
    assert turns == ["now"]
