"""The machine APIs that nodes on demand are bought from."""

from collections.abc import Callable, Iterable

from appwrapper.capacity.facts import Host
from appwrapper.capacity.supply import ProviderKind, Supply
from appwrapper.providers.base import Access, Provider
from appwrapper.providers.cluster_api import ClusterApi
from appwrapper.providers.cluster_manager import ClusterManager
from appwrapper.providers.machine_sets import MachineSets


def provider_for(supply: Supply, access: Access, hosts: Callable[[], Iterable[Host]]) -> Provider:
    if supply.provider.kind is ProviderKind.CLUSTER_MANAGER:
        return ClusterManager(supply.uid, supply.provider, access, hosts)
    kind = ClusterApi if supply.provider.kind is ProviderKind.CLUSTER_API else MachineSets
    return kind(supply.uid, supply.provider.namespace, access)
