"""Kueue's Workload, trimmed to what decisions need."""

from dataclasses import dataclass, field, replace
from typing import Self

from appwrapper.api import names
from appwrapper.formats.objects import conditions_of, version_of
from appwrapper.formats.sharing import shared
from appwrapper.formats.text import printable
from appwrapper.formats.trees import Json, dig, mapping_at, mappings_at, number_at, text_at

V1BETA1 = f"{names.KUEUE_GROUP}/v1beta1"
V1BETA1_PRIORITY_SOURCES = {
    "WorkloadPriorityClass": f"{names.KUEUE_GROUP}/workloadpriorityclass",
    "PriorityClass": "scheduling.k8s.io/priorityclass",
}
LONGEST_TIME_LIMIT = 2**31 - 1
# Beside sidecars, the demand in a pod spec that Kueue's built-in integration leaves out.
UNSEEN_FIELDS = ("runtimeClassName", "resources", "resourceClaims")


def states_unseen_demand(pod_spec: Json) -> bool:
    has_sidecar = any(each.get("restartPolicy") == "Always" for each in mappings_at(pod_spec, "initContainers"))
    return has_sidecar or any(map(pod_spec.get, UNSEEN_FIELDS))


def time_limit_in(label: str) -> int | None:
    """None for a value that Kueue would ignore."""
    seconds = int(label) if label.isascii() and label.isdecimal() and len(label) < 64 else 0
    return seconds if 0 < seconds <= LONGEST_TIME_LIMIT else None


@dataclass(frozen=True, slots=True, kw_only=True)
class Workload:
    name: str
    namespace: str = ""
    uid: str
    version: int = field(default=0, compare=False)
    job_uid: str
    finalizers: tuple[str, ...] = ()
    deleting: bool = False

    queue: str = ""
    priority_class: str = ""  # Its WorkloadPriorityClass.
    time_limit: int | None = None
    deactivated: bool = False

    reserved: bool = False
    admitted: bool = False  # And neither evicted, deactivated, finished nor being deleted.
    evicted: bool = False
    finished: bool = False
    eviction: str = ""  # Kueue's words.
    readiness: str = ""  # The reason of its condition PodsReady.
    missing_nodes: str = ""  # Our admission check's words, while it replaces a node or gives up.

    # By pod set.
    asked: tuple[int, ...] = ()
    returned: tuple[int, ...] = ()
    counts: tuple[int, ...] = ()  # Pods charged.
    may_understate: bool = False  # Its pod sets could be from Kueue's built-in integration.
    undercharged: bool = False  # For fewer pods than it asks for.

    raw: Json = field(default_factory=dict, compare=False)  # Only from a live read.

    @property
    def is_held(self) -> bool:
        return names.WORKLOAD_FINALIZER in self.finalizers

    @classmethod
    def parse_whole(cls, raw: Json) -> Self:
        return replace(cls.parse(raw), raw=raw)

    @classmethod
    def parse(cls, raw: Json) -> Self:
        metadata, spec, conditions = mapping_at(raw, "metadata"), mapping_at(raw, "spec"), conditions_of(raw)
        holding = {type_: each for type_, each in conditions.items() if each.get("status") == "True"}
        deleting, deactivated = bool(metadata.get("deletionTimestamp")), spec.get("active") is False
        asked = {text_at(each, "name"): number_at(each, "count") for each in mappings_at(spec, "podSets")}
        assigned = _counts(mappings_at(raw, "status", "admission", "podSetAssignments"))
        returned = _counts(mappings_at(raw, "status", "reclaimablePods"))
        charged = {name: min(assigned.get(name, count), count - returned.get(name, 0)) for name, count in asked.items()}
        eviction = text_at(holding, "Evicted", "message") or text_at(holding, "Evicted", "reason")
        return cls(
            name=text_at(metadata, "name"),
            namespace=shared(text_at(metadata, "namespace")),
            uid=text_at(metadata, "uid"),
            version=version_of(raw),
            job_uid=text_at(metadata, "labels", names.JOB_UID_LABEL),
            finalizers=shared(tuple(metadata.get("finalizers") or ())),
            deleting=deleting,
            queue=shared(text_at(spec, "queueName")),
            priority_class=shared(_priority_class(spec)),
            time_limit=spec.get("maximumExecutionTimeSeconds"),
            deactivated=deactivated,
            reserved="QuotaReserved" in holding,
            admitted="Admitted" in holding
            and not ({"Evicted", "Finished"} & holding.keys() or deactivated or deleting),
            evicted="Evicted" in holding,
            finished="Finished" in holding,
            eviction=printable(eviction, 300),
            readiness=shared(text_at(conditions, "PodsReady", "reason")),
            missing_nodes=_missing_nodes(raw) if "Admitted" in holding else "",
            asked=shared(tuple(asked.values())),
            returned=shared(tuple(returned.get(name, 0) for name in asked)),
            counts=shared(tuple(charged.values())),
            may_understate=_may_understate(metadata, spec),
            undercharged=charged != asked,
        )


def _may_understate(metadata: Json, spec: Json) -> bool:
    """An untouched one of ours is as good as it can be, even if an old CRD has pruned it."""
    if metadata.get("generation") == 1 and text_at(metadata, "annotations", names.MAKER_ANNOTATION):
        return False
    return not any(states_unseen_demand(mapping_at(each, "template", "spec")) for each in mappings_at(spec, "podSets"))


def _missing_nodes(raw: Json) -> str:
    for check in mappings_at(raw, "status", "admissionChecks"):
        is_ours = any(
            names.HOLDER_LABEL in mapping_at(it, "nodeSelector") for it in mappings_at(check, "podSetUpdates")
        )
        if is_ours and check.get("state") != "Ready":
            return printable(text_at(check, "message"))
    return ""


def _counts(entries: list[Json]) -> dict[str, int]:
    return {text_at(each, "name"): number_at(each, "count") for each in entries if "count" in each}


def _priority_class(spec: Json) -> str:
    if dig(spec, "priorityClassRef", "kind") == "WorkloadPriorityClass":
        return text_at(spec, "priorityClassRef", "name")
    from_label = spec.get("priorityClassSource") == V1BETA1_PRIORITY_SOURCES["WorkloadPriorityClass"]
    return text_at(spec, "priorityClassName") if from_label else ""
