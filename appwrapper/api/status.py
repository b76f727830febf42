"""An AppWrapper's status: phases, conditions and their reasons."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from appwrapper.formats.durations import format_time, parse_time
from appwrapper.formats.sharing import shared, shared_mapping
from appwrapper.formats.trees import Json, mapping_at, mappings_at, number_at, text_at


class Phase(StrEnum):
    """A Phase is where an AppWrapper stands. Clients raise on one that they do not know, so there will be no others."""

    SUSPENDED = "Suspended"
    RESUMING = "Resuming"
    RUNNING = "Running"
    RESETTING = "Resetting"
    SUSPENDING = "Suspending"
    SUCCEEDED = "Succeeded"
    FAILED = "Failed"
    TERMINATING = "Terminating"


class ConditionType(StrEnum):
    """A ConditionType names a condition of an AppWrapper or of a component."""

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
    """A Reason says why a condition has its status. One that changes with the phase has that phase as its reason."""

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
    """A Condition is one entry of `conditions`, without its type."""

    status: str
    reason: str
    message: str
    since: float
    generation: int | None  # The Go controller wrote none.


class Conditions(dict[str, Condition]):
    """Conditions maps types to conditions. It is never changed once it is part of a status."""

    __slots__ = ()

    def holds(self, type_: ConditionType) -> bool:
        """Says whether the condition is True."""
        return type_ in self and self[type_].status == "True"

    def reason(self, type_: ConditionType) -> str:
        """Returns the condition's reason, or nothing if it is absent."""
        return self[type_].reason if type_ in self else ""

    def since(self, type_: ConditionType) -> float:
        """Returns when the condition last changed its status, or 0 if it is absent."""
        return self[type_].since if type_ in self else 0

    def without(self, type_: ConditionType) -> "Conditions":
        """Returns a copy that lacks the condition."""
        return Conditions((name, each) for name, each in self.items() if name != type_)

    @classmethod
    def parse(cls, parent: Json) -> Self:
        """Reads the `conditions` of a status or of a component's status."""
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
        """Returns the list that is stored."""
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
    """A PodSet is a pod template in a component, and how many pods run from it."""

    path: str
    replicas: int = 1
    annotations: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def parse_all(cls, parent: Json) -> tuple[Self, ...]:
        """Reads the `podSets` of a component or of its status."""
        return tuple(
            cls(
                shared(text_at(raw, "path")),
                1 if raw.get("replicas") is None else number_at(raw, "replicas"),
                shared_mapping(mapping_at(raw, "annotations")),
            )
            for raw in mappings_at(parent, "podSets")
        )

    def to_json(self) -> Json:
        """Returns it as it is stored."""
        annotations = {"annotations": dict(self.annotations)} if self.annotations else {}
        return {"path": self.path, "replicas": self.replicas, **annotations}


@dataclass(frozen=True, slots=True)
class ComponentStatus:
    """A ComponentStatus is what the present attempt has done with one component."""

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
        """Says whether this attempt has created the component."""
        return self.conditions.holds(ConditionType.RESOURCES_DEPLOYED)

    @property
    def succeeded(self) -> bool:
        """Says whether its success is on record."""
        return self.conditions.holds(ConditionType.SUCCEEDED)

    @property
    def pod_count(self) -> int:
        """Returns how many pods it is charged for."""
        return sum(pod_set.replicas for pod_set in self.pod_sets)

    @classmethod
    def parse(cls, raw: Json) -> Self:
        """Reads one entry of `componentStatus`."""
        return cls(
            pod_sets=PodSet.parse_all(raw),
            name=text_at(raw, "name"),
            kind=shared(text_at(raw, "kind")),
            api_version=shared(text_at(raw, "apiVersion")),
            conditions=Conditions.parse(raw),
            uid=text_at(raw, "uid"),
        )

    def to_json(self) -> Json:
        """Returns it as it is stored."""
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
    """An Attempt is the summary of an attempt that has ended."""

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
        """Reads one entry of `attempts`."""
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
        """Returns it as it is stored."""
        culprit = {"pod": self.pod, "node": self.node, "container": self.container, "exitCode": self.exit_code}
        return {
            "startTime": format_time(self.start),
            "endTime": format_time(self.end),
            "reason": str(self.reason),
            "message": self.message,
            "spentRetry": self.spent_retry,
            **{name: value for name, value in culprit.items() if value},
        }


