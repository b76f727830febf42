"""Label selectors."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

OPERATORS = ("In", "NotIn", "Exists", "DoesNotExist")


class Requirement(NamedTuple):
    key: str
    operator: str
    values: tuple[str, ...] = ()

    def is_met_by(self, labels: Mapping[str, str]) -> bool:
        found = labels.get(self.key) in self.values if self.operator in ("In", "NotIn") else self.key in labels
        return found == (self.operator in ("In", "Exists"))


def selects(selector: Iterable[Requirement], labels: Mapping[str, str]) -> bool:
    return all(each.is_met_by(labels) for each in selector)
