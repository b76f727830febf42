"""An AppWrapper's status: phases, conditions and their reasons."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from appwrapper.formats.durations import format_time, parse_time
from appwrapper.formats.sharing import shared, shared_mapping
from appwrapper.formats.trees import Json, mapping_at, mappings_at, number_at, text_at


class Phase(StrEnum):
    """Clients raise on a phase that they do not know, so there will be no others."""

    SUSPENDED = "Suspended"
    RESUMING = "Resuming"
    RUNNING = "Running"
    RESETTING = "Resetting"
    SUSPENDING = "Suspending"
    SUCCEEDED = "Succeeded"
    FAILED = "Failed"
    TERMINATING = "Terminating"


class ConditionType(StrEnum):
    QUOTA_RESERVED = "QuotaReserved"  # Kueue: the job is active.
    RESOURCES_DEPLOYED = "ResourcesDeployed"  # Kueue: a failed job is not finished yet.
    PODS_READY = "PodsReady"  # Kueue: waitForPodsReady.
    UNHEALTHY = "Unhealthy"
    DELETING_RESOURCES = "DeletingResources"
    QUOTA_RETURNED = "QuotaReturned"  # The Workload may charge for fewer pods than an attempt needs.
    SUCCEEDED = "Succeeded"  # On components only.
    STAGED = "Staged"  # On components only: some pods wait for others to complete.
    RETRYABLE_FAILURE = "RetryableFailure"  # On components only: when a pod failed in a way that allows a retry.


class Reason(StrEnum):
    """Beside these, a phase's name is the reason for what entering it changed."""

    NOT_ADMITTED = "NotAdmitted"
    WAITING_FOR_WORKLOAD = "WaitingForWorkload"
    CANNOT_QUEUE = "CannotQueue"
    PRIORITY_UNCHANGED = "PriorityUnchanged"
    PODS_FINISHED = "PodsFinished"
    WAITING_FOR_NODES = "WaitingForNodes"

    COMPONENT_CREATED = "ComponentCreatedSuccessfully"
    COMPONENT_SUCCEEDED = "ComponentSucceeded"

    WAITING_FOR_PODS = "WaitingForPods"
    POD_CREATE_FAILED = "PodCreateFailed"
    UNSCHEDULABLE = "Unschedulable"
    IMAGE_PULL_FAILED = "ImagePullFailed"
    CONTAINER_ERROR = "ContainerError"
    CRASH_LOOPING = "CrashLooping"
    PODS_NOT_READY = "PodsNotReady"
    SUFFICIENT_PODS_READY = "SufficientPodsReady"
    CONTAINERS_LEFT_RUNNING = "ContainersLeftRunning"
    FOUND_NO_FAILED_PODS = "FoundNoFailedPods"

    CREATE_FAILED = "CreateFailed"
    MISSING_COMPONENT = "MissingComponent"
    FAILED_COMPONENT = "FailedComponent"
    FOUND_FAILED_PODS = "FoundFailedPods"
    TERMINAL_EXIT_CODE = "TerminalExitCode"
    INSUFFICIENT_PODS_READY = "InsufficientPodsReady"
    AUTOPILOT_NO_EXECUTE = "AutopilotNoExecute"
    DISRUPTED = "Disrupted"

    DELETION_INITIATED = "DeletionInitiated"
    DELETION_COMPLETE = "DeletionComplete"
    DELETION_PAUSED = "DeletionPaused"


# Why starting pods are not ready yet. The earlier here, the less likely to pass by itself.
OBSTACLES = (
    Reason.POD_CREATE_FAILED,
    Reason.IMAGE_PULL_FAILED,
    Reason.CONTAINER_ERROR,
    Reason.CRASH_LOOPING,
    Reason.UNSCHEDULABLE,
    Reason.PODS_NOT_READY,
    Reason.WAITING_FOR_PODS,
)


@dataclass(frozen=True, slots=True)
class Condition:
    status: str
    reason: str
    message: str
    since: float
    generation: int | None  # The Go controller wrote none.


class Conditions(dict[str, Condition]):
    """By type. Never changed once it is part of a status."""

    __slots__ = ()

    def holds(self, type_: ConditionType) -> bool:
        return type_ in self and self[type_].status == "True"

    def reason(self, type_: ConditionType) -> str:
        return self[type_].reason if type_ in self else ""

    def since(self, type_: ConditionType) -> float:
        return self[type_].since if type_ in self else 0

    def without(self, type_: ConditionType) -> "Conditions":
        """Returns a copy that lacks the condition."""
        return Conditions((name, each) for name, each in self.items() if name != type_)

    @classmethod
    def parse(cls, parent: Json) -> Self:
        return cls(
            (
                shared(text_at(raw, "type")),
                Condition(
                    status=shared(text_at(raw, "status")),
                    reason=shared(text_at(raw, "reason")),
                    message=shared(text_at(raw, "message")),
                    since=shared(parse_time(text_at(raw, "lastTransitionTime"))),
                    generation=raw.get("observedGeneration"),
                ),
            )
            for raw in mappings_at(parent, "conditions")
        )

    def to_json(self) -> list[Json]:
        return [
            {
                "type": str(type_),
                "status": condition.status,
                "reason": str(condition.reason),
                "message": condition.message,
                "lastTransitionTime": format_time(condition.since),
                **({} if condition.generation is None else {"observedGeneration": condition.generation}),
            }
            for type_, condition in self.items()
        ]


