"""What a conversion has to say."""

from dataclasses import dataclass, field

from appwrapper.formats.places import placed
from appwrapper.formats.problems import Findings, Problem
from appwrapper.formats.sections import Section
from appwrapper.formats.trees import Json


@dataclass(slots=True)
class Report(Findings):
    lost: list[Problem] = field(default_factory=list)  # What the input says and the output cannot.
    notes: list[Problem] = field(default_factory=list)  # What is carried over, but works differently.


class Reading:
    """One old object while it is being converted. Whatever is not asked for ends up in the report."""

    def __init__(self, raw: Json, report: Report) -> None:
        self.raw = raw
        self.report = report
        self.root = Section(raw, "", [])
        self.root.accept("apiVersion", "kind", "metadata", "status")

    def refuse(self, field: str, message: str) -> None:
        self.root.problems.append(Problem(field, message))

    def lose(self, field: str, message: str) -> None:
        self.report.lost.append(placed(Problem(field, message), self.raw))

    def note(self, field: str, message: str) -> None:
        self.report.notes.append(placed(Problem(field, message), self.raw))

    def drop(self, section: Section, *keys: str, consequence: str = "nothing changes, as MCAD ignored it") -> None:
        section.accept(*keys)
        for key in keys:
            if _says_something(section.values.get(key)):
                self.lose(section.field(key), f"is dropped; {consequence}")

    def finish(self) -> bool:
        """Whether it could be read."""
        for each in self.root.warnings():
            self.lose(each.field, each.message)
        self.report.problems += (placed(each, self.raw) for each in self.root.problems)
        return not self.root.problems


def _says_something(value: object) -> bool:
    """Exported objects are full of zeros and empty mappings."""
    if isinstance(value, dict):
        return any(map(_says_something, value.values()))
    return bool(value) and value != "0"
