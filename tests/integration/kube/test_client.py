"""The API client, on the real server and through a proxy that goes wrong."""

import asyncio
import random
import time

import pytest
import yaml

from appwrapper.kube.client import ApiError, Client
from appwrapper.kube.connection import Connection
from tests.chaos.proxy import FaultyProxy
from tests.manifests import typed


@pytest.fixture
def proxy(sandbox):
    proxy = FaultyProxy(sandbox, random.Random(0))
    yield proxy
    proxy.close()


@pytest.fixture
def create(team, proxy, tmp_path):
    """Creates a ConfigMap through the proxy. Returns the error, and the seconds until the client had settled."""
    kubeconfig = yaml.safe_load(team.sandbox.site.kubeconfig.read_text())
    kubeconfig["clusters"][0]["cluster"] = {"server": f"http://127.0.0.1:{proxy.port}"}
    (tmp_path / "config").write_text(yaml.safe_dump(kubeconfig))

    async def create(seconds_allowed):
        client = Client(await Connection.open(tmp_path / "config", None), lambda: seconds_allowed)
        began = time.monotonic()
        with pytest.raises(ApiError) as error:
            await client.call("POST", team.path("ConfigMap"), typed("v1", "ConfigMap", "written"))
        await client.settled()
        await client.close()
        return error.value, time.monotonic() - began

    return lambda seconds_allowed: asyncio.run(create(seconds_allowed))


def test_nothing_is_sent_without_time_to_write(team, create):
    assert "no longer leads" in str(create(0)[0])
    assert team.get("ConfigMap", "written") is None


def test_each_repetition_waits_for_retry_after(proxy, create):
    proxy.faults, proxy.error_rate = ["429"], 1
    error, seconds = create(30)
    assert (error.code, error.retry_after, proxy.injected["429"], seconds >= 2) == (429, 1, 3, True)


def test_an_unanswered_write_is_not_repeated_and_is_in_doubt_until_its_deadline(team, proxy, create):
    proxy.faults, proxy.error_rate = ["nothing after"], 1
    error, seconds = create(3)
    assert (error.code, proxy.injected.total(), seconds >= 3) == (0, 1, True)
    assert team.get("ConfigMap", "written")
