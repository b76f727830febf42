"""The parts of the runtime that need no API server."""

import asyncio
import time

import pytest

from appwrapper.api import names
from appwrapper.api.status import Status
from appwrapper.config.settings import Autopilot
from appwrapper.controller.cache import Cache, is_urgent
from appwrapper.formats.objects import Key
from appwrapper.formats.sharing import shared, shared_mapping
from appwrapper.kube.client import PODS
from appwrapper.kube.queue import WorkQueue
from tests.manifests import appwrapper, job, pod, pod_status
from tests.unit.scenario import Scenario, pod_record

KEY = Key("team", "aw")


def pod_at(version, phase="Running", uid="u", **metadata):
    identity = {"name": "p", "namespace": "team", "uid": uid, "resourceVersion": str(version)}
    labels = {names.NAME_LABEL: "aw"}
    return {**pod(), "metadata": {**identity, "labels": labels, **metadata}, "status": pod_status(phase)}


def test_only_a_newer_and_different_state_wakes_the_appwrapper():
    woken = []
    pods = Cache(Autopilot(), lambda key, _: woken.append(key)).pods
    for raw in (pod_at(5), pod_at(4, "Pending"), pod_at(6)):
        pods.put(raw)
    assert ([each.phase for each in pods.group(KEY)], woken) == (["Running"], [KEY])


def test_a_new_list_removes_what_it_lacks_unless_that_is_newer():
    pods = Cache(Autopilot(), lambda *_: None).pods
    for version, uid in enumerate(["listed", "deleted", "created since"], 1):
        pods.put(pod_at(version, uid=uid))
    pods.keep_only({"listed"}, 2)
    assert [each.uid for each in pods] == ["listed", "created since"]


def test_a_deleted_component_is_remembered_with_its_verdict():
    cache = Cache(Autopilot(), lambda *_: None)
    store = cache.components(("", "Pod"))
    store.put(pod_at(1, "Succeeded"))
    store.remove(pod_at(2, "Succeeded", deletionTimestamp="2026-01-01T00:00:00Z"))
    store.put(pod_at(1, "Succeeded"))  # The answer to our create, overtaken.
    assert [(each.gone, each.verdict.succeeded) for each in cache.components_of(KEY)] == [(True, True)]
    cache.drop_tombstones(KEY, attempt_over=True)
    assert cache.components_of(KEY) == []


def test_a_name_stays_one_path_segment():
    assert PODS.path("team", "../secrets?x#y") == "/api/v1/namespaces/team/pods/..%2Fsecrets%3Fx%23y"


def test_the_queue_deduplicates_serialises_retries_and_wakes():
    async def scenario():
        queue, calls, finished = WorkQueue(), [], asyncio.Event()

        async def handle(key):
            calls.append("begin")
            turn = calls.count("begin")
            if turn == 1:
                queue.add(key)
                queue.add(key)
            await asyncio.sleep(0)
            calls.append("end")
            if turn == 2:
                raise RuntimeError("passing")
            if turn == 4:
                finished.set()
            return time.time() if turn == 3 else None

        queue.add("key")
        queue.add("key")
        workers = [asyncio.create_task(queue.work(handle)) for _ in range(3)]
        async with asyncio.timeout(30):
            await finished.wait()
        for worker in workers:
            worker.cancel()
        return calls

    assert asyncio.run(scenario()) == ["begin", "end"] * 4


def test_urgent_keys_go_first_but_do_not_starve_the_others():
    async def scenario():
        queue, turns = WorkQueue(), []

        async def handle(key):
            turns.append(key)

        for key in "abc":
            queue.add(key)
        for key in "c12345":
            queue.add(key, urgent=True)
        queue.add("1")
        worker = asyncio.create_task(queue.work(handle))
        while queue.depth():  # noqa: ASYNC110
            await asyncio.sleep(0)
        worker.cancel()
        return "".join(turns)

    assert asyncio.run(scenario()) == "c123a45b"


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


def test_equal_short_values_are_kept_once_and_long_ones_are_not_kept():
    for length, is_shared in ((10, True), (5000, False)):
        first, second = ("x" * length for _ in range(2))
        assert (shared(first) is shared(second)) is is_shared
        assert (shared_mapping({"k": first}) is shared_mapping({"k": second})) is is_shared
