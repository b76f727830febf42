"""The machine APIs that nodes on demand are bought from."""

from collections.abc import Callable, Iterable

from appwrapper.capacity.providers.base import Access, Provider
from appwrapper.capacity.providers.cluster_api import ClusterApi
from appwrapper.capacity.providers.cluster_manager import ClusterManager
from appwrapper.capacity.providers.machine_sets import MachineSets
from appwrapper.capacity.rules.facts import Host
from appwrapper.capacity.rules.supply import ProviderKind, Supply


def provider_for(supply: Supply, access: Access, hosts: Callable[[], Iterable[Host]]) -> Provider:
    if supply.provider.kind is ProviderKind.CLUSTER_MANAGER:
        return ClusterManager(supply.uid, supply.provider, access, hosts)
    kind = ClusterApi if supply.provider.kind is ProviderKind.CLUSTER_API else MachineSets
    return kind(supply.uid, supply.provider.namespace, access)
