"""Pods, components, Workloads and nodes, trimmed to what decisions need."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from sys import intern
from typing import NamedTuple, Self

from appwrapper.api import names
from appwrapper.api.config import Autopilot
from appwrapper.api.problems import InvalidError
from appwrapper.api.quantities import requested_resources
from appwrapper.api.resource import Key, version_of
from appwrapper.api.trees import Json, dig, mapping_at, mappings_at, number_at, text_at
from appwrapper.kinds import kind_of
from appwrapper.kinds.base import Progress, Verdict, true_conditions


def controller_uid(raw: Json) -> str:
    owners = mappings_at(raw, "metadata", "ownerReferences")
    return next((text_at(owner, "uid") for owner in owners if owner.get("controller")), "")


@dataclass(frozen=True, slots=True, kw_only=True)
class Labelled:
    """An object that carries some AppWrapper's name label. Whether that one owns it is another matter."""

    name: str
    uid: str
    version: int = field(default=0, compare=False)
    wrapper: Key
    stamp: str = ""  # The AppWrapper's UID, from our label.
    controller: str = ""  # The UID of the controlling owner.
    deletion_grace: int | None = None  # None until deletion is asked for.
    finalizers: tuple[str, ...] = ()
    gone: bool = False  # Deleted, and remembered for what it said last.

    @property
    def leaving(self) -> bool:
        return self.gone or self.deletion_grace is not None


def _identity(raw: Json) -> Json:
    metadata = mapping_at(raw, "metadata")
    deleting = bool(metadata.get("deletionTimestamp"))
    return {
        "name": text_at(metadata, "name"),
        "uid": text_at(metadata, "uid"),
        "version": version_of(raw),
        "wrapper": Key(intern(text_at(metadata, "namespace")), intern(text_at(metadata, "labels", names.NAME_LABEL))),
        "stamp": intern(text_at(metadata, "labels", names.UID_LABEL)),
        "controller": intern(controller_uid(raw)),
        "deletion_grace": number_at(metadata, "deletionGracePeriodSeconds") if deleting else None,
        "finalizers": tuple(map(intern, metadata.get("finalizers") or ())),
    }


class Exit(NamedTuple):
    container: str
    code: int
    reason: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Pod(Labelled):
    component: int | None = None
    node: str = ""
    phase: str = "Pending"
    ready: bool = False
    resources: tuple[str, ...] = ()
    exits: tuple[Exit, ...] = ()  # Non-zero ones only.

    @property
    def finished(self) -> bool:
        return self.phase in ("Succeeded", "Failed")

    @classmethod
    def parse(cls, raw: Json) -> Self:
        index = text_at(raw, "metadata", "labels", names.COMPONENT_LABEL)
        return cls(
            **_identity(raw),
            component=int(index) if index.isdecimal() else None,
            node=intern(text_at(raw, "spec", "nodeName")),
            phase=intern(text_at(raw, "status", "phase") or "Pending"),
            ready="Ready" in true_conditions(raw) or _is_winding_down(raw),
            resources=tuple(map(intern, sorted(requested_resources(mapping_at(raw, "spec"))))),
            exits=_exits(raw),
        )


def _is_winding_down(pod: Json) -> bool:
    """A pod stops being Ready when one of its containers completes, though the others work on."""
    statuses = mappings_at(pod, "status", "containerStatuses")
    busy = [status for status in statuses if dig(status, "state", "terminated", "exitCode") != 0]
    return len(busy) < len(statuses) and all(status.get("ready") for status in busy)


def _exits(pod: Json) -> tuple[Exit, ...]:
    # The kubelet kills sidecars when the pod ends, so their codes say nothing about the work.
    sidecars = {c.get("name") for c in mappings_at(pod, "spec", "initContainers") if c.get("restartPolicy")}
    return tuple(
        Exit(text_at(status, "name"), code, text_at(status, "state", "terminated", "reason"))
        for group in ("initContainerStatuses", "containerStatuses")
        for status in mappings_at(pod, "status", group)
        if (code := number_at(status, "state", "terminated", "exitCode")) and status.get("name") not in sidecars
    )


@dataclass(frozen=True, slots=True, kw_only=True)
class Deployed(Labelled):
    """A component as it exists in the cluster."""

    api_version: str
    kind: str
    verdict: Verdict | None = None
    wanted_pods: int | None = None  # What it asks for now, which an autoscaler may have lowered.
    finished_pods: int = 0

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"

    @property
    def slot(self) -> tuple[str, str, str]:
        """Only one object at a time can be here."""
        return names.group_of(self.api_version), self.kind, self.name

    @classmethod
    def parse(cls, raw: Json) -> Self:
        api_version, kind_name = intern(text_at(raw, "apiVersion")), intern(text_at(raw, "kind"))
        kind = kind_of(api_version, kind_name)
        try:
            progress = kind.progress(raw) if kind else Progress()
            wanted = sum(each.pod_set.replicas for each in kind.infer(raw)) - progress.deferred if kind else None
        except InvalidError:
            progress, wanted = Progress(), None
        return cls(
            **_identity(raw),
            api_version=api_version,
            kind=kind_name,
            verdict=kind.verdict(raw) if kind and kind.verdict else None,
            wanted_pods=wanted,
            finished_pods=progress.finished,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Workload:
    name: str
    uid: str
    version: int = field(default=0, compare=False)
    job_uid: str
    queue: str = ""
    admitted: bool = False  # And neither evicted, deactivated, finished nor being deleted.
    counts: tuple[int, ...] = ()  # Pods charged, by pod set.
    deleting: bool = False

    @classmethod
    def parse(cls, raw: Json) -> Self:
        conditions = true_conditions(raw)
        deleting = bool(dig(raw, "metadata", "deletionTimestamp"))
        revoked = "Evicted" in conditions or "Finished" in conditions or dig(raw, "spec", "active") is False
        assigned = {
            text_at(assignment, "name"): number_at(assignment, "count")
            for assignment in mappings_at(raw, "status", "admission", "podSetAssignments")
            if "count" in assignment
        }
        return cls(
            name=text_at(raw, "metadata", "name"),
            uid=text_at(raw, "metadata", "uid"),
            version=version_of(raw),
            job_uid=text_at(raw, "metadata", "labels", names.JOB_UID_LABEL),
            queue=intern(text_at(raw, "spec", "queueName")),
            admitted="Admitted" in conditions and not revoked and not deleting,
            counts=tuple(
                assigned.get(text_at(pod_set, "name"), number_at(pod_set, "count"))
                for pod_set in mappings_at(raw, "spec", "podSets")
            ),
            deleting=deleting,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Node:
    """Compares equal across heartbeats."""

    name: str
    uid: str = ""
    version: int = field(default=0, compare=False)
    evacuate: Mapping[str, str] = field(default_factory=dict)  # By resource, the label that says so.

    @property
    def troubled(self) -> bool:
        return bool(self.evacuate)

    @classmethod
    def parse(cls, raw: Json, autopilot: Autopilot) -> Self:
        labels = mapping_at(raw, "metadata", "labels")
        return cls(
            name=text_at(raw, "metadata", "name"),
            uid=text_at(raw, "metadata", "uid"),
            version=version_of(raw),
            evacuate={
                resource: f"{taint.key}={taint.value}"
                for resource, taints in autopilot.resource_taints.items()
                for taint in taints
                if autopilot.monitor_nodes and taint.effect == "NoExecute" and labels.get(taint.key) == taint.value
            },
        )
