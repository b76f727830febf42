"""Checking values against JSON Schemas. jsonschema decides; this module adds Kubernetes' dialect and our wording.

In the dialect, a field that is null is absent, and 1.0 is not an integer. A schema may also use these keywords:

    x-ignore-case   The `enum` beside it matches in any case.
    x-null-items    An item of this list may be null.
    x-no-effect     The key is accepted with a warning, which ends in this text.
    x-message       This text replaces the usual message. `$value` stands for the value.
    x-item-message  This text is said of the list, for anything wrong in this item. `$index` stands for its place.
    x-missing       This text is the message for a value that is required and absent, or too short.
    x-subscript     A path shows this mapping's keys as `[key]`, as the API server does.

A problem names its field by a path, from which `places.placed` finds the line.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from string import Template
from typing import Any, NamedTuple

from jsonschema import Draft202012Validator, FormatChecker, ValidationError, validators
from jsonschema.protocols import Validator

from appwrapper.formats.problems import Findings, Problem
from appwrapper.formats.quantities import parse_quantity
from appwrapper.formats.text import quoted, suggestion
from appwrapper.formats.trees import Json, is_integer
from appwrapper.formats.values import as_amounts, as_name, as_period

Parser = Callable[[Any], object]  # It gets a value of any type, and raises ValueError with the fix.
Steps = tuple[str | int, ...]

TEXT = {"type": "string"}
NAME = {"type": "string", "format": "name"}
PERIOD = {"format": "go-duration"}
AMOUNTS = {"type": "object", "format": "amounts"}

_FORMATS: dict[str, Parser] = {
    "amounts": as_amounts,
    "go-duration": as_period,
    "name": as_name,
    "quantity": parse_quantity,
}
_TYPE_MESSAGES = {
    "object": "must be a mapping, not $value",
    "array": "must be a list, not $value",
    "string": "must be a string, not $value; put it in quotes",
    "boolean": "must be true or false, without quotes, not $value",
    "number": "must be a number, without quotes, not $value",
    "integer": "must be a whole number from $minimum to $maximum, not $value",
}
_SUBSCHEMAS = ("items", "additionalProperties", "propertyNames", "if", "then", "else", "not")
_TOO_LITTLE = ("required", "minLength", "minItems", "minProperties")
_UNREADABLE = ("type", "format", "minimum", "maximum")
_UNKNOWN = "additionalProperties"


def whole_number(lowest: int, highest: int) -> Json:
    """Returns the schema of an integer in a range, both ends included."""
    return {"type": "integer", "minimum": lowest, "maximum": highest}


class Parsed(NamedTuple):
    """A Parsed is the usable part of some settings, with what is wrong in the rest and what is ignored."""

    values: Json
    problems: list[Problem]
    warnings: list[Problem]


class Schema(dict[str, Any]):
    """A Schema is a JSON Schema whose references are resolved, and each of whose parts keeps its validator.

    jsonschema would otherwise build a validator for every value that it visits, which takes most of its time.
    """

    def __init__(self, formats: Mapping[str, Parser]) -> None:
        super().__init__()
        self._formats = formats

    @cached_property
    def validator(self) -> Validator:
        """Returns jsonschema's validator for this schema."""
        validator: Validator = _Dialect(self, format_checker=_format_checker(self._formats))
        return validator

    def violations(self, value: Any, path: str = "") -> Iterator[Problem]:
        """Yields what is wrong with an object, unknown fields included. It looks only as far as the caller reads."""
        if value is not None:
            yield from _problems(self.validator.iter_errors(value), path)

    def check(self, value: Any, path: str, limit: int) -> Findings:
        """Returns the first violations: as problems where the API server must refuse a value, and else as warnings."""
        errors = list(islice(self.validator.iter_errors(value), limit))
        refused = {_field(path, error.path) for error in errors if _is_refused(error)}
        found = list(_problems(errors, path))
        return Findings(
            [each for each in found if each.field in refused],
            [each for each in found if each.field not in refused],
        )

    def parse(self, value: Any, path: str = "") -> Parsed:
        """Returns the settings in a mapping, without the null and the wrong ones. An unknown key is only a warning.

        A value that has a `format` is replaced by what its parser returns. The given mapping is not changed.
        """
        if value is None:
            value = {}
        errors, warnings = [], []
        for error in self.validator.iter_errors(value):
            if error.validator == _UNKNOWN:
                fix = _fix_for_key(str(error.path[-1]), _schema_of(error)["properties"])
                warnings.append(Problem(_field(path, error.path), f"unknown key, ignored{fix}"))
            elif error.validator == "x-no-effect":
                warnings.append(Problem(_field(path, error.path), error.message))
            else:
                errors.append(error)
        wrong = {tuple(error.path) for error in errors}
        return Parsed(self._usable(value, (), wrong) or {}, list(_problems(errors, path)), warnings)

    def _usable(self, value: Any, steps: Steps, wrong: set[Steps]) -> Any:
        """Returns the value as `parse` describes it. What the schema does not look into stays the same object."""
        if value is None or steps in wrong:
            return None
        if "format" in self:
            return self._formats[self["format"]](value)
        if "x-ignore-case" in self:
            return next(choice for choice in self["enum"] if choice.lower() == value.lower())
        branch = None
        if "if" in self:
            branch = self.get("then" if self["if"].validator.is_valid(value) else "else")
        if isinstance(value, list) and "items" in self:
            value = [self["items"]._usable(item, (*steps, index), wrong) for index, item in enumerate(value)]
        elif isinstance(value, dict) and "properties" in self:
            value = dict(value)
            for key in value.keys() & self["properties"].keys():
                value[key] = self["properties"][key]._usable(value[key], (*steps, key), wrong)
                if value[key] is None:
                    del value[key]
        elif isinstance(value, dict) and (entries := self.get("additionalProperties")):
            value = {key: entries._usable(item, (*steps, key), wrong) for key, item in value.items()}
        if branch is not None:
            return branch._usable(value, steps, wrong)
        return value


