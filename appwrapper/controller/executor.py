"""The writes that a plan asks for."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from appwrapper.api import names
from appwrapper.api.resource import AppWrapper
from appwrapper.api.status import Status
from appwrapper.controller.cache import Cache
from appwrapper.controller.watches import Watches
from appwrapper.formats.objects import Key
from appwrapper.formats.trees import Json
from appwrapper.kube.client import APPWRAPPERS, PODS, ApiError, Client, Resource
from appwrapper.kube.store import Store
from appwrapper.kueue.workload import Workload
from appwrapper.lifecycle.facts.records import Deployed, Pod
from appwrapper.lifecycle.plan import Create, Delete, Refusal, SetFinalizers, StartSelf

_UNWRAPPABLE = ((names.GROUP, names.KIND), (names.KUEUE_GROUP, "Workload"))
_DELETIONS_IN_FLIGHT = 8
_SOME_GRACE = 1  # Stands in until the watch brings the real period.


class Executor:
    """Puts what each write returns into the cache, so that the next decision does not repeat it."""

    def __init__(self, client: Client, writer: Client, cache: Cache, watches: Watches) -> None:
        self._client = client
        self._writer = writer
        self._cache = cache
        self._watches = watches

    async def write_status(self, wrapper: AppWrapper, status: Status) -> AppWrapper:
        patch = {"metadata": _preconditions(wrapper), "status": status.to_json()}
        return self._remember(await self._writer.merge(f"{APPWRAPPERS.path(*wrapper.key)}/status", patch))

    async def set_finalizers(self, wrapper: AppWrapper, action: SetFinalizers) -> None:
        patch = {"metadata": {**_preconditions(wrapper), "finalizers": action.finalizers}}
        raw = await self._writer.merge(APPWRAPPERS.path(*wrapper.key), patch)
        if wrapper.deleting and not action.finalizers:  # The answer is the object as it was before.
            self._cache.wrappers.discard(wrapper.uid)
        else:
            self._remember(raw)

    async def suspend_wrapper(self, wrapper: AppWrapper) -> None:
        await self._set_suspend(wrapper, True, [()] * len(wrapper.components))

    async def start_wrapper(self, wrapper: AppWrapper, action: StartSelf) -> None:
        await self._set_suspend(wrapper, False, action.assignments)

    async def delete_wrapper(self, wrapper: AppWrapper) -> None:
        options = {"propagationPolicy": "Background", "preconditions": _preconditions(wrapper)}
        self._remember(await self._writer.call("DELETE", APPWRAPPERS.path(*wrapper.key), options))

    async def reread(self, wrapper: AppWrapper) -> None:
        raw = await self._client.get(APPWRAPPERS.path(*wrapper.key))
        if raw is None or self._remember(raw).uid != wrapper.uid:
            self._cache.wrappers.discard(wrapper.uid)

    async def create(self, wrapper: AppWrapper, action: Create) -> Deployed | Refusal:
        """What now stands under the component's name, whoever made it, or why nothing does."""
        api_version, kind = action.body.get("apiVersion", ""), action.body.get("kind", "")
        unknown = Refusal(
            f"the cluster has no kind {kind} in {api_version}; correct the template, or install its CRD", permanent=True
        )
        try:
            resource = await self._client.discover(api_version, kind)
            if resource is None:
                return unknown
            if not resource.namespaced or (resource.group, kind) in _UNWRAPPABLE:
                return Refusal(
                    "only namespaced kinds other than AppWrapper and Workload can be wrapped", permanent=True
                )
            self._watches.components(resource)
            raw = await self._create_or_find(resource, wrapper.namespace, action.body)
        except ApiError as error:
            if error.code == 429:  # Not the job's fault, and the queue honours Retry-After.
                raise
            if error.code == 404 and not await self._client.discover(api_version, kind, fresh=True):
                return unknown
            return Refusal(str(error), permanent=_is_invalid(error))
        record = Deployed.parse(raw)
        if record.controller == wrapper.uid:
            self._cache.store_of(record).offer(record)
        return record

    async def delete(self, wrapper: AppWrapper, actions: Sequence[Delete]) -> None:
        """Tries every one before raising the first error."""
        turns = asyncio.Semaphore(_DELETIONS_IN_FLIGHT)

        async def in_turn(action: Delete) -> None:
            async with turns:
                await self._delete(wrapper.namespace, action)

        for result in await asyncio.gather(*map(in_turn, actions), return_exceptions=True):
            if result is not None:
                raise result

    async def _set_suspend(self, wrapper: AppWrapper, suspend: bool, assignments: Sequence[Sequence[Json]]) -> None:
        patch: list[Json] = [
            {"op": "add", "path": "/metadata/resourceVersion", "value": str(wrapper.version)},
            {"op": "add", "path": "/spec/suspend", "value": suspend},
        ]
        patch += (  # Null removes the field, whether or not it is there.
            {"op": "add", "path": f"/spec/components/{index}/podSetInfos", "value": list(infos) or None}
            for index, infos in enumerate(assignments)
        )
        self._remember(await self._writer.json_patch(APPWRAPPERS.path(*wrapper.key), patch))

    async def _create_or_find(self, resource: Resource, namespace: str, body: Json) -> Json:
        try:
            return await self._writer.call("POST", resource.path(namespace), body)
        except ApiError as refusal:
            # Not only after a 409: admission comes first, so a full ResourceQuota hides that the object exists.
            try:
                found = await self._client.get(resource.path(namespace, body["metadata"]["name"]))
            except ApiError:
                found = None
            if found is None:
                raise refusal
            return found

    async def _delete(self, namespace: str, action: Delete) -> None:
        target = action.target
        resource = await self._resource_of(target)
        options: Json = {"propagationPolicy": "Background", "preconditions": {"uid": target.uid}}
        if action.force:
            options["gracePeriodSeconds"] = 0
        try:
            if resource:
                await self._writer.call("DELETE", resource.path(namespace, target.name), options)
        except ApiError as error:
            if error.code not in (404, 409):  # 409: another object has the name by now.
                raise
            resource = None
        self._note_deletion(action, gone=resource is None)

    async def _resource_of(self, target: Pod | Deployed | Workload) -> Resource | None:
        if isinstance(target, Pod):
            return PODS
        if isinstance(target, Deployed):
            return await self._client.discover(target.api_version, target.kind)
        watch = await self._watches.workloads()
        return watch.resource if watch else None

    def _note_deletion(self, action: Delete, *, gone: bool) -> None:
        target, cache = action.target, self._cache
        if isinstance(target, Workload):
            if workload := cache.workloads.get(target.uid):
                cache.workloads.replace(replace(workload, deleting=True))
            return
        store: Store[Key, Any] = cache.pods if isinstance(target, Pod) else cache.store_of(target)
        known = store.get(target.uid)
        if gone:
            store.mark_deleted(target.uid)
        elif known and (action.force or not known.leaving):
            store.replace(replace(known, deletion_grace=0 if action.force else _SOME_GRACE))

    def _remember(self, raw: Json) -> AppWrapper:
        wrapper = self._cache.parse_wrapper(raw)
        self._cache.wrappers.refresh(wrapper)
        return wrapper


def _preconditions(wrapper: AppWrapper) -> Json:
    return {"uid": wrapper.uid, "resourceVersion": str(wrapper.version)}


def _is_invalid(error: ApiError) -> bool:
    """A webhook's denial is also a 400, but what it objects to may pass."""
    return error.code in (405, 413, 422) or (error.code == 400 and "admission webhook" not in str(error))
