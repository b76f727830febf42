"""Whose fault it is when a review cannot be finished: the cluster's, the object's, or ours."""

import logging

import kopf

from appwrapper.formats.schemas import compile_schema
from appwrapper.formats.trees import Json
from appwrapper.kube.client import ApiError

log = logging.getLogger(__name__)

_STRINGS = {"type": "object", "additionalProperties": {"type": "string"}}
_MAPPINGS = {"type": "array", "items": {"type": "object"}}
_METADATA = {
    "labels": _STRINGS,
    "annotations": _STRINGS,
    "finalizers": {"type": "array", "items": {"type": "string"}},
    "resourceVersion": {"type": "string", "pattern": "^[0-9]*$", "x-message": "must be a number, in quotes"},
}
_COMPONENT = {
    "type": "object",
    "required": ["template"],
    "properties": {"template": {"type": "object"}, "podSets": _MAPPINGS, "podSetInfos": _MAPPINGS},
}
# The rules take this much for granted. The API server checks the CRD only after it has called the mutating webhook.
_OUTLINE = compile_schema(
    {
        "type": "object",
        "required": ["spec"],
        "properties": {
            "metadata": {"properties": _METADATA},
            "spec": {
                "type": "object",
                "required": ["components"],
                "properties": {"components": {"type": "array", "items": _COMPONENT}},
            },
        },
    }
)


def refusal_for(error: Exception, new: Json, old: object) -> kopf.AdmissionError:
    """Returns the denial for an exception during a review, and logs what an administrator needs of it."""
    if isinstance(error, ApiError | TimeoutError):
        reason = str(error) or "the API server is slow"
        log.warning("Cannot finish an admission review: %s", reason)
        return kopf.AdmissionError(f"cannot check this AppWrapper just now ({reason}); try again", code=503)
    for raw in (new,) if old is None else (new, old):
        if misfit := next(_OUTLINE.violations(raw), None):
            log.info("An admission review of a malformed object ended in %r", error)
            return kopf.AdmissionError(str(misfit), code=400)
    log.error("An admission review failed", exc_info=error)
    message = (
        f"the AppWrapper controller failed while checking this ({type(error).__name__}). That is a bug in the "
        "controller, not a mistake in your AppWrapper; ask an administrator to report the traceback in its log"
    )
    return kopf.AdmissionError(message, code=500)
