import pytest

from appwrapper.api.resource import AppWrapper
from appwrapper.capacity.rules import supply
from appwrapper.capacity.rules.facts import NodeInfo
from appwrapper.capacity.rules.node_requests import parse_node_requests, requested_nodes
from appwrapper.capacity.rules.sizing import UnservableError, options_for
from appwrapper.capacity.rules.supply import Supply
from appwrapper.capacity.rules.workloads import WorkloadInfo
from appwrapper.config.settings import Autopilot, Config
from appwrapper.kinds.charge import formatted
from appwrapper.kueue.workload import Workload
from appwrapper.tools.manifests import installation
from tests.manifests import GPU, GPU_HEALTH, appwrapper, container, pod_template
from tests.unit.capacity.supply_world import demand, supply_with

pytestmark = pytest.mark.capacity

SUPPLY = supply_with("small", "a", "b", "big", max_nodes=10)
TYPES = {"small": "m5.xlarge", "a": "Standard_NC24", "b": "Standard_NC24"}


def test_it_is_off_by_default():
    assert not Config().nodes_on_demand
    assert ["machinesets" in str(installation(nodes_on_demand=each)) for each in (False, True)] == [False, True]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", [("", None)]),
        ("m5.4xlarge_g4dn.xlarge:255", [("m5.4xlarge", None), ("g4dn.xlarge", 255)]),
        ("_a", [("", None), ("a", None)]),
        (" a : 2 _ :3", [("a", 2), ("", 3)]),
        ("Standard_NC24:2_Standard_NC24_x", [("Standard_NC24", 2), ("Standard_NC24", None), ("x", None)]),
        ("Standard:2_NC24", [("Standard", 2), ("NC24", None)]),
    ],
)
def test_node_requests(text, expected):
    assert parse_node_requests(text, TYPES.values()) == expected


@pytest.mark.parametrize(
    ("demands", "requested", "expected"),
    [
        ([demand(5, gpu=2)], "", [{"a": 3, "b": 3, "big": 2}]),
        ([demand(2, gpu=5)], "", [{"big": 2}]),
        ([demand(1, memory="16Gi")], "", [{"a": 1, "b": 1, "big": 1}]),  # A node of 16 GiB has only 15 to give.
        ([demand(101, cpu="1m")], "", [{"small": 2, "a": 2, "b": 2, "big": 2}]),
        ([demand(2, gpu=1, **{"ephemeral-storage": "1Ti"})], "big", [{"big": 2}]),
        ([demand(1, "x", cpu=1), demand(3, "y", gpu=1)], "m5.xlarge_Standard_NC24", [{"small": 1}, {"a": 3, "b": 3}]),
        ([demand(1, "x", gpu=1), demand(3, "y", gpu=1)], "a_a_surplus", [{"a": 1}, {"a": 3}]),
        ([demand(1, "x", gpu=1), demand(3, "y", gpu=8)], "b", [{"b": 1}, {"big": 3}]),
        ([demand(8, gpu=1)], "a:2", [{"a": 2}]),
        ([demand(8, gpu=1)], ":1", [{"big": 1}]),
        ([demand(1, "x", flavor="owned"), demand(0, "y"), demand(1, "z")], "ignored_a_b", [{"b": 1}]),
        ([demand(flavor="owned")], "not : valid", []),
    ],
)
def test_options(demands, requested, expected):
    assert [dict(each) for each in options_for(demands, requested, SUPPLY, TYPES).values()] == expected


@pytest.mark.parametrize(
    ("wanted", "requested", "words"),
    [
        (
            demand(gpu=9),
            "",
            "fit no node group: small has gpu 0 of 9; a has gpu 4 of 9; b has gpu 4 of 9; big has gpu 8",
        ),
        (demand(gpu=1), "m5.xlarge", "small has gpu 0 of 1"),
        (demand(9, gpu=1), "a:2", "9 pods on 2 nodes of pod set key can fit no node group: a has gpu 4 of 5"),
        (demand(), "m5.xlrge", 'has only Standard_NC24, big, m5.xlarge; did you mean "m5.xlarge"'),
        (demand(), "a:11", "It needs 11 nodes, and the cap is 10"),
        (demand(21), "", "It needs 11 nodes"),
        (demand(), "a:0", "is not a list of node types"),
        (demand(), "a,b", "is not a list of node types"),
    ],
)
def test_what_no_group_can_serve(wanted, requested, words):
    with pytest.raises(UnservableError, match=words):
        options_for([wanted], requested, SUPPLY, TYPES)


