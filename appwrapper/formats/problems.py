"""What is wrong with an input, and where."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from appwrapper.formats.text import printable


@dataclass(frozen=True, slots=True)
class Problem:
    field: str
    message: str  # What is wrong, then the fix.
    place: str = ""  # Its file and line.

    def __str__(self) -> str:
        return ": ".join(filter(None, [printable(self.place), printable(self.field, 300), printable(self.message)]))

    def under(self, parent: str) -> "Problem":
        return Problem(f"{parent}.{self.field}", self.message, self.place)


@dataclass(slots=True)
class Findings:
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    def add(self, other: "Findings", under: str = "") -> None:
        self.problems += (each.under(under) if under else each for each in other.problems)
        self.warnings += (each.under(under) if under else each for each in other.warnings)


class InvalidError(ValueError):
    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__("; ".join(map(str, self.problems)))


class SetupError(Exception):
    """Why the controller or the sandbox cannot start, and what to do about it."""
