"""One watch, on the real server."""

import asyncio

from appwrapper.config.settings import Config
from appwrapper.controller.cache import Cache
from appwrapper.kube.client import NODES
from appwrapper.kube.connection import Connection
from appwrapper.kube.reflector import Selector, Watch
from tests.integration.harness import PATIENCE


class Observed(Watch):
    def __init__(self, connection):
        sink = Cache(Config().autopilot, lambda *_: None, ()).nodes
        super().__init__(connection, NODES, Selector(), sink, lambda _: None, lambda: None)
        self.has_asked = asyncio.Event()

    async def _intercept(self, request, send):
        if request.url.path == NODES.path():
            self.has_asked.set()
        return await super()._intercept(request, send)


def test_a_watch_ends_at_whichever_step_of_its_first_request_it_is_cancelled(sandbox):
    """One that goes on keeps the process alive after SIGTERM."""

    async def ends(steps):
        watch = Observed(await Connection.open(sandbox.site.kubeconfig, None))
        task = asyncio.create_task(watch.run())
        async with asyncio.timeout(PATIENCE):
            await watch.has_asked.wait()
        for _ in range(steps):
            await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task], timeout=PATIENCE)
        return task.cancelled()

    for steps in range(5):
        assert asyncio.run(ends(steps)), f"cancelled {steps} steps after the request, it went on"
