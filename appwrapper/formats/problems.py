"""These types say what is wrong with an input, and where."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from appwrapper.formats.text import printable


@dataclass(frozen=True, slots=True)
class Problem:
    """A Problem is one thing that is wrong with one field. It prints as a single bounded line."""

    field: str
    message: str  # What is wrong, then the fix.
    place: str = ""  # Its file and line.

    def __str__(self) -> str:
        return ": ".join(filter(None, [printable(self.place), printable(self.field, 300), printable(self.message)]))

    def under(self, parent: str) -> "Problem":
        """Returns the same problem, with its field named from `parent` down."""
        return Problem(f"{parent}.{self.field}", self.message, self.place)


@dataclass(slots=True)
class Findings:
    """Findings are what a check found: problems, which refuse the input, and warnings, which do not."""

    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    def add(self, other: "Findings", under: str = "") -> None:
        """Adds the other's problems and warnings, with `under` before their fields if it is given."""
        self.problems += (each.under(under) if under else each for each in other.problems)
        self.warnings += (each.under(under) if under else each for each in other.warnings)


class InvalidError(ValueError):
    """An InvalidError refuses an input, and carries the problems that were found in it."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__("; ".join(map(str, self.problems)))


class SetupError(Exception):
    """A SetupError says why the controller or the sandbox cannot start, and what to do about it."""
