"""These scenarios measure what many AppWrappers or many pods cost: in CPU, in memory and in a restart."""

import asyncio
import time
from contextlib import suppress
from dataclasses import replace

from appwrapper.api.conditions import Phase
from appwrapper.kube.client import APPWRAPPERS, ApiError
from appwrapper.tools.bench.driver import QUEUE
from appwrapper.tools.bench.figures import Figure, Figures
from appwrapper.tools.bench.load import Work
from appwrapper.tools.bench.meter import CONTROLLER, Meter
from appwrapper.tools.bench.timeline import READY, UNHEALTHY, Timeline
from appwrapper.tools.bench.trial import Trial

_LONGEST_REST = 60  # The Go controller polls once a minute.


async def backlog(trial: Trial) -> Figures:
    """Measures the time and memory that it takes to queue AppWrappers that get no quota, and then a restart."""
    return await _backlog_of(trial, trial.work)


async def bulky(trial: Trial) -> Figures:
    """Measures what `backlog` does, with a megabyte in each AppWrapper."""
    return await _backlog_of(trial, replace(trial.work, data_bytes=1_000_000))


async def _backlog_of(trial: Trial, work: Work) -> Figures:
    await trial.driver.add_queue(pods=0)
    probes = await trial.add_probes(2)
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
        await trial.meter.quiet(CONTROLLER)  # Its Events may lag behind.
        figures[Figure.CONTROLLER_CPU_SECONDS] = trial.meter.cpu_seconds()[CONTROLLER] - before
    return figures


async def steady(trial: Trial) -> Figures:
    """Measures what `wide` does, then the controller at rest with the load running, and then a restart."""
    probes = await trial.add_probes(2)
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
    """Measures a restart, during which one probe's pod fails and the other's succeeds.

    Noticing the failure is the first correct action. The success is the last: it waits until all caches are filled.
    """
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
    for name, phase in zip(probes.submitted, ("Failed", "Succeeded"), strict=True):
        await driver.report_pod_phase(name, phase)
    began = time.monotonic()
    asking = asyncio.create_task(keep_asking())
    meter.start_controller()
    await driver.until(probes, UNHEALTHY, 1)
    await driver.until(probes, Phase.SUCCEEDED, 1)
    await meter.quiet(CONTROLLER)
    asking.cancel()
    figures = {
        Figure.RESTART_SECONDS: probes.seconds_until(UNHEALTHY, began),
        Figure.RESTART_COMPLETE_SECONDS: probes.seconds_until(Phase.SUCCEEDED, began),
        Figure.RESTART_WRITES: len(trial.timeline.writes - before),
    }
    if admissions:
        figures[Figure.RESTART_WEBHOOK_SECONDS] = max(admissions)
    figures[Figure.RESTART_PEAK_MEBIBYTES] = meter.peak_mebibytes()
    return figures
