"""The observer gathers the facts for a decision, from the cache or from the API server."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from appwrapper.api import names
from appwrapper.api.conditions import Phase
from appwrapper.api.resource import AppWrapper
from appwrapper.api.status import ComponentStatus
from appwrapper.config.settings import Config
from appwrapper.controller.cache import Cache
from appwrapper.controller.watches import Watches
from appwrapper.formats.trees import Json
from appwrapper.kube.client import APPWRAPPERS, PODS, ApiError, Client
from appwrapper.kube.reflector import Reflector
from appwrapper.kueue.loop.workloads import Workloads, is_selected
from appwrapper.lifecycle.facts.records import Deployed, Pod
from appwrapper.lifecycle.keeping import keep_of
from appwrapper.lifecycle.ownership import inherited, kept_alive, owned_by, owns_component, slot_of
from appwrapper.lifecycle.plan import Live, Observed

_CATCH_UP_PATIENCE = 2
_PARENTS_AT_A_TIME = 8


class Observer:
    """An Observer answers from the cache, and reads from the API server what a decision wants confirmed."""

    def __init__(self, config: Config, client: Client, cache: Cache, watches: Watches, workloads: Workloads) -> None:
        self._config = config
        self._workloads = workloads
        self._client = client
        self._cache = cache
        self._watches = watches

    def awaits_pods(self, wrapper: AppWrapper) -> bool:
        """Says whether the AppWrapper gets no decision before the first list of pods has ended.

        Only a running job with a failed pod gets one sooner. Its next attempt still waits, so that no pod of the old
        attempt can reach the cache after the new one has begun.
        """
        is_failing = wrapper.key in self._watches.failing and wrapper.status.phase is Phase.RUNNING
        return not self._watches.has_all_pods and not is_failing

    async def ensure_watches(self, wrapper: AppWrapper) -> list[Reflector | None]:
        """Starts watching the kinds that the AppWrapper has deployed, and returns the watches.

        None stands for what has to be read live: a kind that cannot be looked up, or all before the pods are listed.
        """
        if not self._watches.has_all_pods:
            return [None]
        watches: list[Reflector | None] = []
        kinds = {(each.api_version, each.kind) for each in wrapper.status.components if each.created}
        for api_version, kind in sorted(kinds):
            try:
                resource = await self._client.discover(api_version, kind)
            except ApiError:
                resource = None
            watches.append(self._watches.components(resource) if resource else None)
        return watches

    def cached(self, wrapper: AppWrapper, **other_facts: Any) -> Observed:
        """Returns what the cache knows about the AppWrapper's objects, beside the other fields of `Observed`."""
        components = self._cache.components_of(wrapper.key) + self._left_by_others(wrapper)
        return Observed(
            pods=self._cache.pods.group(wrapper.key),
            components=components,
            operator_warnings=[found for each in components for found in self._cache.operator_warnings.group(each.uid)],
            workload=self._workloads.cached(wrapper),
            slices=self._workloads.cached_slices(wrapper),
            nodes=self._cache.troubled_nodes,
            bad_nodes=self._cache.bad_nodes,
            create_failures=self._cache.create_failures.group(wrapper.namespace),
            pod_warnings=self._cache.pod_warnings.group(wrapper.key),
            warnings_are_listed=self._watches.has_warnings,
            **other_facts,
        )

    def _left_by_others(self, wrapper: AppWrapper) -> list[Deployed]:
        """Returns the kept components that it uses, and that the cache has under the name of their creator."""
        pairs = zip(wrapper.components, wrapper.status.components, strict=False)
        kept = [recorded for component, recorded in pairs if recorded.uid and keep_of(component)]
        found = [self._cache.components(slot_of(each)[:2]).get(each.uid) for each in kept]
        return [each for each in found if each and each.wrapper != wrapper.key]

    async def with_templates(self, wrapper: AppWrapper) -> AppWrapper:
        """Returns the AppWrapper with the templates that the cache has left out, or raises a conflict."""
        stored = AppWrapper.parse(await self._client.call("GET", APPWRAPPERS.path(*wrapper.key)))
        if (stored.uid, stored.generation) != (wrapper.uid, wrapper.generation):
            raise ApiError(409, "the AppWrapper has changed")
        return replace(wrapper, components=stored.components)

    async def confirm(self, wrapper: AppWrapper, observed: Observed, what: Live) -> Observed:
        """Returns the facts with the parts that `what` names read from the API server."""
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

    def is_unwatched(self, wrapper: AppWrapper, observed: Observed) -> bool:
        """Says whether a live read found something of which no watch will tell, as when our label was removed."""
        if Live.OBJECTS not in observed.live:
            return False
        if observed.unreadable:
            return True
        standing = [each for each in observed.components if not each.gone]
        claimed = [each for each in standing if each.controller or each.stamp or owns_component(wrapper, each)]
        return not all(self._is_cached(each) for each in claimed)

    def _is_cached(self, record: Pod | Deployed) -> bool:
        """Says whether the cache has the object as one that still exists."""
        store = self._cache.pods if isinstance(record, Pod) else self._cache.store_of(record)
        known = store.get(record.uid)
        return known is not None and not known.gone

    async def _read_objects(self, wrapper: AppWrapper, observed: Observed) -> Observed:
        """Returns the facts with live components and pods, beside the tombstones of those that are gone."""
        cache = self._cache
        known_pods = [pod for pod in cache.pods.group(wrapper.key) if not pod.gone]
        known_components = [each for each in cache.components_of(wrapper.key) if not each.gone]

        components, pods, unreadable = await self._read_standing(wrapper)

        named_slots = {slot_of(each) for each in wrapper.status.components if each.name}
        read_slots = named_slots - {slot_of(wrapper.status.components[index]) for index in unreadable}
        # Kept apart: a wrapped Pod is in both stores, and its labels may keep it out of one.
        pod_uids = {pod.uid for pod in pods}
        component_uids = {each.uid for each in components}
        if not inherited(wrapper):  # The list was narrowed to our stamp, so it says nothing of other pods.
            known_pods = [pod for pod in known_pods if pod.stamp == wrapper.uid]
        await self._await_tombstones(
            wrapper,
            [pod for pod in known_pods if pod.uid not in pod_uids],
            [each for each in known_components if each.uid not in component_uids and each.slot in read_slots],
        )

        pods = [cache.pods.completed(pod) for pod in pods]
        pods += [pod for pod in cache.pods.group(wrapper.key) if pod.gone and pod.uid not in pod_uids]
        components = [cache.store_of(each).completed(each) for each in components]
        for each in cache.components_of(wrapper.key):
            was_read = each.slot in read_slots
            if each.uid not in component_uids and (each.gone or not was_read):
                components.append(each)
        return replace(observed, pods=pods, components=components, unreadable=unreadable)

    async def _read_standing(self, wrapper: AppWrapper) -> tuple[list[Deployed], list[Pod], dict[int, str]]:
        """Returns what stands under the recorded names, the pods, and by component why any could not be read."""
        named = {index: each for index, each in enumerate(wrapper.status.components) if each.name}
        wrapped_pods = {index: each for index, each in named.items() if slot_of(each)[:2] == ("", "Pod")}
        others = {index: each for index, each in named.items() if index not in wrapped_pods}

        # Components first: a pod list that is newer than a verdict cannot miss a pod from before it.
        answers = await self._read_each(wrapper.namespace, others)
        pods, listed = await self._list_pods(wrapper, keep_whole={each.name for each in wrapped_pods.values()})
        # A wrapped Pod needs a request of its own only if the list lacks it.
        answers |= {index: listed[each.name] for index, each in wrapped_pods.items() if each.name in listed}
        unlisted = {index: each for index, each in wrapped_pods.items() if index not in answers}
        answers |= await self._read_each(wrapper.namespace, unlisted)

        components: list[Deployed] = []
        unreadable: dict[int, str] = {}
        for index, answer in sorted(answers.items()):
            if isinstance(answer, str):
                unreadable[index] = answer
            elif answer is not None:
                component = Deployed.parse(answer)
                components.append(component)
                # A wrapped Pod of ours counts among our pods, even if it has lost the label that says so.
                is_listed_as_ours = index not in unlisted and component.stamp == wrapper.uid
                if index in wrapped_pods and not is_listed_as_ours and owns_component(wrapper, component):
                    pods[component.uid] = replace(Pod.parse(answer), stamp=wrapper.uid, component=index)
        return components, list(pods.values()), unreadable

    async def _read_each(self, namespace: str, wanted: dict[int, ComponentStatus]) -> dict[int, Json | str | None]:
        reads = [self._read(namespace, each.api_version, each.kind, each.name) for each in wanted.values()]
        return dict(zip(wanted, await asyncio.gather(*reads), strict=True))

    async def _list_pods(self, wrapper: AppWrapper, keep_whole: set[str]) -> tuple[dict[str, Pod], dict[str, Json]]:
        """Returns every pod's record by its UID, and each pod that `keep_whole` names as raw JSON by its name."""
        whole: dict[str, Json] = {}

        def parse(raw: Json) -> Pod:
            pod = Pod.parse(raw)
            if pod.name in keep_whole:
                whole[pod.name] = raw
            return pod

        selector = f"{names.NAME_LABEL}={wrapper.name}" if inherited(wrapper) else f"{names.UID_LABEL}={wrapper.uid}"
        pods = await self._client.list_records(PODS, wrapper.namespace, parse, labelSelector=selector)
        return {pod.uid: pod for pod in pods}, whole

    async def _await_tombstones(self, wrapper: AppWrapper, pods: Sequence[Pod], components: Sequence[Deployed]) -> None:
        """Waits for the watches to say that these objects have vanished, since that brings their last state.

        If the watches are too slow, the objects are marked as deleted in the state that the cache has.
        """
        vanished: list[Pod | Deployed] = [*pods, *components]

        def has_caught_up() -> bool:
            return not any(self._is_cached(each) for each in vanished)

        await self._cache.wait_until(wrapper.key, has_caught_up, _CATCH_UP_PATIENCE)
        for pod in pods:
            self._cache.pods.mark_deleted(pod.uid)
        for component in components:
            self._cache.store_of(component).mark_deleted(component.uid)

    async def _read(self, namespace: str, api_version: str, kind: str, name: str) -> Json | str | None:
        """Returns the object, None if it is absent, or why it could not be read."""
        try:
            resource = await self._client.discover(api_version, kind)
            if resource is None or not resource.namespaced:
                return None
            return await self._client.get(resource.path(namespace, name))
        except ApiError as error:
            if error.code in (0, 401, 429):  # Not about this kind, so try the whole decision again.
                raise
            return str(error)

    async def _read_parents(self, wrapper: AppWrapper, observed: Observed) -> Observed:
        """Returns the facts with whatever could be keeping pods alive: the components, and the pods' controllers."""
        with_pods = [each for each in wrapper.status.components if each.name and each.pod_sets]
        components = [(each.api_version, each.kind, each.name) for each in with_pods]
        controllers = {pod.parent for pod in kept_alive(owned_by(wrapper, observed).pods)}
        wanted = components + sorted(controllers - set(components))[:_PARENTS_AT_A_TIME]
        found = await asyncio.gather(*(self._read(wrapper.namespace, *each) for each in wanted))
        return replace(observed, parents=[Deployed.parse_parent(raw) for raw in found if isinstance(raw, dict)])
