"""This module probes the logs of jobs that watch for hangs. It runs beside the workers, and never holds one up."""

import asyncio
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from appwrapper.api.events import Event
from appwrapper.api.resource import AppWrapper
from appwrapper.formats.objects import Key
from appwrapper.kube.client import ApiError, Client
from appwrapper.kube.events import EventSender
from appwrapper.kube.logs import read_log
from appwrapper.lifecycle.facts.logs import LogProbe, LogSource, ProbeResult, Silence

_READS_AT_A_TIME = 8  # For each job.
_READ_TIMEOUT = 10
_FAILURES_UNTIL_TOLD = 3
_MOST_WORK = 2 * 10**8  # A log's length times the pattern's size. At worst, that takes about two seconds.


@dataclass(slots=True)
class _Watched:
    """A _Watched is what this process has found in the logs of one attempt."""

    attempt: tuple[str, int]  # The AppWrapper's UID, and the attempt's number.
    silence: Silence = Silence()  # noqa: RUF009 - frozen
    task: asyncio.Task[None] | None = None
    failures: int = 0  # In a row.


class ProgressMonitor:
    """A ProgressMonitor runs the probes that decisions ask for, one at a time for each AppWrapper."""

    def __init__(self, client: Client, events: EventSender, wake: Callable[[Key], None]) -> None:
        self._client = client
        self._events = events
        self._wake = wake
        self._watched: dict[Key, _Watched] = {}
        self._matchers = ThreadPoolExecutor(2)  # RE2 lets go of the interpreter while it searches.

    def silence_of(self, wrapper: AppWrapper) -> Silence:
        """Returns what the probes have found in this attempt, and drops what is about an earlier one."""
        watched = self._watched.get(wrapper.key)
        if watched and watched.attempt == _attempt_of(wrapper) and wrapper.status.is_attempting:
            return watched.silence
        self.forget(wrapper.key)
        return Silence()

    def forget(self, key: Key) -> None:
        """Drops what is known of an AppWrapper's logs, and calls off its probe."""
        watched = self._watched.pop(key, None)
        if watched and watched.task:
            watched.task.cancel()

    def start(self, wrapper: AppWrapper, probe: LogProbe) -> None:
        """Starts the probe, unless one is under way. Its end wakes the AppWrapper."""
        watched = self._watched.setdefault(wrapper.key, _Watched(_attempt_of(wrapper)))
        if watched.task is None or watched.task.done():
            watched.task = asyncio.create_task(self._run(wrapper, watched, probe))

    async def _run(self, wrapper: AppWrapper, watched: _Watched, probe: LogProbe) -> None:
        result = await self._search(wrapper.namespace, probe)
        watched.silence = watched.silence.after(probe, result)
        watched.failures = watched.failures + 1 if result.error else 0
        if watched.failures == _FAILURES_UNTIL_TOLD:
            message = f"A hang would go unnoticed, because {result.error}"
            self._events.send(wrapper, Event("LogsUnreadable", message, warning=True))
        self._wake(wrapper.key)

    async def _search(self, namespace: str, probe: LogProbe) -> ProbeResult:
        """Reads logs until one shows progress. The first is read alone, since it usually does."""
        first, rest = probe.sources[:1], probe.sources[1:]
        batches = [first, *(rest[start : start + _READS_AT_A_TIME] for start in range(0, len(rest), _READS_AT_A_TIME))]
        error = ""
        for batch in batches:
            for result in await asyncio.gather(*(self._read(namespace, probe, source) for source in batch)):
                if result.speaker:
                    return result
                error = error or result.error
        return ProbeResult(error=error)

    async def _read(self, namespace: str, probe: LogProbe, source: LogSource) -> ProbeResult:
        # The kubelet counts the seconds back on its own clock, so it does not matter if that differs from ours.
        query = {"container": source.container, "sinceSeconds": str(math.ceil(time.time() - probe.since + 0.5))}
        if probe.pattern is None:
            query["tailLines"] = "1"
        try:
            async with asyncio.timeout(_READ_TIMEOUT):
                log = await read_log(self._client, namespace, source.pod, query)
        except (ApiError, TimeoutError) as error:
            return ProbeResult(error=f"the log of Pod {source.pod} cannot be read: {str(error) or 'no answer'}")
        has_progress, is_whole = bool(log.content), log.is_whole
        if has_progress and probe.pattern:
            longest = _MOST_WORK // probe.pattern.size
            is_whole = is_whole and len(log.content) <= longest
            text = log.content[-longest:].decode(errors="replace")
            has_progress = await asyncio.get_running_loop().run_in_executor(self._matchers, probe.pattern.is_in, text)
        if has_progress:
            return ProbeResult(source)
        return ProbeResult() if is_whole else ProbeResult(error=f"Pod {source.pod} logs too much to be searched")


def _attempt_of(wrapper: AppWrapper) -> tuple[str, int]:
    return wrapper.uid, wrapper.status.attempt.number
