"""This module picks one context out of kubeconfig files.

The `kubernetes` client reads and merges the files. The code here covers the points on which it differs from kubectl.
"""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

from kubernetes.aio.config.kube_config import KubeConfigMerger

from appwrapper.formats.text import quoted
from appwrapper.formats.trees import Json, mapping_at, text_at
from appwrapper.kube.exec_plugin import ExecPlugin
from appwrapper.kube.impersonation import Impersonation

_PATH_FIELDS = ("certificate-authority", "client-certificate", "client-key", "tokenFile")
_CREDENTIAL_FIELDS = ("token", "tokenFile", "username", "client-certificate", "client-certificate-data")


@dataclass(frozen=True, slots=True)
class Context:
    """A Context is the cluster, the user and the namespace that kubectl would use."""

    cluster: Json
    user: Json = field(repr=False)  # Without `exec`, which is in `plugin`.
    namespace: str
    impersonation: Impersonation
    plugin: ExecPlugin | None

    @classmethod
    def load(cls, paths: str, name: str | None) -> Self:
        """Reads the named context, or the current one, from files that are listed as in $KUBECONFIG."""
        merger = KubeConfigMerger(_without_empty_files(paths))
        context = _entry(merger, "context", name or _current_context(merger)).fields
        cluster = _entry(merger, "cluster", text_at(context, "cluster")).fields
        if "server" not in cluster:
            raise ValueError(f"cluster {quoted(context['cluster'])} has no server")
        user = _Entry({}, Path())
        # A context for `kubectl proxy` speaks plain HTTP, and often names a user that nobody has defined.
        needs_user = "user" in context and not text_at(cluster, "server").startswith("http://")
        if needs_user or context.get("user") in _nodes(merger, "user"):
            user = _entry(merger, "user", context["user"])
        exec_config = user.fields.pop("exec", None)
        has_own_credentials = any(key in user.fields for key in _CREDENTIAL_FIELDS)
        plugin = None
        if exec_config is not None and not has_own_credentials:
            plugin = ExecPlugin.parse(exec_config, cluster, user.directory)
        namespace = text_at(context, "namespace") or "default"
        return cls(cluster, user.fields, namespace, Impersonation.parse(user.fields), plugin)

    def as_kubeconfig(self) -> Json:
        """Returns a kubeconfig of this context alone, from which the `kubernetes` client can load the rest."""
        return {
            "current-context": "chosen",
            "contexts": [{"name": "chosen", "context": {"cluster": "chosen", "user": "chosen"}}],
            "clusters": [{"name": "chosen", "cluster": self.cluster}],
            "users": [{"name": "chosen", "user": self.user}],
        }


class _Entry(NamedTuple):
    fields: Json
    directory: Path  # That of the file which defines the entry.


def _without_empty_files(paths: str) -> str:
    """Returns the list without the missing and the empty files, which kubectl passes over."""
    files = [Path(each).expanduser() for each in paths.split(os.pathsep)]
    usable = [str(each) for each in files if each.is_file() and each.read_bytes().strip()]
    if not usable:
        raise ValueError("it is missing or empty")
    return os.pathsep.join(usable)


def _current_context(merger: Any) -> str:
    """Returns the `current-context` of the first file that sets one. The `kubernetes` client would take the last."""
    for content in merger.config_files.values():
        if name := text_at(content, "current-context"):
            return name
    raise ValueError("it has no current-context")


def _nodes(merger: Any, kind: str) -> dict[str, Any]:
    return {node.value["name"]: node for node in merger.config.value[f"{kind}s"]}


def _entry(merger: Any, kind: str, name: str) -> _Entry:
    """Returns the named context, cluster or user as kubectl reads it.

    An empty field counts as absent, and a path is relative to the file that holds it.
    """
    nodes = _nodes(merger, kind)
    if name not in nodes:
        raise ValueError(f"it has no {kind} {quoted(name)}")
    directory = Path(nodes[name].path).absolute().parent
    fields = {key: value for key, value in mapping_at(nodes[name].value, kind).items() if value not in (None, "")}
    for key in _PATH_FIELDS:
        if key in fields:
            fields[key] = str(directory / fields[key])
    return _Entry(fields, directory)
