"""This module compares a job's demand with its queue's quota."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from appwrapper.formats.quantities import format_quantity, parse_quantity
from appwrapper.formats.trees import Json, mappings_at, text_at
from appwrapper.kinds.charge import Amounts, pod_requests, total
from appwrapper.kueue.rules.demand import pod_templates
from appwrapper.tools.diagnosis.evidence import Evidence


class Quota(NamedTuple):
    """A Quota is what a ClusterQueue has of one resource in one flavor."""

    resource: str
    flavor: str
    nominal: Decimal
    used: Decimal
    borrowable: Decimal | None  # None means that only the cohort limits it.


def demand_of(evidence: Evidence) -> Amounts:
    """Returns what the job asks for in all, with the count of its pods as the resource `pods`."""
    pod_sets = list(evidence.workload.pod_sets) if evidence.workload else []
    if not pod_sets and evidence.wrapper.status.components:
        pod_sets = [(each.replicas, pod["spec"]) for each, pod in pod_templates(evidence.wrapper)]
    return total((count, {**pod_requests(spec), "pods": Decimal(1)}) for count, spec in pod_sets)


def quotas_of(cluster_queue: Json | None) -> Iterator[Quota]:
    """Yields the ClusterQueue's quota for each resource and flavor."""
    used = {
        (flavor["name"], each["name"]): parse_quantity(each.get("total", 0))
        for flavor in mappings_at(cluster_queue, "status", "flavorsReservation")
        for each in mappings_at(flavor, "resources")
    }
    in_cohort = text_at(cluster_queue, "spec", "cohortName") or text_at(cluster_queue, "spec", "cohort")
    for group in mappings_at(cluster_queue, "spec", "resourceGroups"):
        for flavor in mappings_at(group, "flavors"):
            for each in mappings_at(flavor, "resources"):
                limit = each.get("borrowingLimit") if in_cohort else 0
                yield Quota(
                    each["name"],
                    flavor["name"],
                    parse_quantity(each["nominalQuota"]),
                    used.get((flavor["name"], each["name"]), Decimal(0)),
                    None if limit is None else parse_quantity(limit),
                )


def beyond_reach(demand: Amounts, quotas: list[Quota]) -> Iterator[str]:
    """Yields a clause for each resource that the job would lack even in an empty queue."""
    for name, amount in demand.items():
        own = [each for each in quotas if each.resource == name]
        most = sum((each.nominal + (each.borrowable or 0) for each in own), Decimal(0))
        if own and amount > most and all(each.borrowable is not None for each in own):
            yield f"it needs {name} {format_quantity(name, amount)}, and the queue allows {format_quantity(name, most)}"


def comparison(demand: Amounts, quotas: list[Quota]) -> Iterator[str]:
    """Yields lines that set what the job needs of each resource beside what is free in each flavor."""
    for name, amount in sorted(demand.items()):
        needs = f"{name}: needs {format_quantity(name, amount)}"
        own = [each for each in quotas if each.resource == name]
        if not own:
            needs_quota = bool(quotas) and name != "pods"
            yield f"{needs}; the queue has no quota for it" if needs_quota else needs
        for each in own:
            free = format_quantity(name, max(Decimal(0), each.nominal - each.used))
            nominal = format_quantity(name, each.nominal)
            borrowing = "" if each.borrowable == 0 else "; it may also borrow"
            yield f"{needs}; {free} of {nominal} free in flavor {each.flavor}{borrowing}"
