"""The API server's OpenAPI definitions and a CRD's schema, as JSON Schemas that are as strict as Kueue's parser.

As they are published, they leave unknown fields open, say nothing of a quantity's syntax or an integer's range, and do
not allow the nulls and the empty choices that the API server takes.
"""

from appwrapper.api.names import group_of
from appwrapper.formats.schemas import Schema, compile_definitions, compile_schema, whole_number
from appwrapper.formats.trees import Json, mapping_at, mappings_at

POD_SPEC = "io.k8s.api.core.v1.PodSpec"

# A custom kind's group has a dot. Some end in k8s.io too, so the built-in groups that have namespaced kinds are listed.
_BUILT_IN_GROUPS = tuple(
    f"{name}.k8s.io"
    for name in ("coordination", "discovery", "events", "networking", "rbac.authorization", "resource", "storage")
)


def is_built_in(api_version: str) -> bool:
    """Says whether the kinds of an apiVersion are part of Kubernetes itself."""
    group = group_of(api_version)
    return "." not in group or group in _BUILT_IN_GROUPS


def definition_names(api_version: str, document: Json) -> dict[str, str]:
    """Returns, by kind, the name of the definition that an OpenAPI document has for each kind of an apiVersion."""
    group, _, version = api_version.rpartition("/")
    return {
        served["kind"]: name
        for name, definition in mapping_at(document, "components", "schemas").items()
        for served in mappings_at(definition, "x-kubernetes-group-version-kind")
        if (served["group"], served["version"]) == (group, version)
    }


def kind_definitions(name: str, document: Json) -> Json:
    """Returns the trimmed definitions that one kind needs. Any status fits them, since a create ignores it."""
    everything = mapping_at(document, "components", "schemas")
    without_status = dict(everything[name])
    if "status" in without_status.get("properties", ()):
        without_status["properties"] = {**without_status["properties"], "status": {}}
    return trimmed_definitions(name, {"components": {"schemas": {**everything, name: without_status}}})


def definitions_under(root: str, document: Json) -> dict[str, Schema]:
    """Returns, by name, the schema of `root` in an OpenAPI document and those that it refers to."""
    return schemas_for(trimmed_definitions(root, document))


def trimmed_definitions(root: str, document: Json) -> Json:
    """Returns the OpenAPI definitions that `root` needs, without their prose. A `$ref` in them is a bare name."""
    everything = mapping_at(document, "components", "schemas")
    kept: Json = {}

    def trimmed(schema: Json) -> Json:
        if name := _referred_name(schema):
            if name not in kept:
                kept[name] = {}  # Ends a cycle.
                kept[name] = trimmed(everything[name])
            return {"$ref": name}
        result: Json = {key: schema[key] for key in ("type", "format", "required", "enum") if key in schema}
        result.update({key: trimmed(schema[key]) for key in ("items", "additionalProperties") if key in schema})
        if "properties" in schema:
            result["properties"] = {name: trimmed(each) for name, each in schema["properties"].items()}
        return result

    trimmed({"$ref": root})
    return kept


def schemas_for(definitions: Json) -> dict[str, Schema]:
    """Returns, by name, the strict schema for each of some trimmed definitions."""
    return compile_definitions({name: _strict(each, name.rpartition(".")[2]) for name, each in definitions.items()})


def schema_for(openapi: Json, title: str) -> Schema:
    """Returns the strict schema for one that refers to no other, such as a CRD's. Messages call it by the title."""
    return compile_schema(_strict(openapi, title))


def _referred_name(schema: Json) -> str:
    """Returns the name that a schema refers to, if any. A reference that has a description is wrapped in `allOf`."""
    for each in (schema, *schema.get("allOf", ())):
        if "$ref" in each:
            return str(each["$ref"].rpartition("/")[2])
    return ""


def _strict(openapi: Json, title: str) -> Json:
    if "$ref" in openapi:
        return openapi
    if title == "Quantity":
        return {"format": "quantity"}
    if openapi.get("format") == "int-or-string":
        return {**_integer(32), "type": ["integer", "string"]}
    match openapi.get("type"):
        case "integer":
            return _integer(64 if openapi.get("format") == "int64" else 32)
        case "string":
            return _string(openapi)
        case "boolean":
            return {"type": "boolean"}
        case "array":
            return {"type": "array", "items": _strict(openapi.get("items", {}), title), "x-null-items": True}
        case "object":
            return _object(openapi, title)
    return {}


def _integer(bits: int) -> Json:
    message = f"must be a whole number of at most {bits} bits, without quotes, not $value"
    return {**whole_number(-(2 ** (bits - 1)), 2 ** (bits - 1) - 1), "x-message": message}


def _string(openapi: Json) -> Json:
    schema: Json = {"type": "string", "x-message": "must be a string, in quotes, not $value"}
    if "enum" in openapi:
        schema["enum"] = [*openapi["enum"], ""]
    return schema


def _object(openapi: Json, title: str) -> Json:
    schema: Json = {"type": "object", "title": title}
    if "additionalProperties" in openapi:
        schema["additionalProperties"] = _strict(openapi["additionalProperties"], title)
        schema["x-subscript"] = True
    elif openapi.get("properties"):
        schema["properties"] = {key: _strict(each, title) for key, each in openapi["properties"].items()}
        schema["additionalProperties"] = False
        # The API server takes a missing `value` as an empty one.
        schema["required"] = [key for key in openapi.get("required", ()) if key != "value"]
    return schema
