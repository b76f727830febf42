"""What we rely on in kopf, with our handlers and the real API server."""

import asyncio
import gc
import logging
from contextlib import asynccontextmanager

import kopf

from appwrapper.admission import handlers
from appwrapper.admission.lookups import Lookups
from appwrapper.admission.server import WebhookServer
from appwrapper.config.settings import Config
from appwrapper.kube.client import Client
from appwrapper.kube.connection import Connection
from appwrapper.kueue.loop.built_in import BuiltIn
from appwrapper.operator import run_kopf
from tests.integration.harness import PATIENCE
from tests.manifests import admission_request, appwrapper, pod


@asynccontextmanager
async def under_kopf(sandbox, requests):
    """Yields the webhook server. kopf's own requests are added to the list."""

    async def record(request, send):
        requests.append((request.method, request.url.path))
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