@dataclass(frozen=True, slots=True)
class PodSet:
    path: str
    replicas: int = 1
    annotations: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def parse_all(cls, parent: Json) -> tuple[Self, ...]:
        return tuple(
            cls(
                shared(text_at(raw, "path")),
                1 if raw.get("replicas") is None else number_at(raw, "replicas"),
                shared_mapping(mapping_at(raw, "annotations")),
            )
            for raw in mappings_at(parent, "podSets")
        )

    def to_json(self) -> Json:
        annotations = {"annotations": dict(self.annotations)} if self.annotations else {}
        return {"path": self.path, "replicas": self.replicas, **annotations}


@dataclass(frozen=True, slots=True)
class ComponentStatus:
    pod_sets: tuple[PodSet, ...] = ()
    name: str = ""
    kind: str = ""
    api_version: str = ""
    conditions: Conditions = field(default_factory=Conditions)
    uid: str = ""  # An older CRD prunes it.

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"

    @property
    def created(self) -> bool:
        return self.conditions.holds(ConditionType.RESOURCES_DEPLOYED)

    @property
    def succeeded(self) -> bool:
        return self.conditions.holds(ConditionType.SUCCEEDED)

    @property
    def pod_count(self) -> int:
        return sum(pod_set.replicas for pod_set in self.pod_sets)

    @classmethod
    def parse(cls, raw: Json) -> Self:
        return cls(
            pod_sets=PodSet.parse_all(raw),
            name=text_at(raw, "name"),
            kind=shared(text_at(raw, "kind")),
            api_version=shared(text_at(raw, "apiVersion")),
            conditions=Conditions.parse(raw),
            uid=text_at(raw, "uid"),
        )

    def to_json(self) -> Json:
        return {
            "name": self.name,
            "kind": self.kind,
            "apiVersion": self.api_version,
            "podSets": [pod_set.to_json() for pod_set in self.pod_sets],
            **({"conditions": self.conditions.to_json()} if self.conditions else {}),
            **({"uid": self.uid} if self.uid else {}),
        }


@dataclass(frozen=True, slots=True)
class Attempt:
    """One that has ended."""

    start: float
    end: float
    reason: str
    message: str
    spent_retry: bool = False
    pod: str = ""
    node: str = ""
    container: str = ""
    exit_code: int = 0

    @classmethod
    def parse(cls, raw: Json) -> Self:
        return cls(
            parse_time(text_at(raw, "startTime")),
            parse_time(text_at(raw, "endTime")),
            text_at(raw, "reason"),
            text_at(raw, "message"),
            raw.get("spentRetry") is True,
            text_at(raw, "pod"),
            text_at(raw, "node"),
            text_at(raw, "container"),
            number_at(raw, "exitCode"),
        )

    def to_json(self) -> Json:
        culprit = {"pod": self.pod, "node": self.node, "container": self.container, "exitCode": self.exit_code}
        return {
            "startTime": format_time(self.start),
            "endTime": format_time(self.end),
            "reason": str(self.reason),
            "message": self.message,
            "spentRetry": self.spent_retry,
            **{name: value for name, value in culprit.items() if value},
        }


_PHASES = {phase.value: phase for phase in Phase}


@dataclass(frozen=True, slots=True)
class Status:
    phase: Phase | None = None
    retries: int = 0
    conditions: Conditions = field(default_factory=Conditions)
    components: tuple[ComponentStatus, ...] = ()
    # An older CRD prunes these.
    disruptions: int = 0
    attempts: tuple[Attempt, ...] = ()
    ready_pods: str = ""

    @property
    def deployed(self) -> bool:
        return self.conditions.holds(ConditionType.RESOURCES_DEPLOYED)

    @property
    def pod_counts(self) -> tuple[int, ...]:
        """By pod set, across the components."""
        return tuple(pod_set.replicas for component in self.components for pod_set in component.pod_sets)

    @property
    def attempt_started(self) -> float:
        return self.conditions.since(ConditionType.RESOURCES_DEPLOYED)

    @property
    def is_warm(self) -> bool:
        """Whether the expected pods have all been ready at some time."""
        ready = ConditionType.PODS_READY
        return self.conditions.holds(ready) or self.conditions.reason(ready) == Reason.INSUFFICIENT_PODS_READY

    @property
    def reason(self) -> str:
        """The one word that best says why it is where it is."""
        if self.conditions.holds(ConditionType.UNHEALTHY) and self.phase is not Phase.TERMINATING:
            return self.conditions.reason(ConditionType.UNHEALTHY)
        if self.conditions.holds(ConditionType.DELETING_RESOURCES):
            return self.conditions.reason(ConditionType.DELETING_RESOURCES)
        active = self.conditions.holds(ConditionType.QUOTA_RESERVED)
        return self.conditions.reason(ConditionType.PODS_READY if active else ConditionType.QUOTA_RESERVED)

    @classmethod
    def parse(cls, raw: Json) -> Self:
        return cls(
            disruptions=number_at(raw, "disruptionCount"),
            attempts=tuple(map(Attempt.parse, mappings_at(raw, "attempts"))),
            ready_pods=shared(text_at(raw, "readyPods")),
            phase=_PHASES.get(text_at(raw, "phase")),
            retries=number_at(raw, "resettingCount"),
            conditions=Conditions.parse(raw),
            components=tuple(map(ComponentStatus.parse, mappings_at(raw, "componentStatus"))),
        )

    def to_json(self) -> Json:
        assert self.phase, "clients raise on a status without a phase"
        return {
            "phase": self.phase.value,
            "resettingCount": self.retries,
            "conditions": self.conditions.to_json(),
            "componentStatus": [component.to_json() for component in self.components],
            "disruptionCount": self.disruptions,
            "attempts": [attempt.to_json() for attempt in self.attempts] or None,
            "readyPods": self.ready_pods,
            "reason": str(self.reason),
        }
