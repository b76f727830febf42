"""The controller process: its parts, and the order in which they start and stop."""

import asyncio
import logging
import math
import signal
from collections.abc import Coroutine
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from appwrapper.admission.certificates import CertificateSource, MountedCertificate, SharedCertificate
from appwrapper.admission.handlers import Reviewer
from appwrapper.admission.lookups import Lookups
from appwrapper.admission.server import probe_app, webhook_app
from appwrapper.api import names
from appwrapper.capacity.loop.service import NodesOnDemand
from appwrapper.capacity.providers.base import Access
from appwrapper.config.loading import load_config, text_in
from appwrapper.config.settings import Address, Config
from appwrapper.controller import metrics
from appwrapper.controller.cache import Cache, is_urgent
from appwrapper.controller.executor import Executor
from appwrapper.controller.observer import Observer
from appwrapper.controller.reconciler import Reconciler
from appwrapper.controller.scrapes import metrics_app
from appwrapper.controller.watches import Watches
from appwrapper.formats.documents import read_file
from appwrapper.formats.objects import Key
from appwrapper.formats.problems import SetupError
from appwrapper.kube import pki
from appwrapper.kube.client import ApiError, Client, Resource
from appwrapper.kube.connection import Connection, own_namespace
from appwrapper.kube.events import EventSender
from appwrapper.kube.lease import Elector, identity_for
from appwrapper.kube.queue import WorkQueue
from appwrapper.kube.serving import serve_with, server_context, serving
from appwrapper.kueue.loop.built_in import BuiltIn
from appwrapper.kueue.loop.slack import SlackQueueController
from appwrapper.kueue.loop.strays import Chores
from appwrapper.kueue.loop.workloads import Workloads

log = logging.getLogger(__name__)

_CONFIG_MAPS = Resource("v1", "configmaps", "ConfigMap")
_ADVICE = {0: "check the server's address", 401: "check the credentials", 403: "grant the roles in deploy/"}
_TURNS_PATIENCE = 0.5
_EVENTS_PATIENCE = 1
_WEBHOOK_DRAIN = 5  # The API server goes on calling a pod until it hears that the pod has left the Service.


@dataclass(frozen=True, slots=True)
class Options:
    kubeconfig: Path | None
    context: str | None
    namespace: str | None
    config_file: Path | None
    webhook_address: Address | None  # None turns the webhooks off.
    health_address: Address | None  # None leaves it to the configuration.
    metrics_address: Address | None  # Likewise.
    certificate_dir: Path | None
    leader_election: bool
    workers: int


async def run(options: Options) -> None:
    """Until SIGINT or SIGTERM. Stopping at any point is safe: all that must last is in the objects."""
    with suppress(asyncio.CancelledError):
        async with AsyncExitStack() as stack:
            await _Process(options, stack).run()


