import asyncio
import json
from types import SimpleNamespace

import pytest

from appwrapper.kube.client import PODS
from appwrapper.kube.intake import ITEMS_IN_A_ROW, Intake
from appwrapper.kube.reflector import EventStream
from appwrapper.kube.store import Store
from appwrapper.lifecycle.facts.records import Pod

MANY = [f"p{index}" for index in range(5 * ITEMS_IN_A_ROW)]


def pod(uid, version=1):
    return {"metadata": {"uid": uid, "resourceVersion": str(version)}}


def page(uids, *, more=False):
    return {"metadata": {"resourceVersion": "9", "continue": "next" if more else ""}, "items": list(map(pod, uids))}


@pytest.fixture
def store():
    return Store(Pod.parse, lambda each: each.wrapper, lambda _: None)


@pytest.fixture
def intake(store):
    return Intake(PODS, store)


def uids(store):
    return [each.uid for each in store]


def test_a_list_is_complete_only_when_every_page_is_stored(store, intake):
    async def run():
        store.put(pod("vanished"))
        assert not await intake.take_page(page(MANY, more=True), first=True)
        assert uids(store) == ["vanished"]  # So the next page can be asked for at once.
        assert await intake.take_page(page(["last"]), first=False)
        assert uids(store) == [*MANY, "last"]

    asyncio.run(run())


def test_a_broken_list_leaves_nothing_behind_the_next(store, intake):
    async def run():
        await intake.take_page(page(MANY, more=True), first=True)
        await asyncio.sleep(0)
        assert 0 < len(uids(store)) < len(MANY)
        await intake.take_page(page(["only"]), first=True)
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)
        assert uids(store) == ["only"]

    asyncio.run(run())


def test_abandoning_a_list_that_is_all_but_complete_buries_nothing(store, intake):
    async def run():
        taking = asyncio.create_task(intake.take_page(page(["a"]), first=True))
        while not uids(store):  # noqa: ASYNC110
            await asyncio.sleep(0)
        await asyncio.sleep(0)
        assert not taking.done()
        intake.abandon_list()
        await asyncio.gather(taking, return_exceptions=True)
        assert uids(store) == ["a"]

    asyncio.run(run())


@pytest.mark.parametrize("size", [1, 7, 10**6])
def test_kopf_hears_of_errors_and_of_the_last_whole_event(store, intake, size):
    error = {"type": "ERROR", "object": {"code": 410}}
    events = [{"type": "ADDED", "object": pod("a", 3)}, {"type": "ADDED", "object": pod("b", 4)}, error]
    body = "".join(f"{json.dumps(each)}\n" for each in events).encode() + b'{"type": "DELETED", "obj'

    async def chunks(_):
        for start in range(0, len(body), size):
            yield body[start : start + size]

    async def run():
        stream = EventStream(SimpleNamespace(iter_chunked=chunks), intake)
        return [json.loads(line) async for line in stream.iter_chunked(size)]

    bookmarks = [{"type": "BOOKMARK", "object": {"metadata": {"resourceVersion": each}}} for each in "34"]
    assert asyncio.run(run()) == [*bookmarks, error]
    assert uids(store) == ["a", "b"]


@pytest.mark.parametrize(
    ("type_", "raw", "left"),
    [
        ("ADDED", pod("b"), ["a", "b"]),
        ("DELETED", pod("a", 2), []),
        ("BOOKMARK", {"metadata": {"resourceVersion": "2"}}, ["a"]),
        ("ADDED", pod("b", "unreadable"), ["a"]),
    ],
)
def test_events(store, intake, type_, raw, left):
    store.put(pod("a"))
    intake.take_event({"type": type_, "object": raw})
    assert uids(store) == left
