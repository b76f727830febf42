"""This module follows one AppWrapper to its outcome."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from enum import Enum
from typing import NamedTuple

import aiohttp

from appwrapper.api.conditions import ConditionType, Phase
from appwrapper.api.resource import AppWrapper
from appwrapper.api.status import Status
from appwrapper.client.cluster import Cluster, credentials_error_of
from appwrapper.formats.decoding import decode
from appwrapper.formats.trees import Json, text_at
from appwrapper.kube.client import APPWRAPPERS, ApiError, listed_items
from appwrapper.tools.diagnosis.gather import Gatherer
from appwrapper.tools.diagnosis.queued import giving_up_of

_WATCH_SECONDS = 300
_WORKLOAD_INTERVAL = 5  # Kueue can give up on a waiting job without any change to the AppWrapper.
_RETRY_PAUSE = 2


class Outcome(Enum):
    """An Outcome is how a wait ended. Its value is the exit code."""

    REACHED = 0
    FAILED = 3
    DELETED = 4
    TIMED_OUT = 5


class Ending(NamedTuple):
    """An Ending is an outcome, with the words that follow the AppWrapper's name in a message about it."""

    outcome: Outcome
    message: str = ""


class Listener(NamedTuple):
    """A Listener is told of each status that is seen, and of trouble that does not end the wait."""

    show: Callable[[Status], None]
    warn: Callable[[str], None]


def ending_of(status: Status, goal: str) -> Ending | None:
    """Returns the ending that this status means for someone who waits for the goal, or None to go on waiting."""
    if status.phase is Phase.FAILED:
        cause = status.conditions.get(ConditionType.UNHEALTHY)
        if cause:
            return Ending(Outcome.FAILED, f"failed: {cause.message or cause.reason}")
        return Ending(Outcome.FAILED, "failed")
    if status.phase is Phase.TERMINATING:
        return Ending(Outcome.DELETED, "was deleted")
    reached = {
        "admitted": status.phase in (Phase.RESUMING, Phase.RUNNING, Phase.RESETTING),
        "ready": status.phase is Phase.RUNNING and status.conditions.holds(ConditionType.PODS_READY),
    }
    if status.phase is Phase.SUCCEEDED or reached.get(goal):
        return Ending(Outcome.REACHED)
    return None


class Follower:
    """A Follower watches one AppWrapper until it reaches a goal, fails or is deleted."""

    def __init__(self, cluster: Cluster, first: Json, goal: str, listener: Listener) -> None:
        self.latest = first
        self._wrapper = AppWrapper.parse(first)
        self._cluster = cluster
        self._goal = goal
        self._listener = listener
        self._may_read_workload = True

    async def run(self, seconds: float | None) -> Ending:
        """Returns how the wait ended. It waits for at most so many seconds, or without limit for None."""
        if ending := await self._observe(self.latest):
            return ending
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                return await self._follow()
        return Ending(Outcome.TIMED_OUT, f"is still {self._wrapper.status.phase or 'new'}, and the time is up")

    async def _follow(self) -> Ending:
        """Waits for an ending. It outlasts an outage of the API server, but not a refusal or a lack of credentials."""
        is_cut_off = False
        while True:
            try:
                async with aclosing(self._states()) as states:
                    async for raw in states:
                        is_cut_off = False
                        if ending := await self._observe(raw):
                            return ending
            except (ApiError, aiohttp.ClientError, TimeoutError, ValueError) as error:
                is_refusal = isinstance(error, ApiError) and error.code in (401, 403)
                if is_refusal or credentials_error_of(error):
                    raise
                if not is_cut_off:
                    self._listener.warn(
                        f"lost the API server, and will keep trying: {str(error) or type(error).__name__}"
                    )
                is_cut_off = True
                await asyncio.sleep(_RETRY_PAUSE)

    async def _observe(self, raw: Json | None) -> Ending | None:
        """Records and shows a state of the AppWrapper, and returns the ending that it means, if any."""
        if raw is None or text_at(raw, "metadata", "uid") != self._wrapper.uid:
            return Ending(Outcome.DELETED, "was deleted")
        self.latest = raw
        self._wrapper = AppWrapper.parse(raw)
        self._listener.show(self._wrapper.status)
        if self._is_queued:
            try:
                workload = await Gatherer(self._cluster.client).workload_of(self._wrapper)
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
        """Says whether the job waits for Kueue, and its Workload can be read for news."""
        return self._may_read_workload and self._wrapper.status.phase is Phase.SUSPENDED

    async def _states(self) -> AsyncGenerator[Json | None, None]:
        """Yields every state, since a finished job may be deleted at once, and None when the AppWrapper is gone."""
        connection = self._cluster.connection
        path = APPWRAPPERS.path(self._wrapper.namespace)
        query = {"fieldSelector": f"metadata.name={self._wrapper.name}"}
        page = await self._cluster.client.call("GET", path, query=query)
        yield next(iter(listed_items(APPWRAPPERS, page)), None)
        version = text_at(page, "metadata", "resourceVersion")
        async with connection.session(read_bufsize=2**22) as session:
            while True:
                was_queued = self._is_queued
                seconds = _WORKLOAD_INTERVAL if was_queued else _WATCH_SECONDS
                query |= {"watch": "true", "resourceVersion": version, "timeoutSeconds": str(seconds)}
                timeout = aiohttp.ClientTimeout(total=seconds + 30)
                async with session.get(connection.server + path, params=query, timeout=timeout) as response:
                    if not response.ok:
                        raise await ApiError.of(response)
                    async for line in response.content:
                        event = decode(line)
                        if event["type"] == "ERROR":  # The version has expired: list again.
                            return
                        version = text_at(event, "object", "metadata", "resourceVersion")
                        yield event["object"]
                        if event["type"] == "DELETED":
                            yield None
                        if self._is_queued and not was_queued:
                            break
                yield self.latest
