"""What the mutating webhook adds."""

import json
import re

from appwrapper.api import names
from appwrapper.config.settings import Config
from appwrapper.formats.trees import Json, dig, mapping_at, mappings_at, text_at

_KUBECTL_APPLY = "kubectl-client-side-apply"
_LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"


def label_value(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9_.-]", "_", text[:63]).strip("-_.")


def is_ours(wrapper: Json) -> bool:
    return dig(wrapper, "spec", "managedBy") in (None, names.CONTROLLER)


def create_defaults(wrapper: Json, user: Json, config: Config) -> list[Json]:
    """As a JSON Patch."""
    labels = dict(mapping_at(wrapper, "metadata", "labels"))
    if config.default_queue and not labels.get(names.QUEUE_LABEL):
        labels[names.QUEUE_LABEL] = config.default_queue
    labels[names.USER_LABEL] = label_value(text_at(user, "username"))
    labels[names.USER_ID_LABEL] = label_value(text_at(user, "uid"))
    # This saves a write. If a later webhook hands it to MultiKueue, we are called again and take the finalizer back.
    finalizers = [each for each in dig(wrapper, "metadata", "finalizers") or () if each != names.FINALIZER]
    if is_ours(wrapper):
        finalizers.append(names.FINALIZER)
    return [
        {"op": "add", "path": "/metadata/labels", "value": labels},
        {"op": "add", "path": "/metadata/finalizers", "value": finalizers},
    ]


def update_defaults(old: Json, new: Json, field_manager: str) -> list[Json]:
    """Keeps what Kueue and we have written when the user's file is applied again. As a JSON Patch."""
    patch: list[Json] = []
    suspend = dig(new, "spec", "suspend") is True
    before, after = mappings_at(old, "spec", "components"), mappings_at(new, "spec", "components")
    if field_manager == _KUBECTL_APPLY:
        was, now = _last_applied(old), _last_applied(new)

        def is_repeated(*keys: str) -> bool:
            """The file says what it said before, but the object had moved on."""
            return dig(was, *keys) == dig(now, *keys) is not None and dig(old, *keys) != dig(new, *keys)

        is_kueues = text_at(old, "metadata", "labels", names.QUEUE_LABEL) or any(map(_has_assignments, before))
        if is_kueues and is_repeated("spec", "suspend"):
            suspend = dig(old, "spec", "suspend") is True
            was_set = "suspend" in mapping_at(old, "spec")
            patch.append({"op": "add" if was_set else "remove", "path": "/spec/suspend", "value": suspend})
        for label in (names.USER_LABEL, names.USER_ID_LABEL):
            if is_repeated("metadata", "labels", label):
                path = f"/metadata/labels/{label.replace('/', '~1')}"
                patch.append({"op": "add", "path": path, "value": text_at(old, "metadata", "labels", label)})
    # Every client replaces the list of components whole. Kueue itself drops its assignments only as it suspends.
    if not suspend and len(before) == len(after) and not any(map(_has_assignments, after)):
        patch += (
            {"op": "add", "path": f"/spec/components/{index}/podSetInfos", "value": component["podSetInfos"]}
            for index, component in enumerate(before)
            if _has_assignments(component)
        )
    return patch


def _has_assignments(component: Json) -> bool:
    return bool(component.get("podSetInfos"))


def _last_applied(wrapper: Json) -> object:
    try:
        return json.loads(text_at(wrapper, "metadata", "annotations", _LAST_APPLIED))
    except (ValueError, RecursionError):
        return None
