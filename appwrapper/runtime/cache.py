"""Everything that is watched, and which AppWrapper each change wakes."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from appwrapper.api import names
from appwrapper.api.config import Autopilot
from appwrapper.api.resource import AppWrapper, Key
from appwrapper.api.trees import Json, mappings_at, text_at
from appwrapper.lifecycle.records import Deployed, Node, Pod, Workload, controller_uid
from appwrapper.runtime.store import Store

GroupKind = tuple[str, str]


class Cache:
    def __init__(self, autopilot: Autopilot, wake: Callable[[Key], None]) -> None:
        self._autopilot = autopilot
        self._wake = wake
        self._waiters: dict[Key, asyncio.Event] = {}
        self._components: dict[GroupKind, Store[Key, Deployed]] = {}
        self.wrappers = Store[Key, AppWrapper](AppWrapper.parse, lambda each: each.key, self._changed)
        self.pods = Store[Key, Pod](Pod.parse, lambda each: each.wrapper, self._changed)
        self.workloads = Store[str, Workload](_workload, lambda each: each.job_uid, self._workload_changed)
        self.nodes = Store[str, Node](self._troubled_node, lambda each: each.name, self._node_changed)
        self.troubled_nodes: dict[str, Node] = {}

    def components(self, group_kind: GroupKind) -> Store[Key, Deployed]:
        if group_kind not in self._components:
            self._components[group_kind] = Store(
                _component,
                lambda each: each.wrapper,
                self._changed,
                # A Job can finish and delete itself between two decisions. Its verdict must not go with it.
                epitaph=lambda each: replace(each, gone=True),
                inherit=lambda old, new: replace(new, verdict=old.verdict) if new.leaving and old.verdict else new,
            )
        return self._components[group_kind]

    def wrapper(self, key: Key) -> AppWrapper | None:
        return max(self.wrappers.group(key), key=lambda each: each.version, default=None)

    def components_of(self, key: Key) -> list[Deployed]:
        return [record for store in self._components.values() for record in store.group(key)]

    def store_of(self, record: Deployed) -> Store[Key, Deployed]:
        return self.components(record.slot[:2])

    def forget_the_gone(self, key: Key) -> None:
        for record in self.components_of(key):
            if record.gone:
                self.store_of(record).discard(record.uid, quietly=True)

    async def until(self, key: Key, condition: Callable[[], bool], patience: float) -> None:
        """Waits for the watches to make a condition about one AppWrapper's objects true, or gives up."""
        changed = self._waiters[key] = asyncio.Event()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(patience):
                    while not condition():
                        await changed.wait()
                        changed.clear()
        finally:
            del self._waiters[key]

    def _changed(self, key: Key) -> None:
        if key in self._waiters:
            self._waiters[key].set()
        self._wake(key)

    def _workload_changed(self, job_uid: str) -> None:
        if wrapper := self.wrappers.get(job_uid):
            self._changed(wrapper.key)

    def _troubled_node(self, raw: Json) -> Node | None:
        node = Node.parse(raw, self._autopilot)
        return node if node.troubled else None

    def _node_changed(self, name: str) -> None:
        self.troubled_nodes = {node.name: node for node in self.nodes}
        for key in {pod.wrapper for pod in self.pods if pod.node == name}:
            self._changed(key)


def _component(raw: Json) -> Deployed | None:
    """Operators hand our labels down to their own objects, which are not components."""
    controller = controller_uid(raw)
    owners = mappings_at(raw, "metadata", "ownerReferences")
    is_ours = any(owner.get("uid") == controller and owner.get("kind") == names.KIND for owner in owners)
    return Deployed.parse(raw) if is_ours or not controller else None


def _workload(raw: Json) -> Workload | None:
    """One without an owner may be left from an AppWrapper's orphan deletion."""
    kinds = [text_at(owner, "kind") for owner in mappings_at(raw, "metadata", "ownerReferences")]
    return Workload.parse(raw) if names.KIND in kinds or not kinds else None
