"""The schemas that stand in for a cluster's. A test holds both files to the sandbox's API server and operators."""

import json
from functools import cache
from pathlib import Path

from appwrapper.admission.rules.schema import schema_for, schemas_for
from appwrapper.formats.schemas import Schema
from appwrapper.formats.trees import Json, dig

OBJECT_META = "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"
BUILT_IN = {
    ("v1", "ConfigMap"): "io.k8s.api.core.v1.ConfigMap",
    ("v1", "PersistentVolumeClaim"): "io.k8s.api.core.v1.PersistentVolumeClaim",
    ("v1", "Pod"): "io.k8s.api.core.v1.Pod",
    ("v1", "Secret"): "io.k8s.api.core.v1.Secret",
    ("v1", "Service"): "io.k8s.api.core.v1.Service",
    ("batch/v1", "Job"): "io.k8s.api.batch.v1.Job",
    ("apps/v1", "Deployment"): "io.k8s.api.apps.v1.Deployment",
    ("apps/v1", "StatefulSet"): "io.k8s.api.apps.v1.StatefulSet",
}
DEFINITIONS = Path(__file__).with_name("definitions.json")  # Of those kinds and their parts, by name.
CUSTOM_KINDS = Path(__file__).with_name("custom_kinds.json")  # By "apiVersion Kind".


@cache
def definitions() -> dict[str, Schema]:
    """Returns the schemas of the built-in kinds and their parts, by name."""
    return schemas_for(json.loads(DEFINITIONS.read_text()))


@cache
def kind_schema(api_version: str, kind: str) -> Schema | None:
    """Returns the schema of a kind, or None if we have none."""
    if name := BUILT_IN.get((api_version, kind)):
        return definitions()[name]
    trimmed = _custom_kinds().get(f"{api_version} {kind}")
    return schema_for(trimmed, kind) if trimmed else None


def trimmed_custom_schema(openapi: Json) -> Json:
    """Returns the field names and types in a CRD's schema, without those of its status and its pod templates."""
    trimmed = _names_and_types(openapi)
    trimmed["properties"]["status"] = {}
    return trimmed


@cache
def _custom_kinds() -> Json:
    kinds: Json = json.loads(CUSTOM_KINDS.read_text())
    return kinds


def _names_and_types(openapi: Json) -> Json:
    trimmed = {"type": openapi["type"]} if "type" in openapi else {}
    is_pod_template = dig(openapi, "properties", "spec", "properties", "containers") is not None
    if is_pod_template or openapi.get("x-kubernetes-preserve-unknown-fields"):
        return trimmed
    if openapi.get("type") == "integer":
        trimmed["format"] = openapi.get("format", "int64")
    for key in ("items", "additionalProperties"):
        if key in openapi:
            trimmed[key] = _names_and_types(openapi[key])
    if "properties" in openapi:
        trimmed["properties"] = {name: _names_and_types(each) for name, each in openapi["properties"].items()}
    return trimmed
