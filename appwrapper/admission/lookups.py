"""Asking the cluster what the admission rules need to know."""

import asyncio
import logging
import time

from appwrapper.admission.rules.facts import VERBS, KindFacts
from appwrapper.admission.rules.schema import POD_SPEC, definitions_under
from appwrapper.config.settings import Config
from appwrapper.formats.schemas import Schema
from appwrapper.formats.trees import Json
from appwrapper.kube.access import is_allowed
from appwrapper.kube.client import ApiError, Client, Resource
from appwrapper.kueue.loop.workloads import is_selected

log = logging.getLogger(__name__)

_RIGHTS_LIFETIME = 60
_SCHEMA_LIFETIME = 600  # A cluster upgrade brings new fields.


class Lookups:
    """Lookups asks the API server for each review, and remembers only what is safe to remember."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._granted_until: dict[Resource, float] = {}
        self._definitions: dict[str, Schema] = {}
        self._definitions_until = 0.0
        self._fetching = asyncio.Lock()

    async def kind(self, api_version: str, kind: str, namespace: str, caller: Json | None) -> KindFacts:
        """Returns the facts about one wrapped kind. With no caller, the caller's rights are not checked."""
        resource = await self._client.discover(api_version, kind)
        asked = _attributes("create", resource or Resource(api_version, "*", kind), namespace)
        allowed = caller is None or await is_allowed(self._client, asked, caller)
        if resource is None:
            return KindFacts(None, True, allowed)
        if not resource.namespaced:
            return KindFacts(resource.plural, False, allowed)
        return KindFacts(resource.plural, True, allowed, await self._lacking_verbs(resource, namespace))

    async def queue_is_missing(self, namespace: str, name: str) -> bool:
        """Says whether the LocalQueue is missing. That only decides a warning, so an error counts as no."""
        try:
            resource = await self._client.discover_kueue("LocalQueue")
            return resource is None or await self._client.get(resource.path(namespace, name)) is None
        except ApiError as error:
            log.warning("Cannot look for a LocalQueue: %s", error)
            return False

    async def is_selected(self, config: Config, namespace: str) -> bool:
        """Says whether AppWrappers without a queue label are held in this namespace."""
        return await is_selected(self._client, config, namespace)

    async def pod_definitions(self) -> dict[str, Schema]:
        """Returns the cluster's own schema of a pod spec."""
        async with self._fetching:
            if time.monotonic() >= self._definitions_until:
                try:
                    self._definitions = definitions_under(
                        POD_SPEC, await self._client.call("GET", "/openapi/v3/api/v1")
                    )
                except ApiError:
                    if not self._definitions:
                        raise
                self._definitions_until = time.monotonic() + _SCHEMA_LIFETIME
        return self._definitions

    async def _lacking_verbs(self, resource: Resource, namespace: str) -> tuple[str, ...]:
        """Returns the rights that we lack. Only a full grant is remembered, so that a new rule takes effect at once."""
        if time.monotonic() < self._granted_until.get(resource, 0):
            return ()
        everywhere = await asyncio.gather(
            *(is_allowed(self._client, _attributes(verb, resource, "")) for verb in VERBS)
        )
        if all(everywhere):
            self._granted_until[resource] = time.monotonic() + _RIGHTS_LIFETIME
        lacking = []
        for verb, is_granted_everywhere in zip(VERBS, everywhere, strict=True):
            if is_granted_everywhere:
                continue
            is_needed_everywhere = verb in ("list", "watch")
            if is_needed_everywhere or not await is_allowed(self._client, _attributes(verb, resource, namespace)):
                lacking.append(verb)
        return tuple(lacking)


def _attributes(verb: str, resource: Resource, namespace: str) -> Json:
    what = {"group": resource.group, "version": resource.api_version.rpartition("/")[2], "resource": resource.plural}
    return {"resourceAttributes": {"verb": verb, "namespace": namespace, **what}}
