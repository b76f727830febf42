"""These scenarios measure how many AppWrappers get through, and how soon the controller reacts."""

import asyncio
import math
import random
import socket
import statistics
import time
from dataclasses import replace

from appwrapper.api.conditions import Phase
from appwrapper.tools.bench.driver import QUEUE
from appwrapper.tools.bench.figures import Figure, Figures
from appwrapper.tools.bench.load import Work
from appwrapper.tools.bench.meter import CONTROLLER
from appwrapper.tools.bench.timeline import GONE, READY, UNHEALTHY
from appwrapper.tools.bench.trial import Trial

_PROBES = 5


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
    return figures | await _deletion(trial)


async def _deletion(trial: Trial) -> Figures:
    before = trial.meter.cpu_seconds() if trial.meter else {}
    began = time.monotonic()
    await trial.driver.delete_all(trial.timeline)
    figures = {Figure.DELETE_SECONDS: trial.timeline.seconds_until(GONE, began)}
    if trial.meter:
        await trial.meter.quiet(CONTROLLER)
        spent = trial.meter.cpu_seconds_since(before)[CONTROLLER]
        figures[Figure.DELETE_CONTROLLER_MILLISECONDS] = 1000 * spent / trial.load.appwrappers
    return figures


async def queue(trial: Trial) -> Figures:
    """Measures how many short jobs get through Kueue and succeed in a second."""
    await trial.driver.add_queue(await trial.require_room(trial.load.pods_per_appwrapper))
    await trial.submit(replace(trial.work, command="sleep 1", queue=QUEUE))
    await trial.until(Phase.SUCCEEDED)
    if trial.meter:  # Events that lag behind are part of what the jobs cost.
        await trial.meter.quiet(CONTROLLER)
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


def percentile(values: list[float], rank: int) -> float:
    """Returns the smallest of the values that `rank` percent of them do not exceed."""
    return sorted(values)[math.ceil(len(values) * rank / 100) - 1]
