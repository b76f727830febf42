"""The API server's rules for names and labels, and what it adds to an object."""

import re
from collections.abc import Iterable, Iterator

from appwrapper.api import names
from appwrapper.formats.places import place_of, placed
from appwrapper.formats.problems import Problem
from appwrapper.formats.text import quoted
from appwrapper.formats.trees import Json, dig, mapping_at, text_at

_DNS_LABEL = r"[a-z0-9]([-a-z0-9]*[a-z0-9])?"
_SUBDOMAIN = rf"(?=[^/]{{1,253}}(/|$)){_DNS_LABEL}(\.{_DNS_LABEL})*"
_WORD = r"[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?"
_KEY = re.compile(rf"({_SUBDOMAIN}/)?{_WORD}")
_WORD_RULE = "up to 63 letters, digits, dashes, dots and underscores, with a letter or digit at each end"
_MOST_ANNOTATION_BYTES = 256 * 1024

_SERVER_FIELDS = (
    "uid",
    "resourceVersion",
    "generation",
    "creationTimestamp",
    "deletionTimestamp",
    "deletionGracePeriodSeconds",
    "managedFields",
    "selfLink",
)
_SERVER_ANNOTATIONS = ("kubectl.kubernetes.io/last-applied-configuration", "deployment.kubernetes.io/revision")


def is_namespace(text: str) -> bool:
    """Says whether the text can name a namespace."""
    return len(text) <= 63 and bool(re.fullmatch(_DNS_LABEL, text))


def title_of(raw: Json) -> str:
    """Returns an object's `Kind/name`, for messages."""
    name = text_at(raw, "metadata", "name") or text_at(raw, "metadata", "generateName")
    return f"{text_at(raw, 'kind')}/{name}"


def name_problems(metadata: Json) -> Iterator[Problem]:
    """Yields what is wrong with an object's name, its namespace and its queue's name."""
    name, prefix = text_at(metadata, "name"), text_at(metadata, "generateName")
    if prefix and not name:
        name = f"{prefix}x"  # The API server will add letters, so the prefix may end in a dash.
    namespace = text_at(metadata, "namespace")
    queue = text_at(metadata, "labels", names.QUEUE_LABEL)
    if queue and not re.fullmatch(_SUBDOMAIN, queue):
        message = f"{quoted(queue)} cannot be a queue's name; use lower-case letters, digits and dashes"
        yield Problem(f"metadata.labels[{names.QUEUE_LABEL}]", message)
    if not name:
        yield Problem("metadata.name", "is missing; give a name or a generateName")
    elif not re.fullmatch(_SUBDOMAIN, name):
        yield Problem("metadata.name", f"{quoted(name)} cannot be a name; use lower-case letters, digits and dashes")
    if namespace and not is_namespace(namespace):
        message = f"{quoted(namespace)} cannot be a namespace; use up to 63 lower-case letters, digits and dashes"
        yield Problem("metadata.namespace", message)


def repeated(objects: Iterable[Json]) -> Iterator[Problem]:
    """Yields a problem for each object that has an earlier one's name, since only one of them could exist."""
    first: dict[tuple[str, str], Json] = {}
    for raw in objects:
        namespace, name = text_at(raw, "metadata", "namespace"), text_at(raw, "metadata", "name")
        earlier = first.setdefault((namespace, name), raw)
        if name and earlier is not raw:
            message = f"{quoted(name)} is also the name at {place_of(earlier, 'metadata.name')}; remove or rename one"
            yield placed(Problem("metadata.name", message), raw)


def label_problems(metadata: Json, where: str) -> Iterator[Problem]:
    """Yields what is wrong with the keys and values of labels and annotations. Their types are checked elsewhere."""
    labels, annotations = mapping_at(metadata, "labels"), mapping_at(metadata, "annotations")
    for group, entries in (("labels", labels), ("annotations", annotations)):
        for key, value in entries.items():
            if not _KEY.fullmatch(key if group == "labels" else key.lower()):
                yield Problem(f"{where}.{group}[{key}]", f"cannot be a key; after an optional domain/ use {_WORD_RULE}")
            elif group == "labels" and value and not re.fullmatch(_WORD, str(value)):
                yield Problem(f"{where}.labels[{key}]", f"{quoted(value)} cannot be a label; use {_WORD_RULE}")
    if sum(len(f"{key}{value or ''}".encode()) for key, value in annotations.items()) > _MOST_ANNOTATION_BYTES:
        yield Problem(f"{where}.annotations", "take more than 256 KiB; shorten them")


def strip_server_fields(raw: Json) -> bool:
    """Removes the status and what else the cluster added to an object, and says whether there was anything."""
    found = [mapping_at(raw, "metadata").pop(field, None) for field in _SERVER_FIELDS]
    found += (mapping_at(raw, "metadata", "annotations").pop(key, None) for key in _SERVER_ANNOTATIONS)
    if dig(raw, "metadata", "annotations") == {}:
        del raw["metadata"]["annotations"]
    return any([raw.pop("status", None), *found])
