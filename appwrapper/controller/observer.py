"""Gathering the facts for a decision, from the cache or from the API server."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import replace

from appwrapper.api import names
from appwrapper.api.resource import AppWrapper
from appwrapper.api.status import ComponentStatus
from appwrapper.config.settings import Config
from appwrapper.controller.cache import Cache
from appwrapper.controller.watches import Watches
from appwrapper.formats.trees import Json
from appwrapper.kube.client import PODS, ApiError, Client
from appwrapper.kube.reflector import Reflector
from appwrapper.kueue.loop.workloads import Workloads, is_selected
from appwrapper.lifecycle.facts.records import Deployed, Labelled, Pod
from appwrapper.lifecycle.ownership import inherited, kept_alive, owned_by, slot_of
from appwrapper.lifecycle.plan import Live, Observed

_CATCH_UP_PATIENCE = 2
_PARENTS_AT_A_TIME = 8


class Observer:
    def __init__(self, config: Config, client: Client, cache: Cache, watches: Watches, workloads: Workloads) -> None:
        self._config = config
        self._workloads = workloads
        self._client = client
        self._cache = cache
        self._watches = watches

    async def watches_for(self, wrapper: AppWrapper) -> list[Reflector | None]:
        """Starts watching the kinds that it has deployed. None stands for a kind that cannot be looked up."""
        watches: list[Reflector | None] = []
        for api_version, kind in {(each.api_version, each.kind) for each in wrapper.status.components if each.created}:
            try:
                resource = await self._client.discover(api_version, kind)
            except ApiError:
                resource = None
            watches.append(self._watches.components(resource) if resource else None)
        return watches

    def cached(self, wrapper: AppWrapper) -> Observed:
        return Observed(
            pods=self._cache.pods.group(wrapper.key),
            components=self._cache.components_of(wrapper.key),
            workload=self._workloads.cached(wrapper),
            nodes=self._cache.troubled_nodes,
            create_failures=self._cache.create_failures.group(wrapper.namespace),
            pod_warnings=self._cache.pod_warnings.group(wrapper.key),
        )

    async def confirm(self, wrapper: AppWrapper, observed: Observed, what: Live) -> Observed:
        if Live.OBJECTS in what:
            observed = await self._read_objects(wrapper, observed)
        if Live.PARENTS in what:
            observed = await self._read_parents(wrapper, observed)
        if Live.WORKLOAD in what:
            observed = await self._workloads.read(wrapper, observed)
        if Live.PLACEMENT in what:
            observed = replace(observed, placement=await self._workloads.placement(observed.workload))
        if Live.PRIORITY in what:
            observed = replace(observed, priority=await self._workloads.priority(wrapper))
        if Live.NAMESPACE in what:
            selected = await is_selected(self._client, self._config, wrapper.namespace)
            observed = replace(observed, namespace_selected=selected)
        return replace(observed, live=observed.live | what)

    def is_unwatched(self, observed: Observed) -> bool:
        """Whether a live read found something of which no watch will tell, as when our label was removed."""
        cache = self._cache
        return Live.OBJECTS in observed.live and (
            bool(observed.unreadable)
            or any(
                not each.gone and not _is_alive(cache.store_of(each).get(each.uid))
                for each in observed.components
                if each.controller or each.stamp
            )
        )

    async def _read_objects(self, wrapper: AppWrapper, observed: Observed) -> Observed:
        named = {index: each for index, each in enumerate(wrapper.status.components) if each.name}
        slots = {slot_of(each) for each in named.values()}
        known_pods = [pod for pod in self._cache.pods.group(wrapper.key) if not pod.gone]
        known = [each for each in self._cache.components_of(wrapper.key) if not each.gone]
        # Components first: a pod list that is newer than a verdict cannot miss a pod from before it.
        results = await asyncio.gather(*(self._read_component(wrapper, each) for each in named.values()))
        by_name = inherited(wrapper)
        label, value = (names.NAME_LABEL, wrapper.name) if by_name else (names.UID_LABEL, wrapper.uid)
        pods = [Pod.parse(raw) for raw in await self._client.select(PODS, wrapper.namespace, label, value)]

        components = [each for each in results if isinstance(each, Deployed)]
        unreadable = {index: each for index, each in zip(named, results, strict=True) if isinstance(each, str)}
        slots -= {slot_of(named[index]) for index in unreadable}
        # Kept apart: a wrapped Pod is in both, and may have vanished between the two reads.
        listed, present = {pod.uid for pod in pods}, {each.uid for each in components}
        await self._catch_up(
            wrapper,
            [pod for pod in known_pods if pod.uid not in listed and (by_name or pod.stamp == wrapper.uid)],
            [each for each in known if each.uid not in present and each.slot in slots],
        )
        pods = list(map(self._cache.pods.completed, pods))
        components = [self._cache.store_of(each).completed(each) for each in components]
        remembered = self._cache.components_of(wrapper.key)
        components += (each for each in remembered if each.uid not in present and (each.gone or each.slot not in slots))
        pods += (pod for pod in self._cache.pods.group(wrapper.key) if pod.gone and pod.uid not in listed)
        return replace(observed, pods=pods, components=components, unreadable=unreadable)

    async def _catch_up(self, wrapper: AppWrapper, pods: Sequence[Pod], components: Sequence[Deployed]) -> None:
        """These have vanished. Waits for the watch to say so, since it brings their last state."""
        cache = self._cache

        def records() -> Iterable[Labelled | None]:
            yield from (cache.pods.get(pod.uid) for pod in pods)
            yield from (cache.store_of(each).get(each.uid) for each in components)

        await cache.until(wrapper.key, lambda: not any(map(_is_alive, records())), _CATCH_UP_PATIENCE)
        for pod in pods:
            cache.pods.mark_deleted(pod.uid)
        for component in components:
            cache.store_of(component).mark_deleted(component.uid)

    async def _read_component(self, wrapper: AppWrapper, recorded: ComponentStatus) -> Deployed | str | None:
        raw = await self._read(wrapper.namespace, recorded.api_version, recorded.kind, recorded.name)
        return Deployed.parse(raw) if isinstance(raw, dict) else raw

    async def _read(self, namespace: str, api_version: str, kind: str, name: str) -> Json | str | None:
        """The object, None if it is absent, or why it could not be read."""
        try:
            resource = await self._client.discover(api_version, kind)
            return await self._client.get(resource.path(namespace, name)) if resource and resource.namespaced else None
        except ApiError as error:
            if error.code in (0, 401, 429):  # Not about this kind, so try the whole decision again.
                raise
            return str(error)

    async def _read_parents(self, wrapper: AppWrapper, observed: Observed) -> Observed:
        named = [each for each in wrapper.status.components if each.name and each.pod_sets]
        references = {pod.parent for pod in kept_alive(owned_by(wrapper, observed).pods)}
        references -= {(each.api_version, each.kind, each.name) for each in named}
        wanted = [(each.api_version, each.kind, each.name) for each in named] + sorted(references)[:_PARENTS_AT_A_TIME]
        found = await asyncio.gather(*(self._read(wrapper.namespace, *each) for each in wanted))
        return replace(observed, parents=[Deployed.parse_parent(raw) for raw in found if isinstance(raw, dict)])


def _is_alive(record: Labelled | None) -> bool:
    return record is not None and not record.gone
