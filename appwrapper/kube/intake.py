"""From one resource's list pages and events to its store."""

import asyncio
import logging
from collections.abc import Callable
from typing import Protocol

from appwrapper.formats.objects import version_of
from appwrapper.formats.trees import Json, text_at
from appwrapper.kube.client import Resource, listed_items

log = logging.getLogger(__name__)

ITEMS_IN_A_ROW = 10  # Then the webhooks, which share the event loop, have a turn.


class Sink(Protocol):
    def put(self, raw: Json) -> None: ...

    def remove(self, raw: Json) -> None: ...

    def keep_only(self, uids: set[str], version: int) -> None:
        """A list is complete: at that resourceVersion, nothing else existed."""


class Intake:
    def __init__(self, resource: Resource, sink: Sink) -> None:
        self._resource = resource
        self._sink = sink
        self._listed: set[str] = set()
        self._storing: asyncio.Task[None] | None = None

    def take_event(self, event: Json) -> None:
        if event["type"] != "BOOKMARK":
            self._deliver(self._sink.remove if event["type"] == "DELETED" else self._sink.put, event["object"])

    async def take_page(self, page: Json, *, first: bool) -> bool:
        """Whether the list is complete and stored. Any other page is stored while the server prepares the next."""
        if first:
            self.abandon_list()
        listed = self._listed
        if self._storing:
            await asyncio.shield(self._storing)
        self._storing = asyncio.create_task(self._store(listed_items(self._resource, page), listed))
        if text_at(page, "metadata", "continue"):
            return False
        await asyncio.shield(self._storing)
        self._sink.keep_only(listed, version_of(page))  # Every page has the version of the first.
        self.abandon_list()
        return True

    def abandon_list(self) -> None:
        if self._storing:
            self._storing.cancel()
        self._listed, self._storing = set(), None

    async def _store(self, items: list[Json], listed: set[str]) -> None:
        items.reverse()
        while items:  # Each is freed once it is stored.
            item = items.pop()
            listed.add(text_at(item, "metadata", "uid"))
            self._deliver(self._sink.put, item)
            if len(items) % ITEMS_IN_A_ROW == 0:
                await asyncio.sleep(0)

    def _deliver(self, to: Callable[[Json], None], raw: Json) -> None:
        try:
            to(raw)
        except Exception:  # One bad object must not cost the others their watch.
            log.exception("Cannot read %s %r", self._resource, text_at(raw, "metadata", "name"))
