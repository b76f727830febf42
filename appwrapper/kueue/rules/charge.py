"""The resources that pods ask for, as the scheduler and Kueue add them up."""

from collections.abc import Iterable, Mapping
from decimal import Decimal

from appwrapper.formats.quantities import amounts, format_quantity
from appwrapper.formats.trees import Json, mapping_at, mappings_at

Amounts = dict[str, Decimal]


def total(parts: Iterable[tuple[int, Mapping[str, Decimal]]]) -> Amounts:
    """Of so many times each."""
    result: Amounts = {}
    for count, part in parts:
        for name, amount in part.items():
            result[name] = result.get(name, 0) + count * amount
    return result


def pod_requests(spec: Json) -> Amounts:
    """Without those that are 0. A limit stands in for a missing request."""
    sidecars: Amounts = {}
    stages = []
    for container in mappings_at(spec, "initContainers"):
        stages.append(total([(1, sidecars), (1, _requests(container))]))
        if container.get("restartPolicy") == "Always":
            sidecars = stages[-1]
    stages.append(total([(1, sidecars), *((1, _requests(each)) for each in mappings_at(spec, "containers"))]))
    peak = {name: max(stage.get(name, Decimal(0)) for stage in stages) for stage in stages for name in stage}
    overhead = amounts({"resources": {"requests": mapping_at(spec, "overhead")}}, "requests")
    whole = total([(1, amounts(spec, "limits") | peak | amounts(spec, "requests")), (1, overhead)])
    return {name: amount for name, amount in sorted(whole.items()) if amount}


def charged_requests(spec: Json, *, own_workloads: bool) -> Amounts:
    """Kueue's built-in integration sees neither sidecars nor pod-level resources."""
    if own_workloads:
        return pod_requests(spec)
    plain = [{**each, "restartPolicy": None} for each in mappings_at(spec, "initContainers")]
    return pod_requests({**spec, "initContainers": plain, "resources": None})


def formatted(resources: Mapping[str, Decimal]) -> dict[str, str]:
    return {name: format_quantity(name, amount) for name, amount in sorted(resources.items())}


def listed(resources: Mapping[str, Decimal]) -> str:
    return ", ".join(f"{name} {amount}" for name, amount in formatted(resources).items()) or "no resources"


def _requests(container: Json) -> Amounts:
    return amounts(container, "limits") | amounts(container, "requests")
