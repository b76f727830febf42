"""Keeping one copy of what thousands of cached records have in common."""

from collections.abc import Hashable, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import TypeVar, cast

H = TypeVar("H", bound=Hashable)

_LONGEST = 1000  # Characters. What is kept here outlives its record, even one that admission refused.


@lru_cache(maxsize=8192, typed=True)
def _first_seen(value: Hashable) -> Hashable:
    return value


def shared(value: H) -> H:
    """An equal value that was seen lately, or else this one. Unlike `sys.intern`, it takes tuples and is bounded."""
    return value if isinstance(value, str) and len(value) > _LONGEST else cast(H, _first_seen(value))


@lru_cache(maxsize=256)
def _mapping_of(items: tuple[tuple[str, str], ...]) -> Mapping[str, str]:
    return MappingProxyType(dict(items))


def shared_mapping(mapping: Mapping[str, object]) -> Mapping[str, str]:
    items = tuple((key, str(value)) for key, value in mapping.items())
    return dict(items) if sum(len(key) + len(value) for key, value in items) > _LONGEST else _mapping_of(items)
