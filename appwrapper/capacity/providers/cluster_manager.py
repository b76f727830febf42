"""This provider buys machines from OpenShift Cluster Manager."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from appwrapper.api import names
from appwrapper.capacity.providers.base import (
    ClusterAccess,
    ProviderError,
    as_provider_errors,
    deep_merge,
    is_marked,
    owner_labels,
)
from appwrapper.capacity.providers.credentials import Credentials
from appwrapper.capacity.providers.manager_session import ManagerSession
from appwrapper.capacity.rules.facts import MachineStatus, NodeInfo
from appwrapper.capacity.rules.readiness import TAINT
from appwrapper.capacity.rules.supply import Group, ProviderSettings
from appwrapper.formats.text import quoted
from appwrapper.formats.trees import Json, dig, mapping_at, mappings_at, text_at
from appwrapper.kube.client import SECRETS, Resource

_CLUSTER_VERSIONS = Resource("config.openshift.io/v1", "clusterversions", "ClusterVersion", namespaced=False)
_IDENTIFIER = re.compile(r"[-A-Za-z0-9]+")


class _Cluster(NamedTuple):
    session: ManagerSession
    pools_path: str
    hosted: bool
    multi_zone: bool


def pool_body(name: str, group: Group, labels: dict[str, str], *, hosted: bool) -> Json:
    """Returns the request for a pool of one machine. No override can change its size or take its mark away."""
    typed: Json = {"instance_type": group.instance_type}
    own = {"id": name, "replicas": 1, "labels": labels, "taints": [*mappings_at(group.overrides, "taints"), TAINT]}
    if hosted:
        typed = {"aws_node_pool": typed}
    body = deep_merge(group.overrides, {**typed, **own})
    body.pop("autoscaling", None)
    return body


class ClusterManager:
    """ClusterManager makes a machine pool for each machine, or a node pool if the control plane is hosted."""

    def __init__(
        self, owner: str, settings: ProviderSettings, access: ClusterAccess, nodes: Callable[[], Iterable[NodeInfo]]
    ) -> None:
        self._owner = owner
        self._settings = settings
        self._access = access
        self._nodes = nodes
        self._session: ManagerSession | None = None
        self._cluster: _Cluster | None = None
        self._draining: set[str] = set()  # Machines whose pool is known to be gone, while their node is not.

    async def check(self, groups: Iterable[Group]) -> dict[str, str]:
        """Returns each group's instance type, if the credentials work and each group is in one zone."""
        cluster = await self._connect()
        types = {}
        fields = ("subnet", "availability_zone") if cluster.hosted else ("availability_zones", "subnets")
        for group in groups:
            places = next(filter(None, map(group.overrides.get, fields)), None)
            has_one_zone = places is not None and (isinstance(places, str) or len(places) == 1)
            if cluster.multi_zone and not has_one_zone:
                fix = f"give it one under overrides.{fields[0]}"
                raise ProviderError(
                    f"group {group.name} needs a zone, as the cluster has several; {fix}", permanent=True
                )
            types[group.name] = group.instance_type
        return types

    async def list_machines(self) -> dict[str, MachineStatus]:
        """Returns by name every machine of which a marked pool or a ready Node is left."""
        cluster = self._cluster or await self._connect()
        pools = await cluster.session.list_all(cluster.pools_path)
        listed = {each["id"]: each for each in pools if self._is_ours(each)}
        nodes = self._nodes_by_machine()
        for name in nodes.keys() - listed.keys() - self._draining:  # A deletion between two pages can hide a pool.
            if found := await self._get_pool(cluster, name):
                listed[name] = found
        self._draining = nodes.keys() - listed.keys()
        statuses = {
            name: MachineStatus(
                group=text_at(each, "labels", names.NODE_GROUP_LABEL),
                node=nodes[name].name if name in nodes else "",
                detail=text_at(each, "status", "message"),
            )
            for name, each in listed.items()
        }
        draining = {name: MachineStatus(node=each.name, deleting=True) for name, each in nodes.items() if each.ready}
        return draining | statuses

    async def create(self, name: str, group: Group) -> None:
        """Creates a machine's pool, unless an earlier call has done so."""
        cluster = self._cluster or await self._connect()
        body = pool_body(name, group, owner_labels(self._owner, name, group), hosted=cluster.hosted)
        try:
            await cluster.session.call("POST", cluster.pools_path, body)
        except ProviderError:
            if not await self._get_pool(cluster, name):  # No status is specified for an id that exists.
                raise

    async def release(self, name: str) -> None:
        """Deletes a machine's pool, if it exists and is ours."""
        cluster = self._cluster or await self._connect()
        if await self._get_pool(cluster, name):
            await cluster.session.call("DELETE", f"{cluster.pools_path}/{name}")

    async def close(self) -> None:
        """Closes the connection to the Cluster Manager."""
        if self._session:
            await self._session.close()

    def _nodes_by_machine(self) -> dict[str, NodeInfo]:
        """Returns each machine's Node, the fittest one if there are several.

        A machine pool has no status, so its Node is known by the labels that the pool gives it.
        """
        nodes = {}
        for node in sorted(self._nodes(), key=lambda each: (each.ready, not each.unschedulable_reason)):
            name = node.labels.get(names.MACHINE_LABEL, "")
            if is_marked(node.labels, self._owner, name):
                nodes[name] = node
        return nodes

    def _is_ours(self, pool: Json) -> bool:
        return is_marked(mapping_at(pool, "labels"), self._owner, text_at(pool, "id"))

    async def _get_pool(self, cluster: _Cluster, name: str) -> Json | None:
        if not _IDENTIFIER.fullmatch(name):
            return None
        found = await cluster.session.call("GET", f"{cluster.pools_path}/{name}")
        return found if found and self._is_ours(found) else None

    async def _connect(self) -> _Cluster:
        """Reads the Secret anew and looks the cluster up.

        If the Secret has gone, this raises an error, but the last credentials still serve to release machines.
        """
        namespace = self._access.namespace
        name = self._settings.secret
        with as_provider_errors():
            secret = await self._access.reader.get(SECRETS.path(namespace, name))
        title = f"Secret {namespace}/{name}"
        credentials = Credentials.parse(secret, title)
        if self._session is None or self._session.credentials != credentials:
            await self.close()
            self._session = ManagerSession(credentials, title, self._access.time_to_write)
            self._cluster = None
        identifier = self._settings.cluster_id or await self._find_cluster(self._session)
        path = f"clusters/{identifier}"
        found = await self._session.call("GET", path) if _IDENTIFIER.fullmatch(identifier) else None
        if not found:
            fix = "check spec.provider.clusterID"
            raise ProviderError(f"the Cluster Manager has no cluster {quoted(identifier)}; {fix}", permanent=True)
        hosted = dig(found, "hypershift", "enabled") is True
        # A hosted control plane is always multi-zone, whatever its workers are.
        zones = dig(found, "nodes", "availability_zones") or ()
        multi_zone = len(zones) > 1 or (found.get("multi_az") is True and not hosted)
        pools_path = f"{path}/node_pools" if hosted else f"{path}/machine_pools"
        self._cluster = _Cluster(self._session, pools_path, hosted, multi_zone)
        return self._cluster

    async def _find_cluster(self, session: ManagerSession) -> str:
        with as_provider_errors():
            version = await self._access.reader.get(_CLUSTER_VERSIONS.path(name="version"))
        external = text_at(version, "spec", "clusterID")
        fix = "set spec.provider.clusterID"
        if not _IDENTIFIER.fullmatch(external):
            raise ProviderError(f"there is no ClusterVersion with this cluster's ID; {fix}", permanent=True)
        query = {"search": f"external_id = '{external}'", "size": "1", "page": "1"}
        items = mappings_at(await session.call("GET", "clusters", query=query), "items")
        if not items:
            words = f"the Cluster Manager shows this account no cluster with the external ID {external}"
            raise ProviderError(f"{words}; use another account, or {fix}", permanent=True)
        return text_at(items[0], "id")
