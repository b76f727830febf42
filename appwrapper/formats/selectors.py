"""This module matches labels against label selectors."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple


class Requirement(NamedTuple):
    """A Requirement is one expression of a selector. Its operator is In, NotIn, Exists or DoesNotExist."""

    key: str
    operator: str
    values: tuple[str, ...] = ()

    def is_met_by(self, labels: Mapping[str, str]) -> bool:
        """Says whether the labels meet the requirement. An absent label meets NotIn."""
        if self.operator == "In":
            return labels.get(self.key) in self.values
        if self.operator == "NotIn":
            return labels.get(self.key) not in self.values
        if self.operator == "Exists":
            return self.key in labels
        return self.key not in labels


def selects(selector: Iterable[Requirement], labels: Mapping[str, str]) -> bool:
    """Says whether the labels meet every requirement. An empty selector selects everything."""
    return all(each.is_met_by(labels) for each in selector)
