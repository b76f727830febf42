"""OpenShift Cluster Manager: machine pools, and the node pools of a hosted control plane."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from appwrapper.api import names
from appwrapper.capacity.providers.base import Access, ProviderError, calling_kubernetes, is_marked, mark, overlaid
from appwrapper.capacity.providers.credentials import Credentials
from appwrapper.capacity.providers.manager_session import ManagerSession
from appwrapper.capacity.rules.facts import Host, Pool
from appwrapper.capacity.rules.fitness import TAINT
from appwrapper.capacity.rules.supply import Group, ProviderSettings
from appwrapper.formats.text import quoted
from appwrapper.formats.trees import Json, dig, mapping_at, mappings_at, text_at
from appwrapper.kube.client import Resource

_SECRETS = Resource("v1", "secrets", "Secret")
_CLUSTER_VERSIONS = Resource("config.openshift.io/v1", "clusterversions", "ClusterVersion", namespaced=False)
_IDENTIFIER = re.compile(r"[-A-Za-z0-9]+")


class _Cluster(NamedTuple):
    session: ManagerSession
    pools: str  # Their path.
    hosted: bool
    multi_zone: bool


def pool_body(name: str, group: Group, labels: dict[str, str], *, hosted: bool) -> Json:
    typed: Json = {"instance_type": group.instance_type}
    own = {"id": name, "replicas": 1, "labels": labels, "taints": [*mappings_at(group.overrides, "taints"), TAINT]}
    body = overlaid(group.overrides, {**({"aws_node_pool": typed} if hosted else typed), **own})
    body.pop("autoscaling", None)
    return body


class ClusterManager:
    def __init__(
        self, owner: str, settings: ProviderSettings, access: Access, hosts: Callable[[], Iterable[Host]]
    ) -> None:
        self._owner = owner
        self._settings = settings
        self._access = access
        self._hosts = hosts
        self._session: ManagerSession | None = None
        self._cluster: _Cluster | None = None
        self._draining: set[str] = set()  # Machines whose pool is known to be gone, while their node is not.

    async def check(self, groups: Iterable[Group]) -> dict[str, str]:
        cluster, types = await self._connect(), {}
        fields = ("subnet", "availability_zone") if cluster.hosted else ("availability_zones", "subnets")
        for group in groups:
            places = next(filter(None, map(group.overrides.get, fields)), None)
            if cluster.multi_zone and not (places and (isinstance(places, str) or len(places) == 1)):
                fix = f"give it one under overrides.{fields[0]}"
                raise ProviderError(f"group {group.name} needs a zone, as the cluster has several; {fix}", lasting=True)
            types[group.name] = group.instance_type
        return types

    async def observe(self) -> dict[str, Pool]:
        cluster = self._cluster or await self._connect()
        listed = {each["id"]: each for each in await cluster.session.list_all(cluster.pools) if self._is_ours(each)}
        # A machine pool has no status, so its node is known by the labels that the pool gives it.
        hosts = {
            name: each
            for each in sorted(self._hosts(), key=lambda each: (each.ready, not each.barrier))
            if is_marked(each.labels, self._owner, name := each.labels.get(names.MACHINE_LABEL, ""))
        }
        for name in hosts.keys() - listed.keys() - self._draining:  # A deletion between two pages can hide a pool.
            if found := await self._pool(cluster, name):
                listed[name] = found
        self._draining = hosts.keys() - listed.keys()
        pools = {
            name: Pool(
                group=text_at(each, "labels", names.NODE_GROUP_LABEL),
                node=hosts[name].name if name in hosts else "",
                detail=text_at(each, "status", "message"),
            )
            for name, each in listed.items()
        }
        draining = {name: Pool(node=each.name, leaving=True) for name, each in hosts.items() if each.ready}
        return draining | pools

    async def create(self, name: str, group: Group) -> None:
        cluster = self._cluster or await self._connect()
        body = pool_body(name, group, mark(self._owner, name, group), hosted=cluster.hosted)
        try:
            await cluster.session.call("POST", cluster.pools, body)
        except ProviderError:
            if not await self._pool(cluster, name):  # No status is specified for an id that exists.
                raise

    async def release(self, name: str) -> None:
        cluster = self._cluster or await self._connect()
        if await self._pool(cluster, name):
            await cluster.session.call("DELETE", f"{cluster.pools}/{name}")

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    def _is_ours(self, pool: Json) -> bool:
        return is_marked(mapping_at(pool, "labels"), self._owner, text_at(pool, "id"))

    async def _pool(self, cluster: _Cluster, name: str) -> Json | None:
        found = await cluster.session.call("GET", f"{cluster.pools}/{name}") if _IDENTIFIER.fullmatch(name) else None
        return found if found and self._is_ours(found) else None

    async def _connect(self) -> _Cluster:
        """Reads the Secret anew. If that has gone, the last credentials still serve to release machines."""
        namespace, name = self._access.namespace, self._settings.secret
        with calling_kubernetes():
            secret = await self._access.reader.get(_SECRETS.path(namespace, name))
        credentials = Credentials.parse(secret, title := f"Secret {namespace}/{name}")
        if self._session is None or self._session.credentials != credentials:
            await self.close()
            self._session, self._cluster = ManagerSession(credentials, title, self._access.time_to_write), None
        identifier = self._settings.cluster_id or await self._find_cluster(self._session)
        path = f"clusters/{identifier}"
        if not (found := await self._session.call("GET", path) if _IDENTIFIER.fullmatch(identifier) else None):
            fix = "check spec.provider.clusterID"
            raise ProviderError(f"the Cluster Manager has no cluster {quoted(identifier)}; {fix}", lasting=True)
        hosted = dig(found, "hypershift", "enabled") is True
        # A hosted control plane is always multi-zone, whatever its workers are.
        zones = dig(found, "nodes", "availability_zones") or ()
        multi_zone = len(zones) > 1 or (found.get("multi_az") is True and not hosted)
        self._cluster = _Cluster(self._session, f"{path}/{'node' if hosted else 'machine'}_pools", hosted, multi_zone)
        return self._cluster

    async def _find_cluster(self, session: ManagerSession) -> str:
        with calling_kubernetes():
            version = await self._access.reader.get(_CLUSTER_VERSIONS.path(name="version"))
        external, fix = text_at(version, "spec", "clusterID"), "set spec.provider.clusterID"
        if not _IDENTIFIER.fullmatch(external):
            raise ProviderError(f"there is no ClusterVersion with this cluster's ID; {fix}", lasting=True)
        query = {"search": f"external_id = '{external}'", "size": "1", "page": "1"}
        if not (items := mappings_at(await session.call("GET", "clusters", query=query), "items")):
            words = f"the Cluster Manager shows this account no cluster with the external ID {external}"
            raise ProviderError(f"{words}; use another account, or {fix}", lasting=True)
        return text_at(items[0], "id")
