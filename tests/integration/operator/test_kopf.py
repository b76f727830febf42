"""What we rely on in kopf, with our handlers and the real API server."""

import asyncio
import gc
import logging
from contextlib import AsyncExitStack, asynccontextmanager

import kopf
import pytest

from appwrapper.admission import handlers
from appwrapper.admission import server as serving
from appwrapper.admission.lookups import Lookups
from appwrapper.admission.server import WebhookServer
from appwrapper.config.settings import Config
from appwrapper.formats.problems import SetupError
from appwrapper.kube.client import Client
from appwrapper.kube.connection import Connection
from appwrapper.kueue.loop.built_in import BuiltIn
from appwrapper.operator import Options, _Process, run_kopf
from tests.integration.harness import PATIENCE
from tests.manifests import admission_request, appwrapper, pod


@asynccontextmanager
async def under_kopf(sandbox, requests, detours=None):
    """Yields the webhook server. kopf's own requests are added to the list, and `detours` changes their paths."""

    async def record(request, send):
        requests.append((request.method, request.url.path))
        request.url = request.url.with_path((detours or {}).get(request.url.path, request.url.path))
        return await send(request)

    connection = await Connection.open(sandbox.site.kubeconfig, None)
    client = Client(connection)
    open_session = connection.session
    connection.session = lambda: open_session(record)
    registry, server, stop_flag = kopf.OperatorRegistry(), WebhookServer(), asyncio.Event()
    handlers.AdmissionHandlers(Lookups(client), BuiltIn(client, lambda: None), Config()).register(registry)
    operator = asyncio.create_task(run_kopf(connection, registry, server, stop_flag))
    async with asyncio.timeout(PATIENCE):
        try:
            yield server
        finally:
            await client.close()
            stop_flag.set()
            await operator


def count_memos():
    gc.collect()
    return sum(type(each) is kopf.Memo for each in gc.get_objects())


def update_of(uid):
    old, new = appwrapper(pod()), appwrapper(pod(), retryLimit=1)
    old["metadata"]["uid"] = new["metadata"]["uid"] = uid
    return admission_request(operation="UPDATE", object=new, oldObject=old)


def test_it_watches_nothing_writes_nothing_and_keeps_nothing_per_object(sandbox):
    requests = []

    async def review():
        async with under_kopf(sandbox, requests) as server:
            assert (await server.review("validate", update_of("first")))["allowed"]
            memos = count_memos()
            for number in range(20):
                assert (await server.review("validate", update_of(f"uid-{number}")))["allowed"]
            assert count_memos() == memos > 0

    asyncio.run(review())
    assert ("GET", "/apis/workload.codeflare.dev/v1beta2") in requests
    longest_discovery_path = {"api": 2, "apis": 3}
    for method, path in requests:
        steps = path.strip("/").split("/")
        assert (method, len(steps) <= longest_discovery_path[steps[0]]) == ("GET", True), path


def test_a_bug_in_a_rule_is_said_to_be_ours_and_is_logged_with_its_traceback(sandbox, monkeypatch, caplog):
    monkeypatch.setattr(handlers, "check_create", lambda *_: 1 / 0)

    async def review():
        async with under_kopf(sandbox, []) as server:
            return await server.review("validate", admission_request())

    response = asyncio.run(review())
    assert (response["allowed"], response["status"]["code"]) == (False, 500)
    assert "a bug in the controller, not a mistake in your AppWrapper" in response["status"]["message"]
    [record] = [each for each in caplog.records if each.name.startswith("appwrapper")]
    assert (record.levelno, record.exc_info[0]) == (logging.ERROR, ZeroDivisionError)


def test_a_discovery_that_misses_appwrappers_ends_the_start(sandbox):
    async def start(detours):
        async with under_kopf(sandbox, [], detours) as server:
            await server.await_kopf(with_handlers=True)

    asyncio.run(start({}))
    with pytest.raises(SetupError, match="does not list AppWrappers"):
        asyncio.run(start({"/apis/workload.codeflare.dev/v1beta2": "/apis/absent.example.com/v1"}))


def test_a_discovery_that_never_ends_ends_the_start(monkeypatch):
    monkeypatch.setattr(serving, "_DISCOVERY_PATIENCE", 0)
    with pytest.raises(SetupError, match="cannot discover the API"):
        asyncio.run(WebhookServer().await_kopf(with_handlers=False))


def test_stopping_leaves_kopf_no_task_to_wait_for(sandbox):
    """kopf gives a task that is still pending after a signal 5 seconds, and it has one that awaits this flag."""

    async def stop():
        options = Options(sandbox.site.kubeconfig, None, "default", None, None, None, None, None, False, 1)
        connection = await Connection.open(options.kubeconfig, None)
        process = _Process(options, connection, kopf.OperatorRegistry(), WebhookServer(), AsyncExitStack())
        await process.stop()
        return process.stop_flag.is_set()

    assert asyncio.run(stop())