class _Process:
    def __init__(self, options: Options, stack: AsyncExitStack) -> None:
        self._options = options
        self._stack = stack
        self._namespace = options.namespace or own_namespace()
        self._main = asyncio.current_task()
        self._started = False
        self._draining = asyncio.Event()
        self._tasks: list[asyncio.Task[object]] = []
        self._queue = WorkQueue[Key]()

    async def run(self) -> None:
        self._claim_signals()
        try:
            await self._start()
        except ApiError as error:
            raise SetupError(f"cannot start: {error}; {_ADVICE.get(error.code, 'try again')}") from error
        self._started = True
        log.info("Started")
        self._spawn(self._draining.wait())
        done, _ = await asyncio.wait(self._tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()  # If a part has failed, the process ends with its error.
        await self._drain()

    async def _start(self) -> None:
        options, queue = self._options, self._queue
        connection = await Connection.open(options.kubeconfig, options.context)
        # The leader's writes have a client of their own, which refuses them when the Lease runs out.
        client, writer = Client(connection), Client(connection, self._time_to_write)
        self._writer = writer
        self._stack.push_async_callback(client.close)
        self._stack.push_async_callback(writer.close)
        self._stack.push_async_callback(self._end_tasks)
        config = await _load_config(client, self._namespace, options.config_file)
        if await client.discover(names.API_VERSION, names.KIND) is None:
            raise SetupError("the AppWrapper CRD is not installed; run kubectl apply --server-side -k crds")

        cache = Cache(config.autopilot, queue.add, config.own_workloads.labels_to_copy if config.own_workloads else ())
        watches = Watches(connection, client, cache, queue.add, self._claim_signals)
        self._stack.push_async_callback(watches.stop)
        self._events = EventSender(client)
        workloads, self._built_in = Workloads(client, writer, cache, watches), BuiltIn(client, lambda: wake_all())
        observer, executor = (
            Observer(config, client, cache, watches, workloads),
            Executor(client, writer, cache, watches),
        )
        reconciler = Reconciler(
            config, cache, observer, executor, workloads, self._built_in, self._events, self._is_leader
        )
        chores = Chores(config, cache, workloads, SlackQueueController(writer, cache, watches), self._is_leader)

        access = Access(client, writer, self._time_to_write, self._namespace)
        on_demand = NodesOnDemand(connection, access, config, cache, self._events, self._claim_signals)

        def wake_all() -> None:
            chores.wake_all()
            for wrapper in cache.wrappers:
                queue.add(wrapper.key, is_urgent(wrapper))

        def on_elected() -> None:
            reconciler.forget()
            on_demand.start_afresh()
            wake_all()

        probes = options.health_address or config.health_address
        self._elector = Elector(client, self._namespace, identity_for(probes), on_elected)
        if probes:
            app = probe_app(lambda: self._started and watches.ready and not self._draining.is_set())
            await self._stack.enter_async_context(serving(app, probes))
        await self._serve_webhooks(client, config)
        await self._serve_metrics(client, config, cache, watches)
        await watches.start()
        self._election = self._spawn(self._elector.run()) if options.leader_election else None
        self._spawn(self._events.run())
        self._spawn(chores.run())
        if config.own_workloads:
            self._spawn(self._built_in.run(self._namespace))
        if config.nodes_on_demand:
            self._spawn(on_demand.run())
        for _ in range(options.workers):
            self._spawn(queue.work(reconciler.reconcile))

    async def _serve_webhooks(self, client: Client, config: Config) -> None:
        address, folder = self._options.webhook_address, self._options.certificate_dir
        self._serves_webhooks = bool(address and config.webhooks_enabled)
        if not address or not config.webhooks_enabled:
            log.warning("The webhooks are off: nothing checks that users may create what they wrap")
            return
        keeper: CertificateSource = (
            MountedCertificate(folder) if folder else SharedCertificate(client, config.certificates, self._namespace)
        )
        await keeper.refresh()
        self._spawn(keeper.run())
        app = webhook_app(Reviewer(Lookups(client), self._built_in, config), self._draining.is_set)
        await self._stack.enter_async_context(serving(app, address, keeper.context))

    async def _serve_metrics(self, client: Client, config: Config, cache: Cache, watches: Watches) -> None:
        if address := self._options.metrics_address or config.metrics_address:
            metrics.StateCollector(cache.wrappers, watches.states)
            metrics.QUEUE_DEPTH.set_function(self._queue.depth)
            metrics.LEADER.set_function(self._is_leader)
            tls, issued = server_context(), pki.issue("appwrapper-metrics", ["localhost", "127.0.0.1"])
            serve_with(tls, issued.certificate, issued.key)
            await self._stack.enter_async_context(serving(metrics_app(client), address, tls))

    async def _drain(self) -> None:
        """Hands the lead over first, and then serves the webhooks a little longer."""
        log.info("Stopping")
        if self._election:
            self._election.cancel()
        await self._queue.finish(_TURNS_PATIENCE)
        self._elector.step_down()
        if self._election:
            await self._writer.settled()
            await self._elector.release()
        await self._events.flush(_EVENTS_PATIENCE)
        if self._serves_webhooks:
            await asyncio.sleep(_WEBHOOK_DRAIN)

    def _time_to_write(self) -> float:
        return self._elector.time_to_write() if self._options.leader_election else math.inf

    def _is_leader(self) -> bool:
        return self._time_to_write() > 0

    def _spawn(self, coroutine: Coroutine[None, None, object]) -> asyncio.Task[object]:
        self._tasks.append(asyncio.create_task(coroutine))
        return self._tasks[-1]

    async def _end_tasks(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _claim_signals(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, self._on_signal)

    def _on_signal(self) -> None:
        """The first one drains. A second, or one during the start, stops at once."""
        if self._started and not self._draining.is_set():
            self._draining.set()
        elif self._main and not self._main.cancelling():
            self._main.cancel()


async def _load_config(client: Client, namespace: str, file: Path | None) -> Config:
    if file:
        loaded = load_config(read_file(file), str(file))
    else:
        config_map = await client.get(_CONFIG_MAPS.path(namespace, names.CONFIG_MAP))
        if config_map is None:
            log.info("No ConfigMap %s in namespace %s; using the defaults", names.CONFIG_MAP, namespace)
        source = f"ConfigMap {names.CONFIG_MAP}"
        loaded = load_config(text_in(config_map or {}, source), source)
    for warning in loaded.warnings:
        log.warning("Configuration: %s", warning)
    return loaded.config
