"""Kubernetes Events, sent in order and off the path of decisions."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import NamedTuple

from appwrapper.api import names
from appwrapper.api.events import Event
from appwrapper.api.resource import AppWrapper
from appwrapper.formats.durations import format_time
from appwrapper.formats.trees import Json
from appwrapper.kube.client import EVENTS, ApiError, Client

log = logging.getLogger(__name__)

_BACKLOG = 5000


class Subject(NamedTuple):
    """A Subject is the object that an Event is about."""

    api_version: str
    kind: str
    namespace: str
    name: str
    uid: str


def log_event(wrapper: AppWrapper, event: Event) -> None:
    """Writes an AppWrapper's Event to the log."""
    fields = {"namespace": wrapper.namespace, "appwrapper": wrapper.name, "phase": wrapper.status.phase}
    level = logging.WARNING if event.warning else logging.INFO
    log.log(level, "%s %s: %s", wrapper.key, event.reason, event.message, extra={**fields, "reason": event.reason})


class EventSender:
    """An EventSender drops an Event that cannot be sent, because the status and the log say the same."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._backlog: asyncio.Queue[Json] = asyncio.Queue(_BACKLOG)

    def send(self, wrapper: AppWrapper, event: Event) -> None:
        """Logs and queues an Event about an AppWrapper."""
        log_event(wrapper, event)
        self.post(Subject(names.API_VERSION, names.KIND, wrapper.namespace, wrapper.name, wrapper.uid), event)

    def post(self, subject: Subject, event: Event) -> None:
        """Queues an Event about any object."""
        if self._backlog.full():
            return
        now = format_time(time.time())
        name = f"{subject.name[:200].rstrip('-.')}.{time.time_ns():x}"
        message = f"{event.message}; last words: {event.last_words}" if event.last_words else event.message
        self._backlog.put_nowait(
            {
                "metadata": {"namespace": subject.namespace or "default", "name": name},
                "involvedObject": dict(zip(("apiVersion", "kind", "namespace", "name", "uid"), subject, strict=True)),
                "type": "Warning" if event.warning else "Normal",
                "reason": event.reason,
                "message": message,
                "source": {"component": "appwrapper-controller"},
                "firstTimestamp": now,
                "lastTimestamp": now,
                "count": 1,
            }
        )

    async def flush(self, patience: float) -> None:
        """Waits until the backlog is sent, for at most so many seconds."""
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                await self._backlog.join()

    async def run(self) -> None:
        """Sends the Events one at a time, until it is cancelled."""
        while True:
            body = await self._backlog.get()
            try:
                await self._client.call("POST", EVENTS.path(body["metadata"]["namespace"]), body)
            except ApiError as error:
                # A namespace that is being deleted takes no Events.
                expected = error.code == 404 or "being terminated" in str(error)
                log.log(logging.DEBUG if expected else logging.WARNING, "Cannot send an Event: %s", error)
            self._backlog.task_done()
