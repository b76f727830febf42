"""Decisions ask for Kubernetes Events with this record."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Event:
    """An Event is what a decision wants to tell the user. Its type is Normal unless `warning` is set."""

    reason: str
    message: str
    warning: bool = False
    last_words: str = ""  # They may hold a secret, so they are kept out of the controller's own log.
