"""A pod set's path is `template`, followed by `.field` and `[index]` steps."""

import re

from appwrapper.formats.text import quoted, suggestion
from appwrapper.formats.trees import Json, dig

ROOT = "template"

_STEP = re.compile(r"\.([^.\[\]]+)|\[([0-9]{1,9})\]")
_PATH = re.compile(rf"{ROOT}(?:{_STEP.pattern})*")
_LONGEST = 500


def steps_of(path: str) -> tuple[str | int, ...]:
    """Returns the fields and indexes that follow a path's root. Raises ValueError for text that is not a path."""
    if len(path) > _LONGEST or not _PATH.fullmatch(path):
        raise ValueError(
            f'{quoted(path)} is not a path; start with "template" and add .field and [index] steps, '
            'as in "template.spec.template"'
        )
    return tuple(field or int(index) for field, index in _STEP.findall(path))


def pod_template_at(template: Json, path: str) -> Json:
    """Returns the pod template that the path names, itself and not a copy. Raises ValueError if there is none."""
    node: object = template
    walked = ROOT
    for step in steps_of(path):
        if isinstance(step, int):
            if not isinstance(node, list) or step >= len(node):
                raise ValueError(f"{walked} has no item [{step}]; point the path at a pod template")
            node = node[step]
            walked += f"[{step}]"
        elif isinstance(node, dict) and step in node:
            node = node[step]
            walked += f".{step}"
        else:
            hint = suggestion(step, node if isinstance(node, dict) else ())
            raise ValueError(f"{walked} has no field {quoted(step)}{hint or '; a pod template must be there'}")
    containers = dig(node, "spec", "containers")
    has_containers = isinstance(containers, list) and containers and all(isinstance(c, dict) for c in containers)
    if not isinstance(node, dict) or not has_containers:
        raise ValueError(f"{path} is not a pod template; it needs spec.containers with at least one container")
    return node
