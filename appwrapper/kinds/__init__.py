"""What we know of each wrapped kind: its pod sets, and when it is done or failed."""

from appwrapper.api.names import group_of
from appwrapper.kinds import apps, job, jobset, kubeflow, leaderworkerset, pod, ray
from appwrapper.kinds.base import Kind

KINDS = {
    (kind.group, kind.name): kind
    for module in (pod, apps, job, jobset, kubeflow, leaderworkerset, ray)
    for kind in module.KINDS
}


def never_finishes(api_version: str, name: str) -> bool:
    """Whether it is known to be a server."""
    kind = kind_of(api_version, name)
    return kind is not None and kind.verdict is None and kind.name != "Pod"


def kind_of(api_version: str, name: str) -> Kind | None:
    return KINDS.get((group_of(api_version), name))