@dataclass(frozen=True, slots=True)
class OpenTrouble:
    """OpenTrouble is what is wrong with the attempt now, or what ended it."""

    reason: str
    message: str
    started_at: float
    deadline: float = 0  # The attempt ends then, unless it has healed. It is 0 once the attempt has ended.

    @classmethod
    def parse(cls, raw: Json) -> Self:
        """Reads `currentAttempt.trouble`."""
        return cls(
            reason=shared(text_at(raw, "reason")),
            message=shared(text_at(raw, "message")),
            started_at=parse_time(text_at(raw, "startTime")),
            deadline=parse_time(text_at(raw, "deadline")),
        )

    def to_json(self) -> Json:
        """Returns it as part of a merge patch."""
        return {
            "reason": str(self.reason),
            "message": self.message,
            "startTime": format_time(self.started_at),
            "deadline": _time_or_null(self.deadline),
        }


@dataclass(frozen=True, slots=True)
class CurrentAttempt:
    """A CurrentAttempt is the record of the attempt under way, or of the last one until the next begins.

    Decisions read it, and the conditions Unhealthy and PodsReady are derived from it. A time is 0 until it happens.
    """

    number: int = 0  # The first attempt has 1.
    started_at: float = 0
    ready_at: float = 0  # The expected pods were all ready for the first time. A further stage starts over.
    recovered_at: float = 0  # It has recovered from every failure and disruption up to then.
    completed_at: float = 0  # All its work had succeeded.
    trouble: OpenTrouble | None = None

    @classmethod
    def parse(cls, raw: Json) -> Self:
        """Reads `currentAttempt`."""
        trouble = mapping_at(raw, "trouble")
        return cls(
            number=number_at(raw, "number"),
            started_at=parse_time(text_at(raw, "startTime")),
            ready_at=parse_time(text_at(raw, "readyTime")),
            recovered_at=parse_time(text_at(raw, "recoveryTime")),
            completed_at=parse_time(text_at(raw, "completionTime")),
            trouble=OpenTrouble.parse(trouble) if trouble else None,
        )

    def to_json(self) -> Json:
        """Returns it as part of a merge patch, in which null removes what an earlier attempt left."""
        return {
            "number": self.number,
            "startTime": _time_or_null(self.started_at),
            "readyTime": _time_or_null(self.ready_at),
            "recoveryTime": _time_or_null(self.recovered_at),
            "completionTime": _time_or_null(self.completed_at),
            "trouble": self.trouble.to_json() if self.trouble else None,
        }


def _time_or_null(moment: float) -> str | None:
    return format_time(moment) if moment else None


NO_ATTEMPT = CurrentAttempt()
_PHASES = {phase.value: phase for phase in Phase}


