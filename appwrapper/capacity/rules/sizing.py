"""Which groups can hold a pod set, and with how many nodes."""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import chain, repeat
from typing import NamedTuple

from appwrapper.capacity.rules.jobs import Demand
from appwrapper.capacity.rules.supply import Group, Supply
from appwrapper.capacity.rules.wishes import Wish, parse_wishes
from appwrapper.formats.quantities import format_quantity
from appwrapper.formats.text import counted, quoted, suggestion
from appwrapper.kueue.rules.charge import Amounts, total


class Option(NamedTuple):
    group: str
    nodes: int


class UnservableError(ValueError):
    """No wait and no retry would help."""


def options_for(
    demands: Sequence[Demand], wished: str, supply: Supply, types: Mapping[str, str]
) -> dict[Demand, list[Option]]:
    """For each pod set that needs our nodes, in order of preference. `types` has each group's instance type."""
    groups = {each: [it for it in supply.groups.values() if it.flavor in each.flavors] for each in demands}
    if not any(groups.values()):
        return {}
    try:
        wishes = parse_wishes(wished, {*supply.groups, *types.values()})
    except ValueError as error:
        raise UnservableError(str(error)) from error
    found = {
        demand: _options(demand, wish, groups[demand], types)
        for demand, wish in zip(demands, chain(wishes, repeat(Wish())), strict=False)
        if demand.pods and groups[demand]
    }
    if (least := sum(map(fewest, found.values()))) > supply.max_nodes > 0:  # A cap of 0 is a pause.
        raise UnservableError(f"It needs {counted(least, 'node')}, and the cap is {supply.max_nodes}")
    return found


def fewest(options: Sequence[Option]) -> int:
    return min(each.nodes for each in options)


def load_per_node(demand: Demand, nodes: int) -> Amounts:
    """On the fullest of so many."""
    return total([(math.ceil(demand.pods / nodes), _per_pod(demand))])


def shortage(load: Mapping[str, Decimal], room: Mapping[str, Decimal]) -> str:
    return ", ".join(
        f"{name} {format_quantity(name, room.get(name, Decimal(0)))} of {format_quantity(name, amount)}"
        for name, amount in load.items()
        if amount > room.get(name, 0)
    )


def _per_pod(demand: Demand) -> Amounts:
    return {**demand.per_pod, "pods": Decimal(1)}


def _room(group: Group) -> Amounts:
    return {"ephemeral-storage": Decimal(2**63), **group.allocatable}  # Every node has some, declared or not.


def _options(demand: Demand, wish: Wish, groups: list[Group], types: Mapping[str, str]) -> list[Option]:
    if wish.type:
        offered = sorted({types.get(each.name) or each.name for each in groups})
        groups = [each for each in groups if wish.type in (each.name, types.get(each.name))]
        if not groups:
            raise UnservableError(
                f"Pod set {demand.name} asks for {quoted(wish.type)}, but its flavor has only {', '.join(offered)}"
                + suggestion(wish.type, offered)
            )
    nodes = wish.nodes or (demand.pods if wish.type else 0)
    load = load_per_node(demand, nodes or demand.pods)
    if fitting := [each for each in groups if not shortage(load, _room(each))]:
        return [Option(each.name, nodes or _packed(demand, each)) for each in fitting]
    lacks = "; ".join(f"{each.name} has {shortage(load, _room(each))}" for each in groups)
    what = f"{counted(demand.pods, 'pod')} on {counted(wish.nodes, 'node')}" if wish.nodes else "A pod"
    raise UnservableError(f"{what} of pod set {demand.name} can fit no node group: {lacks}")


def _packed(demand: Demand, group: Group) -> int:
    room = _room(group)
    per_node = min(int(room[name] / amount) for name, amount in _per_pod(demand).items() if amount)
    return math.ceil(demand.pods / per_node)
