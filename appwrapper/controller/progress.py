"""This module probes the logs of jobs that watch for hangs. It runs beside the workers, and never holds one up."""

import asyncio
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from appwrapper.api.events import Event
from appwrapper.api.resource import AppWrapper
from appwrapper.formats.objects import Key
from appwrapper.formats.patterns import Pattern
from appwrapper.kube.client import ApiError, Client
from appwrapper.kube.events import EventSender
from appwrapper.kube.logs import Log, read_log
from appwrapper.lifecycle.facts.logs import LogProbe, LogSource, ProbeResult, Silence

_READS_AT_A_TIME = 8  # For each namespace.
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


@dataclass
class _Share:
    """A _Share is what one namespace's probes may use at a time, so that they hold up no other's."""

    reads: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(_READS_AT_A_TIME))
    matcher: asyncio.Lock = field(default_factory=asyncio.Lock)


class ProgressMonitor:
    """A ProgressMonitor runs the probes that decisions ask for, one at a time for each AppWrapper."""

    def __init__(self, client: Client, events: EventSender, wake: Callable[[Key], None]) -> None:
        self._client = client
        self._events = events
        self._wake = wake
        self._watched: dict[Key, _Watched] = {}
        self._shares = WeakValueDictionary[str, _Share]()
        self._matchers = ThreadPoolExecutor(8)  # RE2 lets go of the interpreter while it searches.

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
        was_silent = bool(watched.silence.until) and not result.speaker
        has_gap = was_silent and probe.since > watched.silence.until
        error = result.error or ("its logs take too long to search" if has_gap else "")
        watched.silence = watched.silence.after(probe, result)
        watched.failures = watched.failures + 1 if error else 0
        if watched.failures == _FAILURES_UNTIL_TOLD:
            message = f"A hang would go unnoticed, because {error}"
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
        share = self._shares.setdefault(namespace, _Share())
        async with share.reads:
            # The kubelet counts the seconds back on its own clock, so it does not matter if that differs from ours.
            query = {"container": source.container, "sinceSeconds": str(math.ceil(time.time() - probe.since + 0.5))}
            if probe.pattern is None:
                query["tailLines"] = "1"
            try:
                async with asyncio.timeout(_READ_TIMEOUT):
                    log = await read_log(self._client, namespace, source.pod, query)
            except (ApiError, TimeoutError) as error:
                return ProbeResult(error=f"the log of Pod {source.pod} cannot be read: {str(error) or 'no answer'}")
            if probe.pattern is None or not log.stamped:
                return ProbeResult(source if log.stamped else None)
            async with share.matcher:
                loop = asyncio.get_running_loop()
                return await loop.run_in_executor(self._matchers, _match, probe.pattern, log, source)


def _match(pattern: Pattern, log: Log, source: LogSource) -> ProbeResult:
    longest = _MOST_WORK // pattern.size
    if pattern.is_in("\n".join(line for _, line in log.tail(longest))):
        return ProbeResult(source)
    if log.is_whole and len(log.stamped) <= longest:
        return ProbeResult()
    return ProbeResult(error=f"Pod {source.pod} logs too much to be searched")


def _attempt_of(wrapper: AppWrapper) -> tuple[str, int]:
    return wrapper.uid, wrapper.status.attempt.number
