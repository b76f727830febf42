"""Following one AppWrapper to its outcome."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from enum import Enum
from typing import NamedTuple

import aiohttp

from appwrapper.api.resource import AppWrapper
from appwrapper.api.status import ConditionType, Phase, Status
from appwrapper.formats.decoding import decode
from appwrapper.formats.trees import Json, text_at
from appwrapper.kube.client import APPWRAPPERS, ApiError, Client, listed_items
from appwrapper.kube.connection import Connection
from appwrapper.tools.diagnosis.gather import Gatherer
from appwrapper.tools.diagnosis.queued import giving_up_of

_WATCH_SECONDS = 300
_WORKLOAD_INTERVAL = 5  # Kueue can give up on a waiting job without any change to the AppWrapper.
_RETRY_PAUSE = 2


class Outcome(Enum):
    """The values are exit codes."""

    REACHED = 0
    FAILED = 3
    DELETED = 4
    TIMED_OUT = 5


class Ending(NamedTuple):
    outcome: Outcome
    message: str = ""


class Listener(NamedTuple):
    show: Callable[[Status], None]
    warn: Callable[[str], None]


def ending_of(status: Status, goal: str) -> Ending | None:
    if status.phase is Phase.FAILED:
        cause = status.conditions.get(ConditionType.UNHEALTHY)
        return Ending(Outcome.FAILED, f"failed: {cause.message or cause.reason}" if cause else "failed")
    if status.phase is Phase.TERMINATING:
        return Ending(Outcome.DELETED, "was deleted")
    reached = {
        "admitted": status.phase in (Phase.RESUMING, Phase.RUNNING, Phase.RESETTING),
        "ready": status.phase is Phase.RUNNING and status.conditions.holds(ConditionType.PODS_READY),
    }
    return Ending(Outcome.REACHED) if status.phase is Phase.SUCCEEDED or reached.get(goal) else None


class Follower:
    def __init__(self, connection: Connection, client: Client, first: Json, goal: str, listener: Listener) -> None:
        self.latest = first
        self._wrapper = AppWrapper.parse(first)
        self._connection = connection
        self._client = client
        self._goal = goal
        self._listener = listener
        self._may_read_workload = True

    async def run(self, seconds: float | None) -> Ending:
        if ending := await self._judge(self.latest):
            return ending
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                return await self._follow()
        return Ending(Outcome.TIMED_OUT, f"is still {self._wrapper.status.phase or 'new'}, and the time is up")

    async def _follow(self) -> Ending:
        """It outlasts an outage of the API server. Only a refusal ends it early."""
        is_cut_off = False
        while True:
            try:
                async with aclosing(self._states()) as states:
                    async for raw in states:
                        is_cut_off = False
                        if ending := await self._judge(raw):
                            return ending
            except (ApiError, aiohttp.ClientError, TimeoutError, ValueError) as error:
                if isinstance(error, ApiError) and error.code in (401, 403):
                    raise
                if not is_cut_off:
                    self._listener.warn(
                        f"lost the API server, and will keep trying: {str(error) or type(error).__name__}"
                    )
                is_cut_off = True
                await asyncio.sleep(_RETRY_PAUSE)

    async def _judge(self, raw: Json | None) -> Ending | None:
        if raw is None or text_at(raw, "metadata", "uid") != self._wrapper.uid:
            return Ending(Outcome.DELETED, "was deleted")
        self.latest, self._wrapper = raw, AppWrapper.parse(raw)
        self._listener.show(self._wrapper.status)
        if self._is_queued:
            try:
                workload = await Gatherer(self._client).workload_of(self._wrapper)
            except ApiError as error:
                if error.code != 403:
                    raise
                self._may_read_workload = False
                self._listener.warn("may not read its Workload, so will not notice if Kueue gives up on it")
                return None
            if words := giving_up_of(workload):
                return Ending(Outcome.FAILED, f"was given up by Kueue: {words}")
        return ending_of(self._wrapper.status, self._goal)

    @property
    def _is_queued(self) -> bool:
        return self._may_read_workload and self._wrapper.status.phase is Phase.SUSPENDED

    async def _states(self) -> AsyncGenerator[Json | None, None]:
        """Every state, since a finished job may be deleted at once. None when it is gone."""
        path, query = (
            APPWRAPPERS.path(self._wrapper.namespace),
            {"fieldSelector": f"metadata.name={self._wrapper.name}"},
        )
        page = await self._client.call("GET", path, query=query)
        yield next(iter(listed_items(APPWRAPPERS, page)), None)
        version = text_at(page, "metadata", "resourceVersion")
        async with self._connection.session(read_bufsize=2**22) as session:
            while True:
                was_queued = self._is_queued
                seconds = _WORKLOAD_INTERVAL if was_queued else _WATCH_SECONDS
                query |= {"watch": "true", "resourceVersion": version, "timeoutSeconds": str(seconds)}
                timeout = aiohttp.ClientTimeout(total=seconds + 30)
                async with session.get(self._connection.server + path, params=query, timeout=timeout) as response:
                    if not response.ok:
                        raise await ApiError.of(response)
                    async for line in response.content:
                        if (event := decode(line))["type"] == "ERROR":  # The version has expired: list again.
                            return
                        version = text_at(event, "object", "metadata", "resourceVersion")
                        yield event["object"]
                        if event["type"] == "DELETED":
                            yield None
                        if self._is_queued and not was_queued:
                            break
                yield self.latest
