"""A Workload as an admission check sees it, and our answer to it."""

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple, Self

from appwrapper.api import names
from appwrapper.formats.durations import format_time, parse_time
from appwrapper.formats.objects import conditions_of, controller_of, version_of
from appwrapper.formats.quantities import parse_quantity
from appwrapper.formats.trees import Json, dig, mapping_at, mappings_at, number_at, text_at
from appwrapper.kueue.rules.charge import Amounts, pod_requests

_TOLERATION = {"key": names.ON_DEMAND_TAINT, "operator": "Exists", "effect": "NoSchedule"}


class State(StrEnum):
    PENDING = "Pending"
    READY = "Ready"
    RETRY = "Retry"
    REJECTED = "Rejected"


@dataclass(frozen=True, slots=True)
class Demand:
    """Of one pod set."""

    name: str
    key: str  # The label value that ties its pods to its nodes.
    pods: int
    per_pod: Amounts = field(hash=False)
    flavors: frozenset[str]


class Answer(NamedTuple):
    state: State
    message: str
    placed: tuple[Demand, ...] = ()  # The pod sets that go onto our nodes.
    requeue_after: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Job:
    name: str
    namespace: str
    uid: str
    version: int = field(default=0, compare=False)
    wrapper_uid: str = ""  # Empty for another kind of job.
    rank: tuple[int, str] = (0, "")  # The lowest is served first.
    reserved_at: str = ""  # Tells one reservation from the next. Empty without one.
    over: bool = False  # Finished, or being deleted.
    stopping: bool = False  # Evicted or deactivated.
    admitted: bool = False
    requeue_at: float = 0  # The end of its back-off.
    demands: tuple[Demand, ...] = ()
    checks: tuple[Json, ...] = ()

    @property
    def has_quota(self) -> bool:
        return bool(self.reserved_at) and not self.over and not self.stopping

    @property
    def is_at_rest(self) -> bool:
        """Whether no check has anything to do for it."""
        is_blank = all(each["state"] == State.PENDING and not each.get("podSetUpdates") for each in self.checks)
        return self.over or (not self.reserved_at and is_blank)

    def entries(self, checks: Collection[str]) -> list[Json]:
        return [each for each in self.checks if each["name"] in checks]

    def demand(self, key: str) -> Demand:
        """Kueue lets no pod set change under a reservation."""
        return next(each for each in self.demands if each.key == key)

    def retries(self, checks: Collection[str]) -> int:
        return max((number_at(each, "retryCount") for each in self.entries(checks)), default=0)

    @classmethod
    def parse(cls, raw: Json) -> Self:
        metadata, owner = mapping_at(raw, "metadata"), controller_of(raw)
        holding = {type_: each for type_, each in conditions_of(raw).items() if each.get("status") == "True"}
        return cls(
            name=text_at(metadata, "name"),
            namespace=text_at(metadata, "namespace"),
            uid=text_at(metadata, "uid"),
            version=version_of(raw),
            wrapper_uid=text_at(owner, "uid") if owner.get("kind") == names.KIND else "",
            rank=(-number_at(raw, "spec", "priority"), text_at(metadata, "creationTimestamp")),
            reserved_at=text_at(holding, "QuotaReserved", "lastTransitionTime"),
            over="Finished" in holding or bool(metadata.get("deletionTimestamp")),
            stopping="Evicted" in holding or dig(raw, "spec", "active") is False,
            admitted="Admitted" in holding,
            requeue_at=parse_time(text_at(raw, "status", "requeueState", "requeueAt")),
            demands=_demands(raw) if "QuotaReserved" in holding else (),
            checks=tuple(mappings_at(raw, "status", "admissionChecks")),
        )


def _demands(raw: Json) -> tuple[Demand, ...]:
    assignments = {each["name"]: each for each in mappings_at(raw, "status", "admission", "podSetAssignments")}
    found = []
    for pod_set in mappings_at(raw, "spec", "podSets"):
        name, assignment = pod_set["name"], assignments.get(pod_set["name"], {})
        pods = assignment.get("count", number_at(pod_set, "count"))
        per_pod = pod_requests(mapping_at(pod_set, "template", "spec"))
        # Kueue's figure has what a LimitRange or a RuntimeClass adds, and the template has what Kueue leaves out.
        for resource, used in mapping_at(assignment, "resourceUsage").items():
            if pods and resource in ("cpu", "memory"):
                per_pod[resource] = max(per_pod.get(resource, Decimal(0)), parse_quantity(used) / pods)
        key = hashlib.sha256(f"{text_at(raw, 'metadata', 'uid')}/{name}".encode()).hexdigest()[:16]
        found.append(Demand(name, key, pods, per_pod, frozenset(mapping_at(assignment, "flavors").values())))
    return tuple(found)


def answered(job: Job, checks: Collection[str], answer: Answer, now: float) -> list[Json] | None:
    """Its whole list of checks with the answer in ours, or None if that changes nothing."""
    entries = [_entry(each, answer, now) if each["name"] in checks else each for each in job.checks]
    return None if entries == list(job.checks) else entries


def _entry(old: Mapping[str, object], answer: Answer, now: float) -> Json:
    marks = [(each.name, {names.HOLDER_LABEL: each.key}) for each in answer.placed]
    updates = [
        {"name": name, "labels": mark, "nodeSelector": mark, "tolerations": [_TOLERATION]} for name, mark in marks
    ]
    entry = {
        **old,
        "state": answer.state,
        "message": answer.message,
        "lastTransitionTime": old["lastTransitionTime"] if old["state"] == answer.state else format_time(now),
        "podSetUpdates": updates or None,
        "requeueAfterSeconds": answer.requeue_after,
        # Kueue cannot clear a count that we have written.
        "retryCount": old.get("retryCount") if answer.state in (State.PENDING, State.RETRY) else None,
    }
    return {name: value for name, value in entry.items() if value is not None}
