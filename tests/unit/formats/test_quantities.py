import copy

import pytest

from appwrapper.formats.quantities import quote_fractions


def everywhere(amount):
    resources = {"requests": {"cpu": amount}, "limits": {"cpu": amount}}
    env = [{"name": "a", "valueFrom": {"resourceFieldRef": {"divisor": amount}}}]
    return {
        "initContainers": [{"resources": resources}],
        "containers": [{"resources": resources, "env": env}],
        "resources": resources,
        "overhead": {"cpu": amount},
        "volumes": [{"emptyDir": {"sizeLimit": amount}}],
    }


@pytest.mark.parametrize(("given", "sent"), [(0.5, "500m"), (2.25, "2250m"), (1e9, "1000000000"), (2, 2), ("1", "1")])
def test_a_fraction_becomes_text_wherever_a_pod_has_a_quantity(given, sent):
    spec = everywhere(given)
    before = copy.deepcopy(spec)
    assert quote_fractions(spec) == everywhere(sent)
    assert spec == before


@pytest.mark.parametrize(
    "spec",
    [
        {"activeDeadlineSeconds": 1.5},
        {"containers": [{"resources": {"limits": 0.5, "requests": None}}, None]},
        {"overhead": {"cpu": float("inf")}},
    ],
)
def test_what_is_not_a_quantity_stays(spec):
    assert quote_fractions(spec) == spec