@dataclass(frozen=True, slots=True)
class Status:
    """A Status is all that the controller remembers of an AppWrapper."""

    phase: Phase | None = None
    retries: int = 0
    conditions: Conditions = field(default_factory=Conditions)
    components: tuple[ComponentStatus, ...] = ()
    # An older CRD prunes these.
    attempt: CurrentAttempt = NO_ATTEMPT
    disruptions: int = 0
    attempts: tuple[Attempt, ...] = ()
    ready_pods: str = ""

    @property
    def deployed(self) -> bool:
        """Says whether components may exist."""
        return self.conditions.holds(ConditionType.RESOURCES_DEPLOYED)

    @property
    def pod_counts(self) -> tuple[int, ...]:
        """Returns the count of each pod set, across the components."""
        return tuple(pod_set.replicas for component in self.components for pod_set in component.pod_sets)

    @property
    def is_attempting(self) -> bool:
        """Says whether an attempt is under way."""
        return self.phase in (Phase.RESUMING, Phase.RUNNING)

    @property
    def reason(self) -> str:
        """Returns the one word that best says why the AppWrapper is where it is."""
        if self.conditions.holds(ConditionType.UNHEALTHY) and self.phase is not Phase.TERMINATING:
            return self.conditions.reason(ConditionType.UNHEALTHY)
        if self.conditions.holds(ConditionType.DELETING_RESOURCES):
            return self.conditions.reason(ConditionType.DELETING_RESOURCES)
        active = self.conditions.holds(ConditionType.QUOTA_RESERVED)
        return self.conditions.reason(ConditionType.PODS_READY if active else ConditionType.QUOTA_RESERVED)

    @classmethod
    def parse(cls, raw: Json) -> Self:
        """Reads a status, whichever release or controller wrote it."""
        status = cls(
            disruptions=number_at(raw, "disruptionCount"),
            attempts=tuple(map(Attempt.parse, mappings_at(raw, "attempts"))),
            ready_pods=shared(text_at(raw, "readyPods")),
            phase=_PHASES.get(text_at(raw, "phase")),
            retries=number_at(raw, "resettingCount"),
            conditions=Conditions.parse(raw),
            components=tuple(map(ComponentStatus.parse, mappings_at(raw, "componentStatus"))),
        )
        return replace(status, attempt=_read_attempt(status, mapping_at(raw, "currentAttempt")))

    def to_json(self) -> Json:
        """Returns it as a merge patch."""
        assert self.phase, "clients raise on a status without a phase"
        return {
            "phase": self.phase.value,
            "resettingCount": self.retries,
            "conditions": self.conditions.to_json(),
            "componentStatus": [component.to_json() for component in self.components],
            "currentAttempt": None if self.attempt == NO_ATTEMPT else self.attempt.to_json(),
            "disruptionCount": self.disruptions,
            "attempts": [attempt.to_json() for attempt in self.attempts] or None,
            "readyPods": self.ready_pods,
            "reason": str(self.reason),
        }


def _read_attempt(status: Status, raw: Json) -> CurrentAttempt:
    """Returns the attempt's record. This is the only place that reads one out of the conditions.

    The Go controller and our first release wrote no record, and an older CRD prunes it. After a rollback they
    also leave a stale one in place, so a record counts only while the conditions agree with it.
    """
    implied = _implied_attempt(status)
    if raw:
        stored = CurrentAttempt.parse(raw)
        if _outline(status, stored) == _outline(status, implied):
            return stored
    return implied


def _implied_attempt(status: Status) -> CurrentAttempt:
    conditions = status.conditions
    unhealthy = conditions.get(ConditionType.UNHEALTHY)
    number = max(len(status.attempts), status.retries + status.disruptions) + status.is_attempting
    if not number and not status.deployed and not conditions.holds(ConditionType.UNHEALTHY):
        return NO_ATTEMPT
    attempt = CurrentAttempt(number, started_at=conditions.since(ConditionType.RESOURCES_DEPLOYED))
    ready = conditions.get(ConditionType.PODS_READY)
    if ready and (ready.status == "True" or ready.reason == Reason.INSUFFICIENT_PODS_READY):
        attempt = replace(attempt, ready_at=ready.since)
    if unhealthy and unhealthy.status == "True":
        return replace(attempt, trouble=OpenTrouble(unhealthy.reason, unhealthy.message, unhealthy.since))
    if unhealthy and unhealthy.reason == Reason.FOUND_NO_FAILED_PODS:
        return replace(attempt, recovered_at=unhealthy.since)
    return attempt


def _outline(status: Status, attempt: CurrentAttempt) -> object:
    """Returns the part of a record that the conditions also tell."""
    trouble = attempt.trouble and (attempt.trouble.reason, attempt.trouble.started_at)
    if not status.is_attempting:
        return trouble
    return trouble, attempt.started_at, bool(attempt.ready_at)
