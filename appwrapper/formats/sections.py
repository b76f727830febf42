"""Reading nested settings, with every problem and every unknown key named by its path."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from appwrapper.formats.problems import Problem
from appwrapper.formats.text import quoted, suggestion
from appwrapper.formats.trees import Json

T = TypeVar("T")


def _items(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise ValueError(f"must be a list, not {quoted(value)}")
    return value


class Section:
    """A mapping that remembers which keys were asked for."""

    def __init__(self, value: object, path: str, problems: list[Problem]) -> None:
        if value is not None and not isinstance(value, dict):
            problems.append(Problem(path or "configuration", f"must be a mapping, not {quoted(value)}"))
        self.values: Json = value if isinstance(value, dict) else {}
        self.problems = problems
        self.path = path
        self._asked: set[str] = set()
        self._warnings: list[Problem] = []
        self._children: list[Section] = []

    def section(self, key: str) -> "Section":
        self._asked.add(key)
        self._children.append(Section(self.values.get(key), self.field(key), self.problems))
        return self._children[-1]

    def sections(self, key: str) -> list["Section"]:
        items: list[Any] = self.get(key, _items, [])
        found = [Section(item, f"{self.field(key)}[{index}]", self.problems) for index, item in enumerate(items)]
        self._children += found
        return found

    def get(self, key: str, parse: Callable[[Any], T], default: T) -> T:
        self._asked.add(key)
        if self.values.get(key) is None:
            return default
        try:
            return parse(self.values[key])
        except ValueError as error:
            self.problems.append(Problem(self.field(key), str(error)))
            return default

    def accept(self, *keys: str) -> None:
        self._asked.update(keys)

    def accept_without_effect(self, *keys: str, why: str = "in this release") -> None:
        self.accept(*keys)
        for key in filter(self.values.get, keys):
            self.warn(key, f"has no effect {why}")

    def warn(self, key: str, message: str) -> None:
        self._warnings.append(Problem(self.field(key), message))

    def warnings(self) -> Iterator[Problem]:
        yield from self._warnings
        for key in self.values:
            if key not in self._asked:
                yield Problem(self.field(key), f"unknown key, ignored{suggestion(str(key), self._asked)}")
        for child in self._children:
            yield from child.warnings()

    def field(self, key: object) -> str:
        return f"{self.path}.{key}" if self.path else str(key)
