"""A provider is a machine API that nodes on demand are bought from."""

from collections.abc import Callable, Iterable

from appwrapper.capacity.providers.base import ClusterAccess, Provider
from appwrapper.capacity.providers.cluster_api import ClusterApi
from appwrapper.capacity.providers.cluster_manager import ClusterManager
from appwrapper.capacity.providers.machine_sets import MachineSets
from appwrapper.capacity.rules.facts import NodeInfo
from appwrapper.capacity.rules.supply import ProviderKind, Supply


def provider_for(supply: Supply, access: ClusterAccess, nodes: Callable[[], Iterable[NodeInfo]]) -> Provider:
    """Returns the provider that a NodeSupply names. `nodes` returns the cluster's Nodes as they are now."""
    if supply.provider.kind is ProviderKind.CLUSTER_MANAGER:
        return ClusterManager(supply.uid, supply.provider, access, nodes)
    kind = ClusterApi if supply.provider.kind is ProviderKind.CLUSTER_API else MachineSets
    return kind(supply.uid, supply.provider.namespace, access)