@pytest.mark.parametrize(("annotation", "requested"), [("a:2", "a:2"), (" ", "b"), ("a:many", "b")])
def test_an_annotation_overrides_the_label_unless_it_is_blank_or_spoilt(annotation, requested):
    assert requested_nodes(AppWrapper.parse(appwrapper(labels={"orderedinstance": "b"}, nodes=annotation))) == requested


def test_a_pod_is_as_large_as_its_template_or_kueue_says():
    template = pod_template(initContainers=[container(name="sidecar", gpus=1, restartPolicy="Always")])
    usage = {"cpu": "20m", "memory": "2Gi", "credits": 9}
    assignment = {"name": "p", "count": 2, "flavors": {"cpu": "f"}, "resourceUsage": usage}
    status = {
        "conditions": [{"type": "QuotaReserved", "status": "True"}],
        "admission": {"podSetAssignments": [assignment]},
    }
    raw = {"spec": {"podSets": [{"name": "p", "count": 3, "template": template}]}, "status": status}
    [found] = WorkloadInfo.of(Workload.parse(raw, with_details=True)).demands
    assert (found.pods, formatted(found.per_pod), found.flavors) == (
        2,
        {"cpu": "20m", "memory": "1Gi", GPU: "1"},
        {"f"},
    )


@pytest.mark.parametrize(
    ("spec", "labels", "unschedulable_reason", "offers"),
    [
        ({"taints": [{"key": GPU, "effect": "NoSchedule"}]}, {}, "", True),
        ({"taints": [{"key": "node.kubernetes.io/not-ready", "effect": "NoSchedule"}]}, {}, "tainted", True),
        ({"unschedulable": True}, {}, "cordoned", False),
        ({}, {GPU_HEALTH: "EVICT"}, "", False),
    ],
)
def test_nodes(spec, labels, unschedulable_reason, offers):
    status = {"capacity": {GPU: "4"}, "allocatable": {GPU: "4"}}
    node = NodeInfo.parse({"metadata": {"labels": labels}, "spec": spec, "status": status}, Autopilot())
    assert (node.unschedulable_reason.partition(" ")[0], GPU in node.allocatable, node.ready) == (
        unschedulable_reason,
        offers,
        False,
    )


GROUP = {"name": "a", "flavor": "f", "template": "t", "allocatable": {"cpu": 1, "memory": "1Gi"}}


@pytest.mark.parametrize(
    ("spec", "problems"),
    [
        ({}, []),
        ({"groups": []}, ["spec.groups: is empty"]),
        ({"timeout": "0s", "idleTime": "5"}, ["spec.timeout: must be at least", "spec.idleTime: a bare number"]),
        ({"provider": {"kind": "ClusterAPI"}}, ["spec.provider.namespace: is missing"]),
        ({"provider": {"kind": "ClusterManager"}}, ["spec.groups[0].instanceType: is missing"]),
        ({"groups": [{**GROUP, "template": ""}]}, ["spec.groups[0].template: is missing; name the MachineSet"]),
        ({"groups": [{**GROUP, "template": "a/b"}]}, ['spec.groups[0].template: "a/b" cannot be a name']),
        ({"groups": [{**GROUP, "allocatable": {"cpu": 1}}]}, ["spec.groups[0].allocatable: needs cpu and memory"]),
        ({"groups": [{**GROUP, "allocatable": {"cpu": "4 cores"}}]}, ['spec.groups[0].allocatable: "cpu": "4 cores"']),
    ],
)
def test_problems_of_a_supply(spec, problems):
    found = Supply.parse({"spec": {"provider": {"kind": "MachineSets"}, "groups": [GROUP], **spec}}).problems
    assert [str(each)[: len(start)] for each, start in zip(found, problems, strict=True)] == problems


def test_the_parser_and_the_crd_agree():
    [crd] = [each for each in installation(nodes_on_demand=True) if each["metadata"]["name"].startswith("nodesupp")]
    fields = crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]["properties"]
    provider, group = fields["provider"]["properties"], fields["groups"]["items"]["properties"]
    assert (set(fields), set(provider), set(group)) == (set(supply._FIELDS), set(supply._PROVIDER), set(supply._GROUP))
    assert provider["kind"]["enum"] == supply._PROVIDER["kind"]["enum"]
    for name, field in fields.items():
        for bound in ("minimum", "maximum"):
            assert field.get(bound) == supply._FIELDS[name].get(bound), name

    def defaults(properties):
        return {name: field["default"] for name, field in properties.items() if "default" in field}

    defaulted = {**defaults(fields), "provider": defaults(provider), "groups": [GROUP]}
    assert Supply.parse({"spec": defaulted}) == Supply.parse({"spec": {"groups": [GROUP]}})
