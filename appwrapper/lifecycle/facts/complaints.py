"""What operators say about their objects in Events, and nowhere else."""

import re
from dataclasses import dataclass, field
from typing import Self

from appwrapper.api import names
from appwrapper.formats.durations import parse_time
from appwrapper.formats.objects import Key, version_of
from appwrapper.formats.text import printable
from appwrapper.formats.trees import Json, dig, mapping_at, text_at
from appwrapper.lifecycle.facts.records import Deployed

# Their pods, if any, are their direct dependents.
CHILDLESS_KINDS = ("Pod", "Job", "StatefulSet", "Service", "ConfigMap")

_INVALID_POD = re.compile(r'Pod "[^"]*" is invalid: ')
_REJECTION = re.compile(r"Invalid\w*(Spec|Metadata): ")


def _last_seen(event: Json) -> float:
    moments = (dig(event, "series", "lastObservedTime"), event.get("lastTimestamp"), event.get("eventTime"))
    return parse_time(next(filter(None, moments), ""))


@dataclass(frozen=True, slots=True, kw_only=True)
class CreateFailure:
    """A CreateFailure is the Event with which a controller reports that the API server refused it."""

    uid: str
    version: int = field(default=0, compare=False)
    subject: Key
    subject_uid: str
    message: str
    at: float
    first_at: float = 0

    @property
    def is_outage(self) -> bool:
        """Says whether a webhook was down, so that nobody has judged the pod."""
        return "failed calling webhook" in self.message

    @property
    def is_invalid(self) -> bool:
        """Says whether the API server's own validation has refused the pod."""
        return bool(_INVALID_POD.search(self.message))

    def is_about(self, component: Deployed) -> bool:
        """Says whether it is about the component, or an object named after it, such as a Deployment's ReplicaSet."""
        if component.uid == self.subject_uid:
            return True
        return (
            component.kind not in CHILDLESS_KINDS
            and component.wrapper.namespace == self.subject.namespace
            and f"{self.subject.name}-".startswith(f"{component.name}-")
        )

    @classmethod
    def parse(cls, raw: Json) -> Self | None:
        """Reads an Event, or returns None if it is about something else."""
        reason, subject = text_at(raw, "reason"), mapping_at(raw, "involvedObject")
        if subject.get("kind") == "Pod":  # The kubelet's reasons for a pod's sandbox begin with the same words.
            return None
        if not reason.startswith(("FailedCreate", "FailedToCreate")) and not reason.endswith("CreationFailed"):
            return None
        return cls(
            uid=text_at(raw, "metadata", "uid"),
            version=version_of(raw),
            subject=Key(text_at(subject, "namespace"), text_at(subject, "name")),
            subject_uid=text_at(subject, "uid"),
            message=printable(text_at(raw, "message"), 400),
            at=_last_seen(raw),
            first_at=parse_time(text_at(raw, "metadata", "creationTimestamp")),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class OperatorWarning:
    """An OperatorWarning is a warning about an object that could be a component."""

    uid: str
    version: int = field(default=0, compare=False)
    subject_uid: str
    text: str
    at: float

    @property
    def is_rejection(self) -> bool:
        """Says whether the operator calls the object's spec or name invalid, as KubeRay does in place of a webhook."""
        return bool(_REJECTION.match(self.text))

    @classmethod
    def parse(cls, raw: Json) -> Self | None:
        """Reads an Event, or returns None if it is about a pod, a node, or an object of ours or of Kueue's."""
        subject = mapping_at(raw, "involvedObject")
        group = names.group_of(text_at(subject, "apiVersion"))
        if subject.get("kind") in ("Pod", "Node") or group in (names.GROUP, names.KUEUE_GROUP):
            return None
        return cls(
            uid=text_at(raw, "metadata", "uid"),
            version=version_of(raw),
            subject_uid=text_at(subject, "uid"),
            text=printable(f"{text_at(raw, 'reason')}: {text_at(raw, 'message')}", 400),
            at=_last_seen(raw),
        )
