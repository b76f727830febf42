"""The controller's configuration, with its defaults."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from appwrapper.api.policy import Policy
from appwrapper.formats.selectors import Requirement
from appwrapper.formats.text import quoted


class Address(NamedTuple):
    """An Address is where a server listens."""

    host: str  # Empty for every interface.
    port: int

    @classmethod
    def parse(cls, text: str) -> Self:
        """Returns the address written as `host:port`, or raises ValueError with the fix."""
        match = re.fullmatch(r"(?:\[([0-9a-fA-F:.]+)\]|([-\w.]*)):([0-9]{1,5})", text)
        if not match or int(match[3]) > 65535:
            raise ValueError(f'{quoted(text)} is not an address; write it like ":8081" or "127.0.0.1:8081"')
        return cls(match[1] or match[2], int(match[3]))


class Taint(NamedTuple):
    """A Taint is a flag that Autopilot puts on a node. It is matched against node labels, not node taints."""

    key: str
    value: str
    effect: str


_GPU_HEALTH = "autopilot.ibm.com/gpuhealth"
_GPU_TAINTS = (
    Taint(_GPU_HEALTH, "WARN", "PreferNoSchedule"),
    Taint(_GPU_HEALTH, "TESTING", "NoSchedule"),
    Taint(_GPU_HEALTH, "EVICT", "NoExecute"),
)


@dataclass(frozen=True, slots=True)
class Autopilot:
    """An Autopilot says how the controller treats the nodes that Autopilot has flagged."""

    inject_anti_affinities: bool = True
    monitor_nodes: bool = True
    prefer_no_schedule_weight: int = 50
    resource_taints: Mapping[str, tuple[Taint, ...]] = field(default_factory=lambda: {"nvidia.com/gpu": _GPU_TAINTS})


@dataclass(frozen=True, slots=True)
class Certificates:
    """A Certificates names the objects that hold and use the webhooks' certificate."""

    namespace: str = ""  # Empty for the controller's own.
    authority_name: str = "appwrapper-ca"
    secret: str = "appwrapper-webhook-server-cert"
    service: str = "appwrapper-webhook-service"
    mutating_configuration: str = "appwrapper-mutating-webhook-configuration"
    validating_configuration: str = "appwrapper-validating-webhook-configuration"


@dataclass(frozen=True, slots=True)
class OwnWorkloads:
    """An OwnWorkloads holds the settings for when the controller, and not Kueue, keeps the Workloads."""

    manage_unlabelled: bool = True
    namespaces: tuple[Requirement, ...] = (  # Where `manage_unlabelled` applies.
        Requirement("kubernetes.io/metadata.name", "NotIn", ("kube-system", "kueue-system", "appwrapper-system")),
    )
    labels_to_copy: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Config:
    """A Config is everything that `config.yaml` can set."""

    policy: Policy = field(default_factory=Policy)
    autopilot: Autopilot = field(default_factory=Autopilot)
    certificates: Certificates = field(default_factory=Certificates)
    own_workloads: OwnWorkloads | None = None  # None leaves the Workloads to Kueue's built-in integration.
    default_queue: str = ""
    slack_queue: str = ""
    nodes_on_demand: bool = False
    stop_over_quota: bool = False
    scheduler_name: str = ""
    check_user_rbac: bool = True
    webhooks_enabled: bool = True
    health_address: Address | None = Address("", 8081)  # noqa: RUF009 - a tuple
    metrics_address: Address | None = Address("", 8443)  # noqa: RUF009
