"""What every step of a sandbox's start works with."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from appwrapper.api.trees import Json, dig, mappings_at
from appwrapper.sandbox.access import Access
from appwrapper.sandbox.install import Toolbox
from appwrapper.sandbox.processes import Processes, free_ports


@dataclass
class Site:
    directory: Path
    tools: Toolbox
    processes: Processes
    ports: Iterator[int] = field(default_factory=free_ports)

    @property
    def state(self) -> Path:
        return self.directory / "state"

    @property
    def kubeconfig(self) -> Path:
        return self.directory / "kubeconfig"

    @cached_property
    def access(self) -> Access:
        return Access(self.directory)


def on_loopback(objects: list[Json], webhook_port: int) -> list[Json]:
    """Production manifests, for a program that runs as a local process and not as their Deployment.

    The API server still checks the webhook's certificate against the Service's name.
    """
    services = set()
    for each in objects:
        conversion = dig(each, "spec", "conversion", "webhook")
        for webhook in [*mappings_at(each, "webhooks"), *filter(None, [conversion])]:
            webhook["clientConfig"]["service"]["port"] = webhook_port
            services.add(webhook["clientConfig"]["service"]["name"])
    for each in objects:
        if each["kind"] == "Service" and each["metadata"]["name"] in services:
            each["spec"] = {"type": "ExternalName", "externalName": "localhost"}
    kept = [each for each in objects if each["kind"] not in ("Deployment", "APIService")]
    return sorted(kept, key=lambda each: each["kind"] != "Namespace")