def compile_schema(schema: Json, formats: Mapping[str, Parser] | None = None) -> Schema:
    """Returns a schema ready for use. It may refer to its own `$defs`, and name the given formats beside ours."""
    return _Compiler(schema.get("$defs", {}), {**_FORMATS, **(formats or {})}).compile(schema)


def compile_definitions(definitions: Json) -> dict[str, Schema]:
    """Returns, by name and ready for use, schemas that refer to each other."""
    compiler = _Compiler(definitions, _FORMATS)
    return {name: compiler.definition(name) for name in definitions}


class _Compiler:
    """A _Compiler turns plain schemas into Schemas, and each definition only once."""

    def __init__(self, definitions: Json, formats: Mapping[str, Parser]) -> None:
        self._definitions = definitions
        self._formats = formats
        self._compiled: dict[str, Schema] = {}

    def definition(self, name: str) -> Schema:
        if name not in self._compiled:
            self._compiled[name] = Schema(self._formats)  # It is filled afterwards, so that a cycle ends here.
            self._compiled[name].update(self.compile(self._definitions[name]))
        return self._compiled[name]

    def compile(self, source: Json, item_message: str = "") -> Schema:
        schema = Schema(self._formats)
        if "$ref" in source:
            target = self.definition(source["$ref"].rpartition("/")[2])
            if len(source) == 1:
                return target
            schema.update(target)
        item_message = source.get("x-item-message", item_message)
        if item_message:
            schema["x-item-message"] = item_message
        for keyword, value in source.items():
            if keyword == "properties":
                schema[keyword] = {key: self.compile(each, item_message) for key, each in value.items()}
            elif keyword == "allOf":
                schema[keyword] = [self.compile(each, item_message) for each in value]
            elif keyword in _SUBSCHEMAS and isinstance(value, dict):
                schema[keyword] = self.compile(value, item_message)
            elif not keyword.startswith("$"):
                schema[keyword] = value
        return schema


# The dialect. Each of these functions is a keyword, as `validators.extend` takes them.


class _Subscript(str):
    """A _Subscript is a key that a path shows in brackets."""


def _under(step: str | int, error: ValidationError) -> ValidationError:
    error.path.appendleft(step)
    return error


def _properties(_: Validator, fields: Mapping[str, Schema], value: object, schema: Json) -> Iterator[ValidationError]:
    """Checks the fields that are not null, in the order in which they were written, and finds the unknown ones."""
    if not isinstance(value, dict):
        return
    for key, item in value.items():
        if key not in fields:
            if schema.get("additionalProperties") is False:
                yield ValidationError("is unknown", validator=_UNKNOWN, path=[key])
        elif item is not None:
            for error in fields[key].validator.iter_errors(item):
                yield _under(key, error)


def _entries(_: Validator, entries: Schema | bool, value: object, schema: Json) -> Iterator[ValidationError]:
    """Checks the entries of a map that are not null."""
    if not isinstance(value, dict) or isinstance(entries, bool):
        return
    for key, item in value.items():
        if item is not None and key not in schema.get("properties", ()):
            for error in entries.validator.iter_errors(item):
                yield _under(_Subscript(key) if schema.get("x-subscript") else key, error)


