"""This module adds up the resources that pods ask for, as the scheduler and Kueue do."""

from collections.abc import Iterable, Mapping
from decimal import Decimal

from appwrapper.formats.quantities import amounts, format_quantity
from appwrapper.formats.trees import Json, mapping_at, mappings_at

Amounts = dict[str, Decimal]


def total(parts: Iterable[tuple[int, Mapping[str, Decimal]]]) -> Amounts:
    """Returns the sum of the parts, each multiplied by the count that comes with it."""
    result: Amounts = {}
    for count, part in parts:
        for name, amount in part.items():
            result[name] = result.get(name, 0) + count * amount
    return result


def pod_requests(spec: Json) -> Amounts:
    """Returns what one pod requests, without the amounts that are 0. A limit stands in for a missing request."""
    effective = amounts(spec, "limits") | _containers_peak(spec) | amounts(spec, "requests")  # The last one wins.
    overhead = amounts({"resources": {"requests": mapping_at(spec, "overhead")}}, "requests")
    return {name: amount for name, amount in sorted(_sum(effective, overhead).items()) if amount}


def _containers_peak(spec: Json) -> Amounts:
    """Returns the most of each resource that a pod's containers request at any one time.

    Each init container runs beside the sidecars that came before it, and the main containers run beside all sidecars.
    """
    sidecars: Amounts = {}
    stages = []
    for container in mappings_at(spec, "initContainers"):
        stage = _sum(sidecars, _requests(container))
        stages.append(stage)
        if container.get("restartPolicy") == "Always":
            sidecars = stage
    stages.append(_sum(sidecars, *map(_requests, mappings_at(spec, "containers"))))
    resources = {name for stage in stages for name in stage}
    return {name: max(stage.get(name, Decimal(0)) for stage in stages) for name in resources}


def _sum(*parts: Amounts) -> Amounts:
    return total((1, part) for part in parts)


def charged_requests(spec: Json, *, own_workloads: bool) -> Amounts:
    """Returns what Kueue charges for a pod. Its built-in integration sees neither sidecars nor pod-level resources."""
    if own_workloads:
        return pod_requests(spec)
    plain = [{**each, "restartPolicy": None} for each in mappings_at(spec, "initContainers")]
    return pod_requests({**spec, "initContainers": plain, "resources": None})


def formatted(resources: Mapping[str, Decimal]) -> dict[str, str]:
    """Returns the amounts as quantities, sorted by resource."""
    return {name: format_quantity(name, amount) for name, amount in sorted(resources.items())}


def listed(resources: Mapping[str, Decimal]) -> str:
    """Returns the amounts as a phrase for a message, such as "cpu 2, memory 4Gi"."""
    return ", ".join(f"{name} {amount}" for name, amount in formatted(resources).items()) or "no resources"


def _requests(container: Json) -> Amounts:
    return amounts(container, "limits") | amounts(container, "requests")
