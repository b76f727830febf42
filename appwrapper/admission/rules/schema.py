"""Checking a value against the API server's own OpenAPI definitions, as strictly as Kueue will parse it.

A JSON Schema validator would not do: these definitions leave unknown fields open, say nothing of a quantity's syntax,
and do not allow the nulls that the API server takes.
"""

from collections.abc import Iterator
from typing import Any

from appwrapper.formats.problems import Problem
from appwrapper.formats.quantities import parse_quantity
from appwrapper.formats.text import quoted, suggestion
from appwrapper.formats.trees import Json, is_integer, mapping_at

POD_SPEC = "io.k8s.api.core.v1.PodSpec"

_SHAPES: dict[str, tuple[type, str]] = {
    "object": (dict, "a mapping"),
    "array": (list, "a list"),
    "string": (str, "a string, in quotes"),
    "boolean": (bool, "true or false, without quotes"),
}


def definitions_under(root: str, document: Json) -> Json:
    """Only what `root` refers to, and without the prose."""
    everything = mapping_at(document, "components", "schemas")
    kept: Json = {}

    def trimmed(schema: Json) -> Json:
        if target := schema.get("$ref") or next((each.get("$ref") for each in schema.get("allOf", ())), None):
            name = target.rpartition("/")[2]
            if name not in kept:
                kept[name] = {}  # Ends a cycle.
                kept[name] = trimmed(everything[name])
            return {"name": name}
        result: Json = {key: schema[key] for key in ("type", "format", "required", "enum") if key in schema}
        result.update({key: trimmed(schema[key]) for key in ("items", "additionalProperties") if key in schema})
        if "properties" in schema:
            result["properties"] = {name: trimmed(each) for name, each in schema["properties"].items()}
        return result

    trimmed({"$ref": root})
    return kept


def violations(value: Any, schema: Json, path: str, definitions: Json) -> Iterator[Problem]:
    name = schema.get("name", "")
    schema = definitions[name] if name else schema
    if value is None:
        return
    if complaint := _complaint(value, name, schema):
        yield Problem(path, complaint)
    elif "items" in schema:
        for index, item in enumerate(value):
            yield from violations(item, schema["items"], f"{path}[{index}]", definitions)
    elif "additionalProperties" in schema:
        for key, item in value.items():
            yield from violations(item, schema["additionalProperties"], f"{path}[{key}]", definitions)
    elif fields := schema.get("properties"):
        for key, item in value.items():
            if key in fields:
                yield from violations(item, fields[key], f"{path}.{key}", definitions)
            else:
                fix = suggestion(key, fields) or "; remove it, or check its indentation"
                yield Problem(f"{path}.{key}", f"is not a field of {name.rpartition('.')[2] or 'an AppWrapper'}{fix}")
        for key in schema.get("required", ()):
            if value.get(key) is None and key != "value":  # Which the API server takes as empty.
                yield Problem(f"{path}.{key}", "is required; add it")


def _complaint(value: Any, name: str, schema: Json) -> str:
    if name.endswith(".Quantity"):
        try:
            parse_quantity(value)
        except ValueError as error:
            return str(error)
    elif schema.get("format") == "int-or-string" or schema.get("type") == "integer":
        bits = 64 if schema.get("format") == "int64" else 32
        fits = is_integer(value) and -(2 ** (bits - 1)) <= value < 2 ** (bits - 1)
        if not fits and not (isinstance(value, str) and schema.get("format") == "int-or-string"):
            return f"must be a whole number of at most {bits} bits, without quotes, not {quoted(value)}"
    elif schema.get("type") in _SHAPES:
        shape, words = _SHAPES[schema["type"]]
        if not isinstance(value, shape):
            return f"must be {words}, not {quoted(value)}"
        if value and value not in schema.get("enum", [value]):
            fix = suggestion(str(value), schema["enum"]) or f"; write one of {', '.join(schema['enum'])}"
            return f"{quoted(value)} is not a choice{fix}"
    return ""
