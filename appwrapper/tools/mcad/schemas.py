"""The fields of MCAD's objects. Any other is reported as lost."""

from appwrapper.formats.schemas import AMOUNTS, TEXT, compile_schema, whole_number
from appwrapper.formats.trees import Json
from appwrapper.kinds.base import MAX_COUNT

INERT_ITEM_FIELDS = ("metadata", "minavailable", "allocated", "priority", "priorityslope")

_ANYTHING: Json = {}
_COUNT = whole_number(0, MAX_COUNT)


def _mapping(*unchecked: str, **checked: Json) -> Json:
    """Returns the schema of a mapping that has only these keys. An unchecked one is dropped or checked elsewhere."""
    fields = {**dict.fromkeys(unchecked, _ANYTHING), **checked}
    return {"type": "object", "properties": fields, "additionalProperties": False}


def _list_of(items: Json, *required: str) -> Json:
    return {"type": "array", "items": {**items, "required": list(required)}}


_TEMPLATE = {
    "type": "object",
    "minProperties": 1,
    "x-missing": "is missing; give the object to create, or remove the item",
}
_LEGACY_ITEM = _mapping(*INERT_ITEM_FIELDS, template=_TEMPLATE, type=TEXT, replicas=_COUNT)
_GENERIC_ITEM = _mapping(
    *INERT_ITEM_FIELDS,
    generictemplate=_TEMPLATE,
    completionstatus=TEXT,
    replicas=_COUNT,
    custompodresources={**_list_of(_mapping(requests=AMOUNTS, limits=AMOUNTS, replicas=_COUNT)), "x-null-items": True},
)
_REQUEUING = _mapping(
    maxNumRequeuings=_COUNT,
    timeInSeconds=_COUNT,
    initialTimeInSeconds=_COUNT,
    growthType=TEXT,
    maxTimeInSeconds=_COUNT,
    numRequeuings=_COUNT,
)
_SCHEDULING = {
    **_mapping(
        "nodeSelector",
        "clusterScheduling",
        "dispatchingWindow",
        "requeuing",
        minAvailable=_COUNT,
        dispatchDuration=_mapping("expected", "overrun", limit=_COUNT),
    ),
    # Without minAvailable, MCAD ignored `requeuing`.
    "if": {"required": ["minAvailable"], "properties": {"minAvailable": whole_number(1, MAX_COUNT)}},
    "then": {"properties": {"requeuing": _REQUEUING}},
}
_WRAPPER_SPEC = _mapping(
    "service",
    "selector",
    "priorityslope",
    priority=whole_number(-(2**31), 2**31 - 1),
    schedulingSpec=_SCHEDULING,
    resources=_mapping(
        "metadata", Items=_list_of(_LEGACY_ITEM, "template"), GenericItems=_list_of(_GENERIC_ITEM, "generictemplate")
    ),
)
_WRAPPER_METADATA = {"properties": {"labels": {"type": "object"}, "annotations": {"type": "object"}}}
_CHILD = _mapping(
    "namespace",
    "path",
    name={**TEXT, "minLength": 1, "x-missing": "is missing; name the node"},
    quotas=_mapping("disabled", requests=AMOUNTS, hardLimit={"type": "boolean"}),
)
_SUBTREE_SPEC = _mapping("parentNamespace", parent=TEXT, children=_list_of(_CHILD, "name"))

OLD_WRAPPER = compile_schema(_mapping("apiVersion", "kind", "status", metadata=_WRAPPER_METADATA, spec=_WRAPPER_SPEC))
QUOTA_SUBTREE = compile_schema(_mapping("apiVersion", "kind", "metadata", "status", spec=_SUBTREE_SPEC))
