"""Resource quantities in pod specs."""

import re

from appwrapper.api.trees import Json, mapping_at, mappings_at

_NUMBER = re.compile(r"\s*[-+]?([0-9.]*)")


def is_zero(quantity: object) -> bool:
    """No suffix or exponent changes whether a quantity is zero."""
    number = _NUMBER.match(str(quantity))
    return not number or not number[1].strip("0.")


def requested_resources(pod_spec: Json) -> frozenset[str]:
    """The resources of which some container asks for a non-zero amount."""
    return frozenset(
        name
        for group in ("initContainers", "containers")
        for container in mappings_at(pod_spec, group)
        for bound in ("requests", "limits")
        for name, quantity in mapping_at(container, "resources", bound).items()
        if not is_zero(quantity)
    )
