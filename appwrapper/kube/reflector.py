"""A reflector keeps stores in step with one resource, as client-go's does: it lists, and then it watches."""

import asyncio
import logging
import random
from collections.abc import Callable
from typing import NamedTuple, Protocol

import aiohttp

from appwrapper.formats.decoding import decode
from appwrapper.formats.objects import version_of
from appwrapper.formats.trees import Json, number_at, text_at
from appwrapper.kube.client import EVENTS, REQUEST_TIMEOUT, ApiError, Client, Resource, listed_items
from appwrapper.kube.connection import Connection
from appwrapper.kube.streams import ITEMS_IN_A_ROW, Pacer, in_batches, lines_of

log = logging.getLogger(__name__)

_EXPIRED = 410
_SHORTEST_BACKOFF = 0.1
_LONGEST_OUTAGE_BACKOFF = 2  # It is short, so that work resumes soon after the API server does.
_LONGEST_REFUSAL_BACKOFF = 30
_SERVER_ERRORS_TOLERATED = 6
# The API server sends a bookmark every minute, so a longer silence means a dead connection. Events get no bookmarks.
_LONGEST_SILENCE = 70
_LONGEST_SILENCE_OF_EVENTS = 3600


class Selector(NamedTuple):
    """A Selector narrows a list and a watch, on the server."""

    labels: str = ""
    fields: str = ""


class Sink(Protocol):
    """A Sink takes what a reflector reads. A `Store` is one."""

    def put(self, raw: Json) -> None:
        """Takes an object that exists."""

    def remove(self, raw: Json) -> None:
        """Takes the last state of an object that was deleted."""

    def keep_only(self, uids: set[str], version: int) -> None:
        """Takes the end of a list: at that resourceVersion, no other object existed."""


class Reflector:
    """A Reflector feeds its subscribers' sinks, and tells them whenever `synced` or `error` changes."""

    def __init__(
        self, connection: Connection, client: Client, pacer: Pacer, resource: Resource, selector: Selector
    ) -> None:
        self.resource = resource
        self.selector = selector
        self.subscribers: dict[Sink, Callable[[Reflector], None]] = {}
        self.synced = False
        self.error: Exception | None = None
        self._connection = connection
        self._client = client
        self._pacer = pacer
        self._query = {"labelSelector": selector.labels, "fieldSelector": selector.fields}
        self._version: int | None = None  # The watch resumes from here. None calls for a list.
        self._failures = 0  # In a row.

    @property
    def uninstalled(self) -> bool:
        """Says whether the API server has stopped serving the resource."""
        return isinstance(self.error, ApiError) and self.error.code == 404

    async def run(self) -> None:
        """Starts with a list, and goes on until it is cancelled."""
        self._version = None
        async with self._connection.session() as session:
            while True:
                pause = _SHORTEST_BACKOFF
                try:
                    if self._version is None:
                        await self._list()
                    await self._watch(session)
                except Exception as error:
                    pause = self._back_off(error)
                await asyncio.sleep(pause)

    async def _list(self) -> None:
        """Stores each page while the server prepares the next, and then sweeps out what no page had."""
        listed: set[str] = set()
        pager = self._client.pager(self.resource.path(), self._query)
        page = await pager.next_page()
        while not pager.is_done:
            next_page = asyncio.create_task(pager.next_page())
            try:
                await self._store_page(page, listed)
                page = await next_page
            finally:
                next_page.cancel()
        await self._store_page(page, listed)
        self._version = version_of(page)  # Every page has the version of the first.
        for sink in self.subscribers:
            sink.keep_only(listed, self._version)
        if not self.synced:
            log.info("Watching %s", self.resource)
            self._announce(None)

    async def _store_page(self, page: Json, listed: set[str]) -> None:
        items = listed_items(self.resource, page)
        page.pop("items", None)  # So that each item is freed once it is stored.
        items.reverse()
        while items:
            item = items.pop()
            listed.add(text_at(item, "metadata", "uid"))
            self._deliver(item)
            if len(items) % ITEMS_IN_A_ROW == 0:
                await asyncio.sleep(0)

    async def _watch(self, session: aiohttp.ClientSession) -> None:
        """Returns when the server ends the stream."""
        url = self._connection.server + self.resource.path()
        query = {**self._query, "watch": "true", "allowWatchBookmarks": "true", "resourceVersion": str(self._version)}
        silence = _LONGEST_SILENCE_OF_EVENTS if self.resource == EVENTS else _LONGEST_SILENCE
        timeout = aiohttp.ClientTimeout(connect=REQUEST_TIMEOUT, sock_read=silence)
        try:
            async with session.get(url, params=query, timeout=timeout) as response:
                if response.status != 200:
                    raise await ApiError.of(response)
                async for line in lines_of(in_batches(response, self._pacer)):
                    self._take_event(decode(line))
        except (aiohttp.ClientError, TimeoutError) as error:
            raise ApiError(0, f"the watch broke off: {error!r}") from error

    def _take_event(self, event: Json) -> None:
        raw = event["object"]
        if event["type"] == "ERROR":
            raise ApiError(number_at(raw, "code"), text_at(raw, "message"))
        if event["type"] != "BOOKMARK":
            self._deliver(raw, deleted=event["type"] == "DELETED")
        self._version = version_of(raw)
        self._failures = 0

    def _deliver(self, raw: Json, *, deleted: bool = False) -> None:
        for sink in self.subscribers:
            try:
                if deleted:
                    sink.remove(raw)
                else:
                    sink.put(raw)
            except Exception:  # One bad object must not cost the others their watch.
                log.exception("Cannot read %s %r", self.resource, text_at(raw, "metadata", "name"))

    def _back_off(self, error: Exception) -> float:
        """Decides whether to resume or to list again, and returns how long to wait first."""
        self._failures += 1
        longest = _LONGEST_OUTAGE_BACKOFF
        if isinstance(error, ApiError) and error.code == _EXPIRED:
            self._version = None
        elif not self._is_outage(error):
            self._version = None
            longest = _LONGEST_REFUSAL_BACKOFF
            self._report(error)
        elif not self.synced and self._failures > _SERVER_ERRORS_TOLERATED:  # Others are waiting for the first list.
            self._report(error)
        return min(_SHORTEST_BACKOFF * 2.0 ** min(self._failures, 10), longest) * random.uniform(1, 1.5)

    def _is_outage(self, error: Exception) -> bool:
        """Says whether the error will probably pass, so that what is stored stays good."""
        if not isinstance(error, ApiError):
            return False
        return error.code in (0, 429) or (error.code >= 500 and self._failures <= _SERVER_ERRORS_TOLERATED)

    def _report(self, error: Exception) -> None:
        if str(error) != str(self.error):
            log.warning("Cannot watch %s: %s", self.resource, error, exc_info=not isinstance(error, ApiError))
        self._announce(error)

    def _announce(self, error: Exception | None) -> None:
        self.synced = error is None
        self.error = error
        for on_state in set(self.subscribers.values()):
            on_state(self)
