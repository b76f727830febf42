"""One resource's list and watch, on kopf.

kopf stops the whole operator when one watch fails, and cannot add a kind once it runs. So each resource has an
operator of its own, which is restarted alone. kopf also says neither when a list is complete nor what vanished
during a gap, and its handling of each event is costly. So we take the objects out of each answer
on its way to kopf, and leave it the paging, resuming and retrying.
"""

import asyncio
import logging
import random
from collections.abc import AsyncIterator, Callable
from typing import Any, NamedTuple, cast

import aiohttp
import kopf

from appwrapper.formats.decoding import decode
from appwrapper.formats.objects import version_of
from appwrapper.formats.trees import Json
from appwrapper.kube.client import EVENTS, PAGE_SIZE, ApiError, Resource
from appwrapper.kube.connection import Connection
from appwrapper.kube.intake import ITEMS_IN_A_ROW, Intake, Sink

log = logging.getLogger(__name__)

_FIRST_REQUEST_TIMEOUT = 30
_LONGEST_BACKOFF = 30
_BOOKMARK = b'{"type": "BOOKMARK", "object": {"metadata": {"resourceVersion": "%d"}}}\n'


class Selector(NamedTuple):
    """How the API server narrows a watch."""

    labels: str = ""
    fields: str = ""


class Watch:
    def __init__(
        self,
        connection: Connection,
        resource: Resource,
        selector: Selector,
        sink: Sink,
        on_state: Callable[["Watch"], None],
        reclaim_signals: Callable[[], None],
    ) -> None:
        self.resource = resource
        self.synced = False
        self.error: Exception | None = None
        self._connection = connection
        self._selector = selector
        self._intake = Intake(resource, sink)
        self._on_state = on_state
        self._reclaim_signals = reclaim_signals
        self._requested = asyncio.Event()

    @property
    def uninstalled(self) -> bool:
        return isinstance(self.error, ApiError) and self.error.code == 404

    async def run(self) -> None:
        backoff = 0.25
        while True:
            try:
                await self._operate()
            except Exception as error:
                backoff = 0.25 if self.synced else min(backoff * 2, _LONGEST_BACKOFF)
                if str(error) != str(self.error):
                    log.warning("Cannot watch %s: %s", self.resource, str(error) or type(error).__name__)
                self.synced, self.error = False, error
                self._on_state(self)
            await asyncio.sleep(backoff * random.uniform(1, 1.5))

    async def _operate(self) -> None:
        self._requested.clear()
        async with self._connection.session(self._intercept, response_class=_Response) as session:
            tasks = await kopf.spawn_tasks(
                registry=self._registry(session),
                settings=self._settings(),
                clusterwide=True,
                standalone=True,
                identity=cast(Any, "appwrapper"),  # Or kopf looks up the user's name, and a pod's UID has none.
            )
            self._reclaim_signals()  # kopf has just taken SIGINT and SIGTERM.
            tasks = [*tasks, asyncio.create_task(self._expect_request())]
            try:
                done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)
                self._intake.abandon_list()
        errors = (task.exception() for task in done if not task.cancelled())
        raise next(filter(None, errors), RuntimeError("kopf stopped"))

    async def _expect_request(self) -> None:
        """kopf waits in silence for a resource that its discovery did not show."""
        try:
            async with asyncio.timeout(_FIRST_REQUEST_TIMEOUT):
                await self._requested.wait()
        except TimeoutError:
            raise ApiError(404, "the API server does not serve it") from None
        await asyncio.Future()

    def _registry(self, session: aiohttp.ClientSession) -> kopf.OperatorRegistry:
        registry = kopf.OperatorRegistry()

        @kopf.on.login(registry=registry)
        async def log_in(**_: Any) -> kopf.AiohttpSession:
            return kopf.AiohttpSession(server=self._connection.server, aiohttp_session=session)

        @kopf.on.event(*self._triple(), registry=registry)
        async def be_watched(**_: Any) -> None:
            """kopf watches only what has a handler. No object reaches it."""

        return registry

    def _triple(self) -> tuple[str, str, str]:
        return self.resource.group, self.resource.api_version.rpartition("/")[2], self.resource.plural

    def _settings(self) -> kopf.OperatorSettings:
        settings = kopf.OperatorSettings()
        settings.scanning.disabled = True
        settings.posting.enabled = False
        settings.process.ultimate_exiting_timeout = None  # Or kopf kills the process some time after it stops.
        settings.networking.request_timeout = 60
        settings.networking.error_backoffs = (0.2, 0.5, 1, 1, 2, 2)
        settings.watching.chunk_size = PAGE_SIZE
        if self._selector.labels:
            settings.watching.label_selectors[self._triple()] = self._selector.labels
        if self._selector.fields:
            settings.watching.field_selectors[self._triple()] = self._selector.fields
        if self.resource == EVENTS:  # Served from etcd, so no bookmarks come to show that a quiet stream is alive.
            settings.watching.inactivity_timeout = 3600
        return settings

    async def _intercept(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        ours = request.url.path.endswith(self.resource.path())
        if ours:
            self._requested.set()
        response = await send(request)
        if response.status == 401 or (ours and response.status in (403, 404, 410)):
            raise await ApiError.of(response)  # Past kopf's retries, and its fatal second login.
        if ours and response.status == 200:
            assert isinstance(response, _Response)
            if "watch" in request.url.query:
                response.content = cast(aiohttp.StreamReader, EventStream(response.content, self._intake))
            else:
                response.replacement = await self._take_page(await response.read(), "continue" in request.url.query)
        return response

    async def _take_page(self, body: bytes, continued: bool) -> Json:
        """Returns the page without its items."""
        page = decode(body)
        if await self._intake.take_page(page, first=not continued) and not self.synced:
            log.info("Watching %s", self.resource)
            self.synced, self.error = True, None
            self._on_state(self)
        return {**page, "items": []}


class _Response(aiohttp.ClientResponse):
    replacement: Json | None = None

    async def json(self, **options: Any) -> Any:
        return self.replacement or await super().json(**options)


class EventStream:
    """A watch's stream as kopf sees it: errors, and bookmarks that say how far we have read."""

    def __init__(self, stream: aiohttp.StreamReader, intake: Intake) -> None:
        self._stream = stream
        self._intake = intake

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    async def iter_chunked(self, size: int) -> AsyncIterator[bytes]:
        rest = b""
        async for chunk in self._stream.iter_chunked(size):
            *lines, rest = (rest + chunk).split(b"\n")
            for count, line in enumerate(filter(None, lines), 1):
                event = decode(line)
                if event["type"] == "ERROR":
                    yield line + b"\n"
                    continue
                self._intake.take_event(event)
                yield _BOOKMARK % version_of(event["object"])
                if count % ITEMS_IN_A_ROW == 0:
                    await asyncio.sleep(0)
