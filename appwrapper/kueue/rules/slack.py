"""The slack queue lends only what the nodes can still deliver."""

import copy
import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Self

from appwrapper.formats.objects import version_of
from appwrapper.formats.quantities import parse_quantity
from appwrapper.formats.trees import Json, mappings_at, text_at
from appwrapper.lifecycle.facts.records import Node


@dataclass(frozen=True, slots=True, kw_only=True)
class ClusterQueue:
    """A ClusterQueue holds the slack queue's identity and quotas. It compares equal across changes of its status."""

    name: str
    uid: str
    version: int = field(compare=False)
    cohort: str
    resource_groups: list[Json]

    @classmethod
    def parse(cls, raw: Json) -> Self:
        """Returns the record for a ClusterQueue in either of Kueue's API versions."""
        return cls(
            name=text_at(raw, "metadata", "name"),
            uid=text_at(raw, "metadata", "uid"),
            version=version_of(raw),
            cohort=text_at(raw, "spec", "cohortName") or text_at(raw, "spec", "cohort"),  # The second in v1beta1.
            resource_groups=mappings_at(raw, "spec", "resourceGroups"),
        )


def first_quotas(resource_groups: list[Json]) -> list[Json]:
    """Returns the quotas of the first group's first flavor, themselves and not copies."""
    flavors = mappings_at(resource_groups[0], "flavors") if resource_groups else []
    return mappings_at(flavors[0], "resources") if flavors else []


def adjusted(queue: ClusterQueue, nodes: Iterable[Node]) -> list[Json] | None:
    """Returns the queue's resource groups with the right lending limits, or None if it has those already."""
    impaired = [node.unavailable for node in nodes if node.unavailable and not node.gone]
    groups = copy.deepcopy(queue.resource_groups)
    for quota in first_quotas(groups):
        unavailable = sum(each.get(quota["name"], 0) for each in impaired)
        limit = _stated(max(Decimal(0), parse_quantity(quota["nominalQuota"]) - unavailable))
        if not unavailable:
            quota.pop("lendingLimit", None)
        elif "lendingLimit" not in quota or parse_quantity(quota["lendingLimit"]) != parse_quantity(limit):
            quota["lendingLimit"] = limit
    return None if groups == queue.resource_groups else groups


def _stated(amount: Decimal) -> str:
    """Returns the amount as a quantity, rounded down to the thousandth."""
    return str(int(amount)) if amount == int(amount) else f"{math.floor(amount * 1000)}m"
