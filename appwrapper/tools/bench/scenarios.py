"""These are the scenarios. docs/reference/performance.md describes each for users."""

import asyncio
import math
import random
import socket
import statistics
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from appwrapper.api.conditions import ConditionType, Phase
from appwrapper.formats.problems import SetupError
from appwrapper.kube.client import APPWRAPPERS, ApiError
from appwrapper.tools.bench.driver import QUEUE, Driver
from appwrapper.tools.bench.figures import Figure, Figures
from appwrapper.tools.bench.load import Load, Work
from appwrapper.tools.bench.meter import CONTROLLER, Meter
from appwrapper.tools.bench.timeline import GONE, Timeline

READY = ConditionType.PODS_READY
UNHEALTHY = ConditionType.UNHEALTHY

_PROBES = 5
_LONGEST_REST = 60  # The Go controller polls once a minute.


@dataclass(frozen=True)
class Trial:
    """A Trial is one run of one scenario against one controller."""

    driver: Driver
    load: Load
    timeline: Timeline  # Of the load itself.
    meter: Meter | None  # None on someone else's cluster.

    @property
    def work(self) -> Work:
        """Returns what each AppWrapper of the load wraps, unless the scenario changes it."""
        return Work(self.load.pods_per_appwrapper, self.load.gpus_per_pod)

    async def submit(self, work: Work) -> None:
        """Submits the whole load, with this work in each AppWrapper."""
        await self.driver.submit(self.timeline, work, self.load.appwrappers)

    async def until(self, state: str, count: int | None = None) -> None:
        """Waits until so many AppWrappers of the load have reached a state; by default, all that were submitted."""
        await self.driver.until(self.timeline, state, count)

    async def require_room(self, pods: int) -> int:
        """Returns how many pods the nodes hold. Raises SetupError if that is fewer than `pods`."""
        room = await self.driver.pod_capacity(self.load.gpus_per_pod)
        if room < pods:
            raise SetupError(f"this scenario runs {pods} pods at once, but the nodes hold {room}; add nodes or GPUs")
        return room

    async def add_probes(self, count: int) -> Timeline:
        """Starts AppWrappers beside the load whose pods can be made to fail. Returns their timeline, once ready."""
        probes = await self.driver.follow("probe")
        await self.driver.submit(probes, Work(scripted=True), count)
        await self.driver.until(probes, Phase.RUNNING)
        for name in probes.submitted:
            await self.driver.report_pod_phase(name, "Running")
        await self.driver.until(probes, READY)
        return probes

    def mean_writes(self, state: str) -> float:
        """Returns how many writes an AppWrapper of the load took, on average, to reach a state."""
        return statistics.mean(each.writes for each in self.timeline.reached[state].values())


async def start(trial: Trial) -> Figures:
    """Measures how fast a burst of AppWrappers starts and is deleted, and how soon a failure is noticed meanwhile."""
    driver = trial.driver
    timeline = trial.timeline
    count = trial.load.appwrappers
    probes = await trial.add_probes(_PROBES)
    failures: dict[str, float] = {}

    async def fail_probes() -> None:
        for position, name in enumerate(probes.submitted, 1):
            while len(timeline.reached[Phase.RUNNING]) < count * position // (_PROBES + 1):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            failures[name] = await driver.report_pod_phase(name, "Failed")

    failing = asyncio.create_task(fail_probes())
    before = trial.meter.cpu_seconds() if trial.meter else {}
    await trial.submit(trial.work)
    await trial.until(Phase.RUNNING)
    figures = {
        Figure.START_RATE: count / timeline.seconds_until(Phase.RUNNING),
        Figure.START_WRITES: trial.mean_writes(Phase.RUNNING),
    }
    if trial.meter:
        spent = trial.meter.cpu_seconds_since(before)
        figures[Figure.START_CONTROLLER_MILLISECONDS] = 1000 * spent.pop(CONTROLLER) / count
        figures[Figure.START_CLUSTER_MILLISECONDS] = 1000 * sum(spent.values()) / count
    await failing
    surplus = trial.load.pods - await driver.pod_capacity(trial.load.gpus_per_pod)
    if surplus > 0:
        figures[Figure.PODS_WITHOUT_ROOM] = surplus
    else:
        await trial.until(READY)
        figures[Figure.ALL_READY_SECONDS] = timeline.seconds_until(READY)
    await driver.until(probes, UNHEALTHY)
    figures[Figure.FAILURE_IN_BURST_SECONDS] = max(probes.delays(UNHEALTHY, failures))
    if trial.meter:
        await trial.meter.quiet(CONTROLLER)
    began = time.monotonic()
    await driver.delete_all(timeline)
    return {**figures, Figure.DELETE_SECONDS: timeline.seconds_until(GONE, began)}


