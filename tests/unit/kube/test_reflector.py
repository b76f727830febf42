"""The order of a reflector's own steps. `tests/integration/kube` has it on the real server."""

import asyncio
from types import SimpleNamespace

import pytest

from appwrapper.kube.client import PODS, ApiError
from appwrapper.kube.paging import Pager
from appwrapper.kube.reflector import Reflector, Selector
from appwrapper.kube.store import Store
from appwrapper.kube.streams import ITEMS_IN_A_ROW
from appwrapper.lifecycle.facts.records import Pod

MANY = [f"p{index}" for index in range(5 * ITEMS_IN_A_ROW)]


def pod(uid, version=1):
    return {"metadata": {"uid": uid, "resourceVersion": str(version)}}


def page(uids, *, more=False):
    return {"metadata": {"resourceVersion": "9", "continue": "next" if more else ""}, "items": list(map(pod, uids))}


@pytest.fixture
def store():
    return Store(Pod.parse, lambda each: each.wrapper, lambda _: None)


def uids(store):
    return [each.uid for each in store]


def reflector_of(store, *answers, on_request=lambda: None):
    """Returns a reflector whose list requests get these pages or errors, one each."""
    remaining = list(answers)

    async def call(*_, **__):
        on_request()
        answer = remaining.pop(0)
        if isinstance(answer, Exception):
            raise answer
        return answer

    client = SimpleNamespace(pager=lambda _, query: Pager(call, query))
    reflector = Reflector(None, client, None, PODS, Selector())
    reflector.subscribers[store] = lambda _: None
    return reflector


def test_a_page_is_stored_while_the_next_is_fetched_and_the_sweep_comes_last(store):
    store.put(pod("vanished"))
    stored = []
    reflector = reflector_of(
        store, page(MANY, more=True), page(["last"]), on_request=lambda: stored.append(uids(store))
    )
    asyncio.run(reflector._list())
    assert stored[1] == ["vanished", *MANY[:ITEMS_IN_A_ROW]]
    assert (uids(store), reflector.synced) == ([*MANY, "last"], True)


def test_a_broken_list_sweeps_nothing_and_leaves_nothing_behind_the_next(store):
    store.put(pod("earlier"))
    reflector = reflector_of(store, page(MANY, more=True), ApiError(410, "expired"), page(["only"]))
    with pytest.raises(ApiError):
        asyncio.run(reflector._list())
    assert (uids(store), reflector.synced) == (["earlier", *MANY], False)
    asyncio.run(reflector._list())
    assert uids(store) == ["only"]


@pytest.mark.parametrize(
    ("type_", "raw", "left"),
    [
        ("ADDED", pod("b", 2), ["a", "b"]),
        ("DELETED", pod("a", 2), []),
        ("BOOKMARK", {"metadata": {"resourceVersion": "2"}}, ["a"]),
        ("ADDED", {"metadata": {**pod("b", 2)["metadata"], "finalizers": 1}}, ["a"]),  # It cannot be parsed.
    ],
)
def test_each_event_moves_the_version_on(store, type_, raw, left):
    store.put(pod("a"))
    reflector = reflector_of(store)
    reflector._take_event({"type": type_, "object": raw})
    assert (uids(store), reflector._version) == (left, 2)


@pytest.mark.parametrize(
    ("code", "times", "resumes", "synced"),
    [
        (0, 100, True, True),
        (429, 100, True, True),
        (500, 6, True, True),
        (500, 7, False, False),
        (410, 1, False, True),
        (401, 1, False, False),
        (403, 1, False, False),
        (404, 1, False, False),
    ],
)
def test_what_follows_an_error(store, code, times, resumes, synced):
    reflector = reflector_of(store, page([]))
    asyncio.run(reflector._list())
    for _ in range(times):
        reflector._back_off(ApiError(code, "no"))
    assert (reflector._version is not None, reflector.synced, reflector.uninstalled) == (resumes, synced, code == 404)


@pytest.mark.parametrize("code", [0, 429])
def test_a_first_list_that_never_comes_is_reported(store, code, caplog):
    reflector = reflector_of(store)
    for _ in range(6):
        reflector._back_off(ApiError(code, "no"))
    assert reflector.error is None
    pauses = [reflector._back_off(ApiError(code, "no")) for _ in range(20)]
    assert (reflector.error.code, len(caplog.records), max(pauses) <= 3) == (code, 1, True)
