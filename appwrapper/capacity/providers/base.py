"""What a provider must do.

Each machine is a set or a pool of its own, with one replica. Only so can one chosen node be released or replaced
everywhere: the Cluster Manager can shrink a pool, but not say which node goes.
"""

import copy
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from appwrapper.api import names
from appwrapper.capacity.rules.facts import Pool
from appwrapper.capacity.rules.supply import Group
from appwrapper.formats.text import printable
from appwrapper.formats.trees import Json
from appwrapper.kube.client import ApiError, Client


class ProviderError(Exception):
    def __init__(self, message: str, *, lasting: bool = False) -> None:
        """A lasting one will not pass until somebody changes something."""
        super().__init__(printable(message))
        self.lasting = lasting


class Provider(Protocol):
    """Each call may be repeated, and raises only ProviderError."""

    async def check(self, groups: Iterable[Group]) -> dict[str, str]:
        """Returns each group's instance type, if machines of all of them could be ordered."""

    async def observe(self) -> dict[str, Pool]:
        """By name, every machine that bears this supply's mark, until nothing is left of it."""

    async def create(self, name: str, group: Group) -> None: ...

    async def release(self, name: str) -> None:
        """Does nothing to one that lacks the mark."""

    async def close(self) -> None: ...


class Access(NamedTuple):
    reader: Client
    writer: Client
    time_to_write: Callable[[], float]  # 0 unless this replica leads.
    namespace: str


def mark(owner: str, name: str, group: Group) -> dict[str, str]:
    return {names.SUPPLY_LABEL: owner, names.MACHINE_LABEL: name, names.NODE_GROUP_LABEL: group.name}


def is_marked(labels: Mapping[str, str], owner: str, name: str) -> bool:
    """The mark includes the name, so somebody's copy of one of ours is not ours."""
    return labels.get(names.SUPPLY_LABEL) == owner and labels.get(names.MACHINE_LABEL) == name


def overlaid(base: Json, overrides: Json) -> Json:
    result = copy.deepcopy(base)
    for key, value in overrides.items():
        is_nested = isinstance(value, dict) and isinstance(result.get(key), dict)
        result[key] = overlaid(result[key], value) if is_nested else copy.deepcopy(value)
    return result


@contextmanager
def calling_kubernetes() -> Iterator[None]:
    try:
        yield
    except ApiError as error:
        raise ProviderError(str(error), lasting=error.code in (400, 403, 404, 422)) from error
