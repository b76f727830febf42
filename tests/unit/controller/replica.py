"""One controller process, wired as the operator wires it, with watches that deliver only when they are told to."""

import asyncio
import selectors

from appwrapper.api import names
from appwrapper.controller.cache import Cache
from appwrapper.controller.executor import Executor
from appwrapper.controller.observer import Observer
from appwrapper.controller.progress import ProgressMonitor
from appwrapper.controller.reconciler import Reconciler
from appwrapper.formats.objects import Key
from appwrapper.formats.trees import dig
from appwrapper.kube.client import APPWRAPPERS, PODS
from appwrapper.kube.events import EventSender
from appwrapper.kueue.loop.built_in import BuiltIn
from appwrapper.kueue.loop.workloads import Workloads
from tests.unit.controller.api_server import NAMESPACE, T0, WORKLOADS, Client, copy, uid

KEY = Key(NAMESPACE, "aw")


class SimulatedLoop(asyncio.SelectorEventLoop):
    """An event loop on the server's clock. Where another would sleep, it calls `wait` with the seconds."""

    def __init__(self, server, wait):
        class Selector(selectors.SelectSelector):
            def select(self, timeout=None):
                assert timeout is not None, "the controller waits for ever"
                if timeout:
                    wait(timeout)
                return []

        self._server = server
        super().__init__(Selector())

    def time(self):
        return self._server.now - T0


class Stream:
    """The watch of one kind. It has its own place in the server's history."""

    def __init__(self, server, resource, store, on_state, label=None):
        self.resource = resource
        self.synced = False
        self.error = ""
        self.is_forbidden = False
        self.delivered = []
        self._server = server
        self._store = store
        self._on_state = on_state
        self._label = label
        self._position = 0

    def catch_up(self, limit=None):
        """Delivers the changes that it has yet to, or the first few."""
        if not self.synced:
            self.relist()
            return
        history = self._server.history
        while self._position < len(history) and limit != 0:
            raw, is_removed = history[self._position]
            self._position += 1
            if self._selects(raw):
                self._deliver(raw, is_removed=is_removed)
                limit = limit and limit - 1

    def relist(self):
        """Skips to the present, as at the start or after the watch has expired."""
        before = (self.synced, self.error)
        if self.is_forbidden:
            self.error = "forbidden"
        else:
            listed = [raw for raw in self._server.objects.values() if self._selects(raw)]
            for raw in listed:
                self._deliver(raw, is_removed=False)
            self._position = len(self._server.history)
            self._store.keep_only({uid(raw) for raw in listed}, self._position)
            self.synced = True
        if before != (self.synced, self.error):
            self._on_state()

    def _selects(self, raw):
        return raw["kind"] == self.resource.kind and (not self._label or dig(raw, "metadata", "labels", self._label))

    def _deliver(self, raw, *, is_removed):
        self.delivered.append(raw)
        if is_removed:
            self._store.remove(copy(raw))
        else:
            self._store.put(copy(raw))


class Watches:
    """Stands where `controller.watches.Watches` does."""

    def __init__(self, server, cache, wake, forbidden_kind):
        self._server = server
        self._cache = cache
        self._wake = wake
        self._forbidden_kind = forbidden_kind
        self.has_all_pods = True
        self.has_warnings = True
        self.failing = set()
        self.streams = {
            names.KIND: Stream(server, APPWRAPPERS, cache.wrappers, wake),
            "Pod": Stream(server, PODS, cache.pods, wake, names.NAME_LABEL),
            "Workload": Stream(server, WORKLOADS, cache.workloads, wake, names.JOB_UID_LABEL),
        }

    def components(self, resource):
        if resource.kind not in self.streams:
            store = self._cache.components((resource.group, resource.kind))
            self.streams[resource.kind] = Stream(self._server, resource, store, self._wake, names.NAME_LABEL)
            self.streams[resource.kind].is_forbidden = resource.kind == self._forbidden_kind
        return self.streams[resource.kind]

    async def workloads(self):
        return self.streams["Workload"]


class Replica:
    """In place of the work queue, it notes whether its one AppWrapper has been woken, and when its timer is due."""

    def __init__(self, server, config, send, forbidden_kind):
        self._server = server
        self.is_leader = False
        self.is_woken = True
        self.wake_at = None
        cache = Cache(config.autopilot, self)
        client = Client(send)
        watches = Watches(server, cache, self.wake, forbidden_kind)
        workloads = Workloads(client, client, cache.workloads, watches.workloads)
        self.streams = watches.streams
        self._reconciler = Reconciler(
            config,
            cache,
            Observer(config, client, cache, watches, workloads),
            Executor(client, client, cache, watches),
            workloads,
            BuiltIn(client, self.wake),
            ProgressMonitor(client, EventSender(client), self.wake),
            EventSender(client),
            lambda: self.is_leader,
            clock=lambda: server.now,
        )
        self.catch_up()

    def wake(self, *_):
        self.is_woken = True

    add = wake

    def add_after(self, _, delay):
        moment = self._server.now + delay
        self.wake_at = min(moment, self.wake_at or moment)

    def withdraw(self, _):
        self.is_woken = False

    def catch_up(self):
        for stream in self.streams.values():
            stream.catch_up()

    def lead(self):
        self.is_leader = True
        self._reconciler.forget()
        self.wake()

    async def take_turn(self):
        self.is_woken = False
        self.wake_at = await self._reconciler.reconcile(KEY)
