"""What the rules need to know about the cluster."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from appwrapper.api.policy import Policy
from appwrapper.formats.trees import Json

VERBS = ("get", "list", "watch", "create", "delete")  # What the controller does with a wrapped kind.


@dataclass(frozen=True, slots=True)
class KindFacts:
    resource: str | None  # None if it is not installed.
    namespaced: bool = True
    caller_may_create: bool = False
    controller_lacks: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Facts:
    caller: str
    kinds: Mapping[tuple[str, str], KindFacts]  # By apiVersion and kind.
    definitions: Json  # The OpenAPI definitions of a pod spec.
    queue_missing: bool = False
    own_workloads: bool = False
    defaults: Policy = field(default_factory=Policy)
