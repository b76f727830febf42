"""This package knows each wrapped kind: its pod sets, and when it has succeeded or failed."""

from appwrapper.api.names import group_of
from appwrapper.kinds import apps, job, jobset, kubeflow, leaderworkerset, pod, ray
from appwrapper.kinds.base import Kind

KINDS = {
    (kind.group, kind.name): kind
    for module in (pod, apps, job, jobset, kubeflow, leaderworkerset, ray)
    for kind in module.KINDS
}


def never_finishes(api_version: str, name: str) -> bool:
    """Says whether the kind is known to be a server, which runs until it is stopped."""
    kind = kind_of(api_version, name)
    return kind is not None and kind.verdict is None and kind.name != "Pod"


def kind_of(api_version: str, name: str) -> Kind | None:
    """Returns what we know of a kind, in any version of its API group, or None if it is unknown."""
    return KINDS.get((group_of(api_version), name))
