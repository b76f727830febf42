"""The process's reflectors. All who ask for the same resource and selector share one."""

import asyncio
from collections.abc import Callable

from appwrapper.kube.client import EVENTS, Client, Resource
from appwrapper.kube.connection import Connection
from appwrapper.kube.reflector import Reflector, Selector, Sink
from appwrapper.kube.streams import Pacer


class Informers:
    """Informers runs a reflector for as long as it has a subscriber."""

    def __init__(self, connection: Connection, client: Client) -> None:
        self._connection = connection
        self._client = client
        self._pacer = Pacer()
        self._reflectors: dict[tuple[Resource, Selector], Reflector] = {}
        self._tasks: dict[Reflector, asyncio.Task[None]] = {}

    def watch(
        self, resource: Resource, selector: Selector, sink: Sink, on_state: Callable[[Reflector], None]
    ) -> Reflector:
        """Subscribes a sink. A reflector that runs already lists again, because the new sink is empty."""
        reflector = self._reflectors.get((resource, selector))
        if reflector is None:
            # Events are paced apart, so that a flood of other changes does not hold back the news of an eviction.
            pacer = Pacer() if resource == EVENTS else self._pacer
            reflector = Reflector(self._connection, self._client, pacer, resource, selector)
            self._reflectors[resource, selector] = reflector
        if sink not in reflector.subscribers:
            if reflector.subscribers:
                self._tasks[reflector].cancel()
            reflector.subscribers[sink] = on_state
            reflector.synced = False
            self._tasks[reflector] = asyncio.create_task(reflector.run(), name=f"watch {resource}")
        return reflector

    def unwatch(self, reflector: Reflector, sink: Sink) -> None:
        """Unsubscribes a sink, and stops the reflector if that was its last."""
        del reflector.subscribers[sink]
        if not reflector.subscribers:
            del self._reflectors[reflector.resource, reflector.selector]
            self._tasks.pop(reflector).cancel()

    async def close(self) -> None:
        """Stops every reflector."""
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)
