"""This module gives the installation manifests to someone who has the package but not the repository."""

from collections.abc import Iterator
from pathlib import Path

import yaml

from appwrapper.api import names
from appwrapper.formats.trees import Json, mappings_at

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the manifests and samples inside the package; a checkout has them beside it.
SHIPPED = _PACKAGE / "_files" if (_PACKAGE / "_files").is_dir() else _PACKAGE.parent


def parse_objects(text: str) -> list[Json]:
    """Returns the non-empty documents of a YAML stream that we trust, such as our own manifests."""
    return [each for each in yaml.load_all(text, yaml.CSafeLoader) if each]


def installation(
    namespace: str = names.NAMESPACE, image: str | None = None, *, nodes_on_demand: bool = False
) -> list[Json]:
    """Returns what `kubectl kustomize deploy` gives, with the Namespace first, for that namespace and image."""
    objects = sorted(_resources(SHIPPED / "deploy"), key=lambda each: each["kind"] != "Namespace")
    if nodes_on_demand:
        objects += _resources(SHIPPED / "deploy" / "nodes-on-demand")
    for each in objects:
        services = [webhook["clientConfig"]["service"] for webhook in mappings_at(each, "webhooks")]
        for place in (each["metadata"], *mappings_at(each, "subjects"), *services):
            if "namespace" in place:
                place["namespace"] = namespace
        if each["kind"] == "Namespace" and namespace != names.NAMESPACE:  # It may be shared, so it gets no policy.
            each["metadata"] = {"name": namespace, "labels": {"kubernetes.io/metadata.name": namespace}}
        for container in mappings_at(each, "spec", "template", "spec", "containers"):
            container["image"] = image or container["image"]
    return objects


def _resources(path: Path) -> Iterator[Json]:
    """Yields the objects of a file, or of a kustomization's folder. Our kustomizations only list resources."""
    if path.is_dir():
        for name in parse_objects((path / "kustomization.yaml").read_text())[0]["resources"]:
            yield from _resources(path / name)
    else:
        yield from parse_objects(path.read_text())
