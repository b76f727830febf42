"""The controller process: its parts, and the order in which they start and stop."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from appwrapper.api import names
from appwrapper.api.config import Address, Config
from appwrapper.api.config_file import load_config
from appwrapper.api.documents import read_file
from appwrapper.api.problems import SetupError
from appwrapper.api.resource import Key
from appwrapper.api.trees import text_at
from appwrapper.runtime.cache import Cache
from appwrapper.runtime.certificates import provide_certificate
from appwrapper.runtime.client import ApiError, Client, Resource
from appwrapper.runtime.connection import Connection, own_namespace
from appwrapper.runtime.events import EventSender
from appwrapper.runtime.executor import Executor
from appwrapper.runtime.inquiries import Inquiries
from appwrapper.runtime.observer import Observer
from appwrapper.runtime.queue import WorkQueue
from appwrapper.runtime.reconciler import Reconciler
from appwrapper.runtime.review import Reviewer
from appwrapper.runtime.servers import probe_app, serving, webhook_app
from appwrapper.runtime.watches import Watches

log = logging.getLogger(__name__)

WORKERS = 16

_CONFIG_MAPS = Resource("v1", "configmaps", "ConfigMap")


@dataclass(frozen=True, slots=True)
class Options:
    kubeconfig: Path | None
    context: str | None
    namespace: str | None
    config_file: Path | None
    webhook_address: Address | None  # None turns the webhooks off.
    health_address: Address | None  # None leaves it to the configuration.


async def run(options: Options) -> None:
    """Until SIGINT or SIGTERM. Stopping at any point is safe: all that must last is in the objects."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task

    def stop() -> None:
        if not task.cancelling():
            log.info("Stopping")
            task.cancel()

    def claim_signals() -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stop)

    claim_signals()
    with suppress(asyncio.CancelledError):
        async with AsyncExitStack() as stack:
            try:
                await _start(stack, options, claim_signals)
            except ApiError as error:
                advice = {
                    0: "check the server's address",
                    401: "check the credentials",
                    403: "grant the roles in deploy/",
                }
                raise SetupError(f"cannot start: {error}; {advice.get(error.code, 'try again')}") from error
            await asyncio.Future()


async def _start(stack: AsyncExitStack, options: Options, claim_signals: Callable[[], None]) -> None:
    connection = await Connection.open(options.kubeconfig, options.context)
    client = Client(connection)
    stack.push_async_callback(client.close)
    namespace = options.namespace or own_namespace()
    config = await _load_config(client, namespace, options.config_file)
    if await client.discover(names.API_VERSION, names.KIND) is None:
        raise SetupError("the AppWrapper CRD is not installed; run kubectl apply --server-side -k crds")

    queue = WorkQueue[Key]()
    cache = Cache(config.autopilot, queue.add)
    watches = Watches(connection, client, cache, queue.add, claim_signals)
    if address := options.health_address or config.health_address:
        await stack.enter_async_context(serving(probe_app(lambda: watches.ready), address))
    if options.webhook_address and config.webhooks_enabled:
        tls = await provide_certificate(client, config.certificates, namespace)
        await stack.enter_async_context(
            serving(webhook_app(Reviewer(Inquiries(client), config)), options.webhook_address, tls)
        )
    else:
        log.warning("The webhooks are off: nothing checks that users may create what they wrap")

    stack.push_async_callback(watches.stop)
    await watches.start()
    events = EventSender(client)
    reconciler = Reconciler(config, cache, Observer(client, cache, watches), Executor(client, cache, watches), events)
    workers = [queue.work(reconciler.reconcile) for _ in range(WORKERS)]
    await stack.enter_async_context(_in_background(events.run(), *workers))
    log.info("Started")


async def _load_config(client: Client, namespace: str, file: Path | None) -> Config:
    if file:
        loaded = load_config(read_file(file), str(file))
    else:
        config_map = await client.get(_CONFIG_MAPS.path(namespace, names.CONFIG_MAP))
        if config_map is None:
            log.info("No ConfigMap %s in namespace %s; using the defaults", names.CONFIG_MAP, namespace)
        loaded = load_config(text_at(config_map, "data", names.CONFIG_KEY).encode(), f"ConfigMap {names.CONFIG_MAP}")
    for warning in loaded.warnings:
        log.warning("Configuration: %s", warning)
    return loaded.config


@asynccontextmanager
async def _in_background(*coroutines: Coroutine[None, None, None]) -> AsyncIterator[None]:
    """If one of them fails, the process ends."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(each) for each in coroutines]
        yield
        for task in tasks:
            task.cancel()
