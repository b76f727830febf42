"""The Kubernetes Events that decisions ask for."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Event:
    reason: str
    message: str
    warning: bool = False
