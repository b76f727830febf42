"""The controller keeps a component's short `ttlSecondsAfterFinished` in place of the component's own operator.

A Job that deleted itself while we were not looking would take its verdict with it, and pass for one that was deleted
from outside.
"""

from appwrapper.api import names
from appwrapper.formats.trees import Json, is_integer, mapping_at, text_at
from appwrapper.kinds import kind_of

_FIELD = "ttlSecondsAfterFinished"
_ANNOTATION = f"{names.GROUP}/ttl-seconds-after-finished"
# Where the kinds of each API group have the field. A RayJob's concerns only its cluster.
_PLACES = {"batch": ("spec",), "jobset.x-k8s.io": ("spec",), "kubeflow.org": ("spec", "runPolicy")}
# The field is raised to this and not removed, because a cluster's policy may require it, or fill it in.
_SAFE_TTL = 24 * 3600


def move_ttl(body: Json) -> None:
    """Moves the short TTL of an object that is about to be created into an annotation, which only we act on."""
    kind = kind_of(text_at(body, "apiVersion"), text_at(body, "kind"))
    if kind is None or kind.group not in _PLACES:
        return
    place = mapping_at(body, *_PLACES[kind.group])
    if is_integer(place.get(_FIELD)) and 0 <= place[_FIELD] < _SAFE_TTL:
        annotations = mapping_at(body, "metadata", "annotations")
        body["metadata"]["annotations"] = {**annotations, _ANNOTATION: str(place[_FIELD])}
        place[_FIELD] = _SAFE_TTL


def ttl_of(component: Json) -> int | None:
    """Returns the TTL that `move_ttl` has left on a component, or None."""
    text = text_at(component, "metadata", "annotations", _ANNOTATION)
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 20 else None
