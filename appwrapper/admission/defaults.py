"""What the mutating webhook adds to a new AppWrapper."""

import re

from appwrapper.api import names
from appwrapper.api.config import Config
from appwrapper.api.trees import Json, mapping_at, text_at


def label_value(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9_.-]", "_", text[:63]).strip("-_.")


def create_defaults(wrapper: Json, user: Json, config: Config) -> list[Json]:
    """As a JSON Patch."""
    labels = dict(mapping_at(wrapper, "metadata", "labels"))
    if config.default_queue and not labels.get(names.QUEUE_LABEL):
        labels[names.QUEUE_LABEL] = config.default_queue
    labels[names.USER_LABEL] = label_value(text_at(user, "username"))
    labels[names.USER_ID_LABEL] = label_value(text_at(user, "uid"))
    return [{"op": "add", "path": "/metadata/labels", "value": labels}]
