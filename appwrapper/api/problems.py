"""What is wrong with an input, and where."""

from collections.abc import Iterable
from dataclasses import dataclass

from appwrapper.api.text import printable


@dataclass(frozen=True, slots=True)
class Problem:
    field: str
    message: str  # What is wrong, then the fix.

    def __str__(self) -> str:
        return f"{printable(self.field, 300)}: {printable(self.message)}"

    def under(self, parent: str) -> "Problem":
        return Problem(f"{parent}.{self.field}", self.message)


class InvalidError(ValueError):
    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__("; ".join(map(str, self.problems)))


class SetupError(Exception):
    """Why the controller or the sandbox cannot start, and what to do about it."""
