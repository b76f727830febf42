"""This module says what a provider must do, and holds what all providers share.

Each machine is a set or a pool of its own, with one replica. Only so can one chosen node be released or replaced
everywhere: the Cluster Manager can shrink a pool, but not say which node goes.
"""

import copy
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from appwrapper.api import names
from appwrapper.capacity.rules.facts import MachineStatus
from appwrapper.capacity.rules.supply import Group
from appwrapper.formats.text import printable
from appwrapper.formats.trees import Json
from appwrapper.kube.client import ApiError, Client


class ProviderError(Exception):
    """A ProviderError is a failed call. A permanent one will not pass until somebody changes something."""

    def __init__(self, message: str, *, permanent: bool = False) -> None:
        super().__init__(printable(message))
        self.permanent = permanent


class Provider(Protocol):
    """A Provider creates and deletes machines. Each call may be repeated, and raises only ProviderError."""

    async def check(self, groups: Iterable[Group]) -> dict[str, str]:
        """Returns each group's instance type, if machines of all of them could be ordered."""

    async def list_machines(self) -> dict[str, MachineStatus]:
        """Returns by name every machine that bears this supply's mark, until nothing is left of it."""

    async def create(self, name: str, group: Group) -> None:
        """Orders one machine of a group, which bears this supply's mark."""

    async def release(self, name: str) -> None:
        """Deletes a machine, unless it lacks this supply's mark."""

    async def close(self) -> None:
        """Closes the provider's own connections."""


class ClusterAccess(NamedTuple):
    """ClusterAccess holds the clients with which nodes on demand reach the API server, and the operator's namespace."""

    reader: Client
    writer: Client
    time_to_write: Callable[[], float]  # 0 unless this replica leads.
    namespace: str


def owner_labels(owner: str, name: str, group: Group) -> dict[str, str]:
    """Returns the labels that mark a machine as that of the NodeSupply whose UID is `owner`."""
    return {names.SUPPLY_LABEL: owner, names.MACHINE_LABEL: name, names.NODE_GROUP_LABEL: group.name}


def is_marked(labels: Mapping[str, str], owner: str, name: str) -> bool:
    """Says whether labels hold a supply's mark. That includes the name, so somebody's copy of ours is not ours."""
    return labels.get(names.SUPPLY_LABEL) == owner and labels.get(names.MACHINE_LABEL) == name


def deep_merge(base: Json, overrides: Json) -> Json:
    """Returns a copy of `base` with `overrides` laid over it. Mappings are merged, and all else is replaced."""
    result = copy.deepcopy(base)
    for key, value in overrides.items():
        is_nested = isinstance(value, dict) and isinstance(result.get(key), dict)
        result[key] = deep_merge(result[key], value) if is_nested else copy.deepcopy(value)
    return result


@contextmanager
def as_provider_errors() -> Iterator[None]:
    """Turns the API server's errors into ProviderErrors."""
    try:
        yield
    except ApiError as error:
        raise ProviderError(str(error), permanent=error.code in (400, 403, 404, 422)) from error
