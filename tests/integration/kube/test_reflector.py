"""Reflectors on the real server."""

import asyncio
import random
from contextlib import asynccontextmanager

import pytest

from appwrapper.kube import paging
from appwrapper.kube.client import PODS, Client
from appwrapper.kube.connection import Connection
from appwrapper.kube.informers import Informers
from appwrapper.kube.reflector import Selector
from appwrapper.kube.store import Store
from appwrapper.lifecycle.facts.records import Pod
from tests.chaos.proxy import FaultyProxy
from tests.integration.harness import PATIENCE, eventually
from tests.manifests import SCRIPTED, pod


@asynccontextmanager
async def informers_on(kubeconfig):
    connection = await Connection.open(kubeconfig, None)
    client = Client(connection)
    informers = Informers(connection, client)
    try:
        yield informers
    finally:
        await informers.close()
        await client.close()


def subscribe(informers, team):
    store = Store(Pod.parse, lambda each: each.wrapper, lambda _: None)
    selector = Selector(fields=f"metadata.namespace={team.namespace}")
    return store, informers.watch(PODS, selector, store, lambda _: None)


async def until_it_holds(store, names):
    await asyncio.to_thread(eventually, lambda: {each.name for each in store} == set(names), lambda: list(store))


@pytest.fixture
def proxy(sandbox):
    proxy = FaultyProxy(sandbox, random.Random(1))
    yield proxy
    proxy.close()


def test_it_pages_resumes_and_sweeps_what_vanished_in_a_gap(team, proxy, monkeypatch, tmp_path):
    monkeypatch.setattr(paging, "PAGE_SIZE", 2)
    kubeconfig = tmp_path / "kubeconfig"
    kubeconfig.write_text(proxy.redirect(team.sandbox.site.kubeconfig.read_text()))
    for name in "abcde":
        team.create(pod(name, **SCRIPTED))

    async def follow():
        async with informers_on(kubeconfig) as informers:
            store, reflector = subscribe(informers, team)
            await until_it_holds(store, "abcde")
            team.delete("Pod", "a")
            await until_it_holds(store, "bcde")

            proxy.break_watches()
            team.create(pod("f", **SCRIPTED))
            await until_it_holds(store, "bcdef")

            proxy.break_watches(gap=2)
            await asyncio.to_thread(eventually, lambda: not proxy.open_watches)
            team.delete("Pod", "b")
            await until_it_holds(store, "cdef")
            assert (proxy.injected["410"], reflector.synced) == (1, True)

    asyncio.run(follow())


def test_a_late_subscriber_shares_the_reflector_and_gets_everything(team):
    team.create(pod("a", **SCRIPTED))

    async def follow():
        async with informers_on(team.sandbox.site.kubeconfig) as informers:
            first, reflector = subscribe(informers, team)
            await until_it_holds(first, "a")
            second, same_reflector = subscribe(informers, team)
            assert same_reflector is reflector
            await until_it_holds(second, "a")
            informers.unwatch(reflector, first)
            team.create(pod("b", **SCRIPTED))
            await until_it_holds(second, "ab")
            assert [each.name for each in first] == ["a"]

    asyncio.run(follow())


@pytest.mark.parametrize("steps", [0, 1, 2, 3, 5, 8, 13, 21])
def test_it_ends_at_whichever_step_it_is_cancelled(team, steps):
    """One that went on would keep the process alive after SIGTERM."""

    async def start_and_stop():
        async with asyncio.timeout(PATIENCE), informers_on(team.sandbox.site.kubeconfig) as informers:
            subscribe(informers, team)
            for _ in range(steps):
                await asyncio.sleep(0)
        return [each for each in asyncio.all_tasks() if each.get_name() == "watch pods"]

    assert asyncio.run(start_and_stop()) == []
