"""The demo tells four short stories on a fresh sandbox, and checks each."""

import queue
import shutil
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import requests

from appwrapper.api import names
from appwrapper.api.conditions import ConditionType, Phase
from appwrapper.api.resource import AppWrapper
from appwrapper.api.status import Status
from appwrapper.formats.problems import SetupError
from appwrapper.formats.trees import Json
from appwrapper.tools.manifests import SHIPPED
from appwrapper.tools.sandbox import cluster
from appwrapper.tools.sandbox.access import Access
from appwrapper.tools.sandbox.install import Say
from appwrapper.tools.sandbox.processes import signals_as_interrupts

_PATIENCE = 60
_EXPLAINED_BY = {
    Phase.RESUMING: ConditionType.RESOURCES_DEPLOYED,
    Phase.RUNNING: ConditionType.PODS_READY,
    Phase.SUSPENDING: ConditionType.PODS_READY,
    Phase.RESETTING: ConditionType.UNHEALTHY,
    Phase.FAILED: ConditionType.UNHEALTHY,
}
_STARTS = [Phase.SUSPENDED, Phase.RESUMING, Phase.RUNNING]


def run_demo(command: str, say: Say) -> None:
    """Runs the demo on a sandbox of its own, and stops that. `command` is how the user would type our name."""
    directory = Path(tempfile.mkdtemp(prefix="appwrapper-demo-"))
    with signals_as_interrupts():
        try:
            _tell(_Stage(cluster.up(directory, cluster.Shape(), say).access, say))
        except KeyboardInterrupt:
            cluster.down(directory)
            shutil.rmtree(directory)
            raise
        except SetupError as error:
            raise SetupError(f"{error}\nThe logs are kept in {directory}") from error
        finally:
            cluster.down(directory)
    shutil.rmtree(directory)
    say("\nAll four went as they should. That sandbox is gone; to keep one for your own experiments:")
    say(f"  {command} sandbox up      # prints how to point kubectl at it")
    say(f"  {command} sandbox down")


def _tell(stage: "_Stage") -> None:
    stage.begin("The queue has 8 GPUs. The nodes are simulated: no container command is really run.")
    stage.apply("queues.yaml")

    stage.begin("1. A job is admitted as a unit: two pods with 4 GPUs each.")
    stage.apply("job.yaml")
    stage.until("sample-job", _is_ready)

    stage.begin("2. A second job needs the same GPUs, so it waits for the first to finish.")
    stage.apply("low-priority-job.yaml")
    stage.until("low-priority-job", lambda status: status.phase is Phase.SUSPENDED)
    stage.check("it has no pods while it waits", not stage.pods("low-priority-job"))
    stage.until("sample-job", _has_succeeded)
    stage.check("sample-job ran once and succeeded", stage.phases["sample-job"] == [*_STARTS, Phase.SUCCEEDED])
    stage.until("low-priority-job", _is_ready)
    first_finished = stage.order.index(("sample-job", Phase.SUCCEEDED))
    second_started = stage.order.index(("low-priority-job", Phase.RESUMING))
    stage.check("low-priority-job started only then", first_finished < second_started)

    stage.begin("3. An urgent job preempts it. It resumes when the GPUs are free again.")
    stage.apply("high-priority-job.yaml")
    stage.until("high-priority-job", _has_succeeded)
    status = stage.until("low-priority-job", _has_succeeded)
    resumed = stage.phases["low-priority-job"] == [*_STARTS, Phase.SUSPENDING, *_STARTS, Phase.SUCCEEDED]
    stage.check("low-priority-job was suspended, resumed and spent no retry", resumed and not status.retries)

    stage.begin("4. A job that always fails is retried twice, then given up.")
    stage.apply("failing-job.yaml")
    status = stage.until("failing-job", lambda status: status.phase is Phase.FAILED and not status.deployed)
    stage.check("it ran three times", stage.phases["failing-job"].count(Phase.RUNNING) == 3 and status.retries == 2)
    freed = not status.conditions.holds(ConditionType.QUOTA_RESERVED) and not stage.pods("failing-job")
    stage.check("its pods are gone and its quota is free", freed)


def _is_ready(status: Status) -> bool:
    return status.conditions.holds(ConditionType.PODS_READY)


def _has_succeeded(status: Status) -> bool:
    return status.phase is Phase.SUCCEEDED


class _Stage:
    """A _Stage follows the AppWrappers with a watch, and prints each change of phase."""

    def __init__(self, access: Access, say: Say) -> None:
        self.order: list[tuple[str, Phase]] = []
        self.phases: dict[str, list[Phase]] = {}
        self._access = access
        self._say = say
        self._began = time.monotonic()
        self._latest: dict[str, Status] = {}
        self._changes: queue.Queue[Json] = queue.Queue()
        stream = access.watch(f"/apis/{names.API_VERSION}/namespaces/default/{names.PLURAL}")

        def follow() -> None:
            with suppress(requests.RequestException):  # The sandbox has stopped.
                for raw in stream:
                    self._changes.put(raw)

        threading.Thread(target=follow, daemon=True).start()

    def begin(self, title: str) -> None:
        self._say(f"\n{title}")

    def apply(self, sample: str) -> None:
        self._say(f"   $ kubectl apply -f samples/{sample}")
        result = self._access.kubectl("apply", "-f", SHIPPED / "samples" / sample)
        if result.returncode:
            raise SetupError(f"kubectl apply failed: {result.stderr.strip()}")

    def pods(self, name: str) -> list[Json]:
        listing = self._access.get(f"/api/v1/namespaces/default/pods?labelSelector={names.NAME_LABEL}={name}")
        return list(listing["items"])

    def check(self, claim: str, holds: bool) -> None:
        if not holds:
            raise SetupError(f"the demo went wrong: it is not true that {claim}")
        self._say(f"   ok: {claim}")

    def until(self, name: str, condition: Callable[[Status], bool]) -> Status:
        deadline = time.monotonic() + _PATIENCE
        while name not in self._latest or not condition(self._latest[name]):
            try:
                self._show(AppWrapper.parse(self._changes.get(timeout=max(0, deadline - time.monotonic()))))
            except queue.Empty:
                raise SetupError(f"the demo went wrong: {name} is stuck after {self.phases.get(name)}") from None
        return self._latest[name]

    def _show(self, wrapper: AppWrapper) -> None:
        status = wrapper.status
        before = self._latest.get(wrapper.name, Status())
        self._latest[wrapper.name] = status
        changed_phase = status.phase is not before.phase
        became_ready = _is_ready(status) and not _is_ready(before)
        if status.phase is None or not (changed_phase or became_ready):
            return
        if changed_phase:
            self.order.append((wrapper.name, status.phase))
            self.phases.setdefault(wrapper.name, []).append(status.phase)
        why = status.conditions[_EXPLAINED_BY.get(status.phase, ConditionType.QUOTA_RESERVED)]
        reason = "" if why.reason == status.phase else f"{why.reason}: "
        elapsed = time.monotonic() - self._began
        self._say(f"   {elapsed:4.0f}s  {wrapper.name:<18}{status.phase:<11}{reason}{why.message}")