def _items(_: Validator, items: Schema, value: object, schema: Json) -> Iterator[ValidationError]:
    """Checks the items of a list. One may be null only if the list has `x-null-items`."""
    if not isinstance(value, list):
        return
    for index, item in enumerate(value):
        if item is not None or not schema.get("x-null-items"):
            for error in items.validator.iter_errors(item):
                yield _under(index, error)


def _required(_: Validator, keys: list[str], value: object, schema: Json) -> Iterator[ValidationError]:
    """Finds the required fields that are absent or null."""
    if not isinstance(value, dict):
        return
    for key in keys:
        if value.get(key) is None:
            yield ValidationError("is absent", path=[key], schema=schema.get("properties", {}).get(key, schema))


def _enum(validator: Validator, choices: list[Any], value: object, schema: Json) -> Iterator[ValidationError]:
    """Checks a choice as jsonschema does, unless it matches in another case and the schema allows that."""
    if "x-ignore-case" in schema and isinstance(value, str) and value.lower() in map(str.lower, choices):
        return
    yield from Draft202012Validator.VALIDATORS["enum"](validator, choices, value, schema)


def _no_effect(_: Validator, why: str, value: object, schema: Json) -> Iterator[ValidationError]:
    """Finds a key that is set although it does nothing, which `parse` turns into a warning."""
    if value:
        yield ValidationError(f"has no effect {why}")


_Dialect = validators.extend(  # type: ignore[no-untyped-call]
    Draft202012Validator,
    {
        "properties": _properties,
        "additionalProperties": _entries,
        "items": _items,
        "required": _required,
        "enum": _enum,
        "x-no-effect": _no_effect,
    },
    type_checker=Draft202012Validator.TYPE_CHECKER.redefine("integer", lambda _, value: is_integer(value)),
)


def _is_refused(error: ValidationError) -> bool:
    """Says whether a value cannot be read as its type, or is a wrong choice. An empty choice gets its default."""
    return error.validator in _UNREADABLE or (error.validator == "enum" and error.instance != "")


def _format_checker(formats: Mapping[str, Parser]) -> FormatChecker:
    checker = FormatChecker(formats=())
    for name, parse in formats.items():

        def is_readable(value: object, parse: Parser = parse) -> bool:
            parse(value)
            return True

        checker.checks(name, raises=ValueError)(is_readable)
    return checker


# The wording.


def _problems(errors: Iterable[ValidationError], path: str) -> Iterator[Problem]:
    """Yields one problem for each field, from the first keyword that it fails."""
    seen = set()
    for error in errors:
        steps, item_message = list(error.path), _schema_of(error).get("x-item-message")
        if item_message:
            index = next(step for step in steps if isinstance(step, int))
            steps = steps[: steps.index(index)]
        if tuple(steps) in seen:
            continue
        seen.add(tuple(steps))
        message = Template(item_message).substitute(index=index) if item_message else _message(error)
        yield Problem(_field(path, steps), message)


def _schema_of(error: ValidationError) -> Mapping[str, Any]:
    assert isinstance(error.schema, Mapping)
    return error.schema


def _field(path: str, steps: Iterable[str | int]) -> str:
    for step in steps:
        if isinstance(step, int | _Subscript):
            path = f"{path}[{step}]"
        elif path:
            path = f"{path}.{step}"
        else:
            path = step
    return path


def _message(error: ValidationError) -> str:
    """Returns what is wrong, and then the fix."""
    schema, keyword = _schema_of(error), str(error.validator)
    if keyword == "format":
        return str(error.cause)
    if keyword in _TOO_LITTLE:
        return str(schema.get("x-missing", "is required; add it"))
    if keyword == _UNKNOWN:
        fix = suggestion(str(error.path[-1]), schema["properties"]) or "; remove it, or check its indentation"
        return f"is not a field of {schema['title']}{fix}"
    if keyword == "enum":
        return f"{quoted(error.instance)} is not a choice{_choices(str(error.instance), schema)}"
    template = Template(schema.get("x-message") or _TYPE_MESSAGES[schema["type"]])
    return template.substitute(schema, value=quoted(error.instance))


def _fix_for_key(key: str, known: Mapping[str, Schema]) -> str:
    """Returns a clause that names the section in which an unknown key belongs, or else a key that is like it."""
    for name, section in known.items():
        if key in section.get("properties", ()):
            return f"; move it under {name}"
    return suggestion(key, known)


def _choices(word: str, schema: Mapping[str, Any]) -> str:
    """Returns a clause that says what to write instead. The empty choice only means the default, and is left out."""
    choices = [each for each in schema["enum"] if each]
    if "x-ignore-case" in schema:
        return f"; write {' or '.join(map(quoted, choices))}"
    return suggestion(word, choices) or f"; write one of {', '.join(choices)}"
