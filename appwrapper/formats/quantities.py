"""Resource quantities in pod specs."""

import math
import re
from contextlib import suppress
from decimal import Decimal

from appwrapper.formats.text import quoted
from appwrapper.formats.trees import Json, mapping_at, mappings_at

_SUFFIXES = {
    **{suffix: Decimal(1000) ** power for power, suffix in enumerate(["n", "u", "m", "", *"kMGTPE"], -3)},
    **{f"{prefix}i": Decimal(1024) ** power for power, prefix in enumerate("KMGTPE", 1)},
}
_QUANTITY = re.compile(r"([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+))(?:[eE]([-+]?[0-9]{1,3})|([A-Za-z]{0,2}))")


def parse_quantity(value: object) -> Decimal:
    text = str(value).strip() if isinstance(value, str | int | float) else ""
    match = _QUANTITY.fullmatch(text) if len(text) < 100 else None
    if not match or (match[3] or "") not in _SUFFIXES:
        raise ValueError(f'{quoted(value)} is not a quantity; write it like 2, "500m" or "4Gi"')
    return Decimal(match[1]).scaleb(int(match[2] or 0)) * _SUFFIXES[match[3] or ""]


def is_bytes(resource: str) -> bool:
    return resource in ("memory", "ephemeral-storage") or resource.startswith("hugepages-")


def format_quantity(resource: str, amount: Decimal) -> str:
    """Exact, to the thousandth."""
    if amount != amount.to_integral_value():
        return f"{math.ceil(amount * 1000)}m"
    suffixes = ("Ei", "Pi", "Ti", "Gi", "Mi", "Ki", *"EPTGMk") if amount and is_bytes(resource) else ()
    exact = (f"{int(amount) // unit}{each}" for each in suffixes if int(amount) % (unit := int(_SUFFIXES[each])) == 0)
    return min(exact, key=len, default=str(int(amount)))


def amounts(container: Json, bound: str) -> dict[str, Decimal]:
    """Its `requests` or `limits`, without any that cannot be read."""
    found = {}
    for name, quantity in mapping_at(container, "resources", bound).items():
        with suppress(ValueError):
            found[name] = parse_quantity(quantity)
    return found


def requested_resources(pod_spec: Json) -> frozenset[str]:
    """The resources of which some container asks for a non-zero amount."""
    return frozenset(
        name
        for group in ("initContainers", "containers")
        for container in mappings_at(pod_spec, group)
        for bound in ("requests", "limits")
        for name, amount in amounts(container, bound).items()
        if amount
    )
