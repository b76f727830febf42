"""Kubernetes' dialect and our wording, on the shipped definitions of a pod spec."""

import json
from itertools import islice

import pytest

from appwrapper.admission.rules.schema import POD_SPEC, definitions_under, schemas_for
from appwrapper.formats.trees import MAX_NESTING
from appwrapper.tools.offline.schemas import DEFINITIONS

POD = schemas_for(json.loads(DEFINITIONS.read_text()))[POD_SPEC]
WHOLE = "must be a whole number of at most 32 bits, without quotes, not"


def problems(**fields):
    found = POD.violations({"containers": [{"name": "a", **fields}]}, "spec")
    return [str(each).removeprefix("spec.containers[0].") for each in found]


@pytest.mark.parametrize(
    "fields",
    [
        {"env": None, "args": [None], "resources": {"limits": {"cpu": None}}},
        {"imagePullPolicy": ""},
        {"resources": {"limits": {"cpu": 0.5, "memory": "4Gi"}}},
        {"livenessProbe": {"httpGet": {"port": "web", "httpHeaders": [{"name": "a"}]}}},
        {"livenessProbe": {"tcpSocket": {"port": 80}}},
        {"securityContext": {"runAsUser": 2**40}},
    ],
)
def test_what_the_api_server_takes_is_accepted(fields):
    assert problems(**fields) == []


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"name": None}, "name: is required; add it"),
        ({"comand": None}, 'comand: is not a field of Container; did you mean "command"?'),
        ({"xyz": 1}, "xyz: is not a field of Container; remove it, or check its indentation"),
        ({"args": "a"}, 'args: must be a list, not "a"'),
        ({"imagePullPolicy": 1}, "imagePullPolicy: must be a string, in quotes, not 1"),
        ({"imagePullPolicy": "x"}, 'imagePullPolicy: "x" is not a choice; write one of Always, IfNotPresent, Never'),
        ({"ports": [{"containerPort": 2**31}]}, f"ports[0].containerPort: {WHOLE} 2147483648"),
        ({"ports": [{"containerPort": 80.0}]}, f"ports[0].containerPort: {WHOLE} 80.0"),
        ({"livenessProbe": {"tcpSocket": {"port": True}}}, f"livenessProbe.tcpSocket.port: {WHOLE} true"),
        (
            {"resources": {"limits": {"a.io/b": "$4"}}},
            'resources.limits[a.io/b]: "$4" is not a quantity; write it like 2, "500m" or "4Gi"',
        ),
    ],
)
def test_a_mistake_is_reported_once_with_its_fix(fields, problem):
    assert problems(**fields) == [problem]


def test_a_deep_value_is_only_named():
    deep = json.loads("[" * MAX_NESTING + "]" * MAX_NESTING)
    assert problems(image=deep) == ["image: must be a string, in quotes, not a list"]


def test_a_long_list_is_read_no_further_than_the_problems_that_are_asked_for():
    class Numbers(list):
        def __iter__(self):
            yield from range(3)
            pytest.fail("read too far")

    found = POD.violations({"containers": [{"args": Numbers()}]})
    assert [each.field for each in islice(found, 3)] == [f"containers[0].args[{index}]" for index in range(3)]


def test_references_may_have_prose_and_form_a_cycle():
    child = {"description": "The next one.", "allOf": [{"$ref": "#/components/schemas/a.Node"}]}
    document = {"components": {"schemas": {"a.Node": {"type": "object", "properties": {"next": child}}, "a.Other": {}}}}
    schemas = definitions_under("a.Node", document)
    [problem] = schemas["a.Node"].violations({"next": {"next": {"nxt": 1}}})
    assert list(schemas) == ["a.Node"]
    assert str(problem) == 'next.next.nxt: is not a field of Node; did you mean "next"?'
