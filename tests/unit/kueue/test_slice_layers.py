"""The annotation that nests a pod set's slices in several layers of the topology."""

import json

import pytest

from appwrapper.kueue.rules.topology import topology_problems, topology_request
from appwrapper.kueue.workload import V1BETA1

V1BETA2 = "kueue.x-k8s.io/v1beta2"
PREFIX = "kueue.x-k8s.io/podset-"
LAYERS = f"{PREFIX}slice-required-topology-constraints"


def layers(**sizes):
    return [{"topology": level, "size": size} for level, size in sizes.items()]


def test_the_layers_reach_the_request_and_win_over_a_single_slice():
    given = {LAYERS: json.dumps([{"topology": "rack", "size": 8, "note": "x"}, *layers(host=2)])}
    expected = {"podsetSliceRequiredTopologyConstraints": layers(rack=8, host=2)}
    assert (topology_request(given, {}, V1BETA2), list(topology_problems(given, "t"))) == (expected, [])
    given |= {f"{PREFIX}slice-required-topology": "host", f"{PREFIX}slice-size": "4"}
    assert topology_request(given, {}, V1BETA2) == expected


@pytest.mark.parametrize(
    "text",
    [
        "",
        "rack",
        "[]",
        "[1]",
        pytest.param("[" * 100_000, id="deep"),
        '{"topology": "rack", "size": 1}',
        '[{"size": 1}]',
        '[{"topology": "not a label", "size": 1}]',
        *(json.dumps(layers(rack=size)) for size in (0, -1, "2", 2.5, True, None, 2**31)),
        json.dumps(layers(a=8, b=4, c=2, d=1)),
    ],
)
def test_unreadable_layers_are_refused_and_make_no_workload(text):
    [problem] = topology_problems({LAYERS: text}, "t")
    assert (problem.field, "write a JSON list" in problem.message) == (f"t[{LAYERS}]", True)
    with pytest.raises(ValueError, match=f"{LAYERS} is .* write a JSON list"):
        topology_request({LAYERS: text}, {}, V1BETA2)


@pytest.mark.parametrize(
    ("given", "others", "words"),
    [
        (layers(rack=8, host=3), {}, "divide"),
        (layers(rack=8) * 2, {}, "twice"),
        (layers(rack=8), {"slice-required-topology": "host", "slice-size": "4"}, "beside"),
        (layers(rack=8), {"required-topology": "block", "group-name": "g"}, "beside"),
    ],
)
def test_layers_that_kueue_would_refuse_on_a_job(given, others, words):
    annotations = {LAYERS: json.dumps(given), **{PREFIX + key: value for key, value in others.items()}}
    found = {(each.field, words in each.message) for each in topology_problems(annotations, "t")}
    assert found == {(f"t[{LAYERS}]", True)}


@pytest.mark.parametrize(
    ("annotations", "version", "words"),
    [
        ({LAYERS: json.dumps(layers(rack=8))}, V1BETA1, "needs Kueue's v1beta2"),
        ({f"{PREFIX}slice-required-topology": "host", f"{PREFIX}slice-size": "0"}, V1BETA2, "1 or more"),
    ],
)
def test_slices_that_a_workload_cannot_state(annotations, version, words):
    with pytest.raises(ValueError, match=words):
        topology_request(annotations, {}, version)