async def queue(trial: Trial) -> Figures:
    """Measures how many short jobs get through Kueue and succeed in a second."""
    await trial.driver.add_queue(await trial.require_room(trial.load.pods_per_appwrapper))
    await trial.submit(replace(trial.work, command="sleep 1", queue=QUEUE))
    await trial.until(Phase.SUCCEEDED)
    return {Figure.SUCCESS_RATE: trial.load.appwrappers / trial.timeline.seconds_until(Phase.SUCCEEDED)}


async def react(trial: Trial) -> Figures:
    """Measures how soon an AppWrapper's conditions follow a pod that becomes ready, and one that fails."""

    async def delays(phase: str, state: str, spacing: float) -> list[float]:
        played = {}
        for name in random.Random(phase).sample(list(trial.timeline.submitted), trial.load.appwrappers):
            await asyncio.sleep(spacing)
            played[name] = await trial.driver.report_pod_phase(name, phase)
        await trial.until(state)
        return trial.timeline.delays(state, played)

    await trial.submit(Work(scripted=True))
    await trial.until(Phase.RUNNING)
    # At full size the events span the periods at which the Go controller polls: 5 seconds, and then a minute.
    ready = await delays("Running", READY, 0.05)
    failed = await delays("Failed", UNHEALTHY, 0.6)
    return {
        Figure.READY_MEDIAN_SECONDS: statistics.median(ready),
        Figure.READY_P99_SECONDS: percentile(ready, 99),
        Figure.FAILURE_MEDIAN_SECONDS: statistics.median(failed),
        Figure.FAILURE_P99_SECONDS: percentile(failed, 99),
    }


async def preempt(trial: Trial) -> Figures:
    """Measures how soon an urgent AppWrapper runs when it has to preempt another."""
    driver = trial.driver
    work = replace(trial.work, as_job=True, queue=QUEUE)
    await trial.require_room(work.pods)
    await driver.add_queue(work.pods)
    victims = await driver.follow("victim")
    for _ in range(trial.load.appwrappers):
        await driver.submit(victims, work, 1)
        await driver.until(victims, READY)
        await driver.submit(trial.timeline, replace(work, priority=driver.namespace), 1)
        await trial.until(Phase.RUNNING)
        await driver.delete_all(victims)
        await driver.delete_all(trial.timeline)
    delays = trial.timeline.delays(Phase.RUNNING, trial.timeline.submitted)
    return {Figure.PREEMPTION_MEDIAN_SECONDS: statistics.median(delays), Figure.PREEMPTION_WORST_SECONDS: max(delays)}


async def backlog(trial: Trial) -> Figures:
    """Measures the time and memory that it takes to queue AppWrappers that get no quota, and then a restart."""
    return await _backlog_of(trial, trial.work)


async def bulky(trial: Trial) -> Figures:
    """Measures what `backlog` does, with a megabyte in each AppWrapper."""
    return await _backlog_of(trial, replace(trial.work, data_bytes=1_000_000))


async def _backlog_of(trial: Trial, work: Work) -> Figures:
    await trial.driver.add_queue(pods=0)
    probes = await trial.add_probes(1)
    idle = trial.meter.mebibytes() if trial.meter else 0
    await trial.submit(replace(work, queue=QUEUE))
    await trial.until(Phase.SUSPENDED)
    await trial.driver.await_pending(trial.load.appwrappers)
    figures = {Figure.ALL_QUEUED_SECONDS: time.monotonic() - min(trial.timeline.submitted.values())}
    if trial.meter:
        await trial.meter.quiet(CONTROLLER)
        figures |= {Figure.IDLE_MEBIBYTES: idle, **_memory(trial.meter)}
        figures |= await _restart(trial, trial.meter, probes)
    return figures


async def wide(trial: Trial) -> Figures:
    """Measures the time, the writes and the CPU that it takes until every pod of the load is ready."""
    await trial.require_room(trial.load.pods)
    before = trial.meter.cpu_seconds()[CONTROLLER] if trial.meter else 0
    await trial.submit(trial.work)
    await trial.until(READY)
    figures = {
        Figure.ALL_READY_SECONDS: trial.timeline.seconds_until(READY),
        Figure.STATUS_WRITES: trial.mean_writes(READY),
    }
    if trial.meter:
        figures[Figure.CONTROLLER_CPU_SECONDS] = trial.meter.cpu_seconds()[CONTROLLER] - before
    return figures


async def steady(trial: Trial) -> Figures:
    """Measures what `wide` does, then the controller at rest with the load running, and then a restart."""
    probes = await trial.add_probes(1)
    figures = await wide(trial)
    if trial.meter:
        figures |= await _at_rest(trial.meter, min(_LONGEST_REST, 5 + trial.load.appwrappers / 2))
        figures |= await _restart(trial, trial.meter, probes)
    return figures


async def heavy(trial: Trial) -> Figures:
    """Measures the memory that it takes to confirm a failure among many pods that are large."""
    await trial.submit(replace(trial.work, as_job=True, scripted=True, variables=1000))
    pod = await trial.driver.await_pods(trial.load.pods)
    failed_at = await trial.driver.report_pod_phase(pod, "Failed")
    await trial.until(UNHEALTHY, 1)
    figures = {Figure.FAILURE_IN_BURST_SECONDS: trial.timeline.seconds_until(UNHEALTHY, failed_at)}
    return figures | _memory(trial.meter) if trial.meter else figures


