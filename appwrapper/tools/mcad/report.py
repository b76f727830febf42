"""What a conversion has to say."""

from dataclasses import dataclass, field

from appwrapper.formats.places import placed
from appwrapper.formats.problems import Findings, Problem
from appwrapper.formats.schemas import Schema
from appwrapper.formats.trees import Json, mapping_at


@dataclass(slots=True)
class Report(Findings):
    """A Report holds the findings of a conversion, what it lost and what now works differently."""

    lost: list[Problem] = field(default_factory=list)  # What the input says and the output cannot.
    notes: list[Problem] = field(default_factory=list)  # What is carried over, but works differently.


@dataclass(frozen=True, slots=True)
class Section:
    """A Section is a mapping in an old object, with its path. It holds only values that fit the schema."""

    values: Json
    path: str = ""

    def field(self, key: str) -> str:
        """Returns the path of one of its keys."""
        return f"{self.path}.{key}" if self.path else key

    def section(self, key: str) -> "Section":
        """Returns the mapping under a key, which is empty if the key is absent."""
        return Section(mapping_at(self.values, key), self.field(key))

    def sections(self, key: str) -> list["Section"]:
        """Returns the mappings in the list under a key."""
        items = self.values.get(key, ())
        return [Section(item or {}, f"{self.field(key)}[{index}]") for index, item in enumerate(items)]


class Reading:
    """A Reading is one old object while it is being converted. A key that its schema lacks is reported as lost."""

    def __init__(self, raw: Json, schema: Schema, report: Report) -> None:
        self.raw = raw
        self.report = report
        values, self._problems, self._unknown_keys = schema.parse(raw)
        self.root = Section(values)

    def refuse(self, field: str, message: str) -> None:
        """Records a problem that keeps the object from being converted."""
        self._problems.append(Problem(field, message))

    def lose(self, field: str, message: str) -> None:
        """Reports something that the old object says and the new one cannot."""
        self.report.lost.append(placed(Problem(field, message), self.raw))

    def note(self, field: str, message: str) -> None:
        """Reports something that is carried over, but works differently."""
        self.report.notes.append(placed(Problem(field, message), self.raw))

    def drop(self, section: Section, *keys: str, consequence: str = "nothing changes, as MCAD ignored it") -> None:
        """Reports as lost each of the keys that has a value."""
        for key in keys:
            if _says_something(section.values.get(key)):
                self.lose(section.field(key), f"is dropped; {consequence}")

    def finish(self) -> bool:
        """Adds the unknown keys and the problems to the report, and says whether the object could be converted."""
        for each in self._unknown_keys:
            self.lose(each.field, each.message)
        self.report.problems += (placed(each, self.raw) for each in self._problems)
        return not self._problems


def _says_something(value: object) -> bool:
    """Says whether a value is more than a default. Exported objects are full of zeros and empty mappings."""
    if isinstance(value, dict):
        return any(map(_says_something, value.values()))
    return bool(value) and value != "0"