async def neighbour(trial: Trial) -> Figures:
    """Measures starts and failures while the load's creates hang on a webhook in another namespace."""
    driver, timeline = trial.driver, trial.timeline
    with socket.create_server(("127.0.0.1", 0), backlog=1024) as silent:
        await driver.add_hanging_neighbour(silent.getsockname()[1], trial.load.appwrappers)
        failures = {}
        for _ in range(_PROBES):
            [name] = await driver.submit(timeline, Work(scripted=True), 1)
            await trial.until(Phase.RUNNING)
            failures[name] = await driver.report_pod_phase(name, "Failed")
            await trial.until(UNHEALTHY)
            await asyncio.sleep(3)  # Together, the probes outlast a create's timeout.
    return {
        Figure.START_WORST_SECONDS: max(timeline.delays(Phase.RUNNING, timeline.submitted)),
        Figure.FAILURE_IN_BURST_SECONDS: max(timeline.delays(UNHEALTHY, failures)),
    }


def _memory(meter: Meter) -> Figures:
    return {Figure.MEBIBYTES: meter.mebibytes(), Figure.PEAK_MEBIBYTES: meter.peak_mebibytes()}


async def _at_rest(meter: Meter, seconds: float) -> Figures:
    await meter.quiet(CONTROLLER, "kube-controller-manager", "kwok")  # They write on after the last pod is ready.
    writes = meter.write_requests()
    cpu = meter.cpu_seconds()[CONTROLLER]
    began = time.monotonic()
    await asyncio.sleep(seconds)
    return {
        **_memory(meter),
        Figure.REST_CPU_PERCENT: 100 * (meter.cpu_seconds()[CONTROLLER] - cpu) / (time.monotonic() - began),
        Figure.REST_WRITES: meter.write_requests() - writes,
    }


async def _restart(trial: Trial, meter: Meter, probes: Timeline) -> Figures:
    """Measures a restart. A pod fails while the controller is dead, and noticing that is the first correct action."""
    driver = trial.driver
    before = trial.timeline.writes.copy()
    admissions: list[float] = []

    async def keep_asking() -> None:
        path = APPWRAPPERS.path(driver.namespace)
        body = trial.work.appwrapper("trial", "trial")
        while True:
            asked = time.monotonic()
            # Until the webhooks listen it is refused at once; in production another replica answers meanwhile.
            with suppress(ApiError):
                await driver.client.call("POST", path, body, query={"dryRun": "All"})
            admissions.append(time.monotonic() - asked)
            await asyncio.sleep(0.2)

    await meter.kill_controller()
    await driver.report_pod_phase(next(iter(probes.submitted)), "Failed")
    began = time.monotonic()
    asking = asyncio.create_task(keep_asking())
    meter.start_controller()
    await driver.until(probes, UNHEALTHY)
    await meter.quiet(CONTROLLER)
    asking.cancel()
    figures = {
        Figure.RESTART_SECONDS: probes.seconds_until(UNHEALTHY, began),
        Figure.RESTART_WRITES: len(trial.timeline.writes - before),
    }
    if admissions:
        figures[Figure.RESTART_WEBHOOK_SECONDS] = max(admissions)
    figures[Figure.RESTART_PEAK_MEBIBYTES] = meter.peak_mebibytes()
    return figures


def percentile(values: list[float], rank: int) -> float:
    """Returns the smallest of the values that `rank` percent of them do not exceed."""
    return sorted(values)[math.ceil(len(values) * rank / 100) - 1]


@dataclass(frozen=True)
class Scenario:
    """A Scenario is a function that plays a trial, with the load that it gets by default."""

    play: Callable[[Trial], Awaitable[Figures]]
    load: Load  # At full size.
    fills_nodes: bool = True  # Whether all its pods run at once.
    needs_sandbox: bool = False  # It would harm a cluster that others use.

    @property
    def name(self) -> str:
        """Returns the name by which users choose it, which is its function's."""
        return self.play.__name__


SCENARIOS = {
    each.name: each
    for each in (
        Scenario(start, Load(1000)),
        Scenario(queue, Load(1000)),
        Scenario(react, Load(100), fills_nodes=False),
        Scenario(preempt, Load(10), fills_nodes=False),
        Scenario(backlog, Load(10_000), fills_nodes=False),
        Scenario(steady, Load(2000, 10)),
        Scenario(wide, Load(1, 2000)),
        Scenario(neighbour, Load(64), fills_nodes=False, needs_sandbox=True),
        Scenario(heavy, Load(1, 1000), fills_nodes=False, needs_sandbox=True),
        Scenario(bulky, Load(340), fills_nodes=False, needs_sandbox=True),
    )
}
