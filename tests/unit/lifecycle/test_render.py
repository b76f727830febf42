import pytest

from appwrapper.api import names
from appwrapper.api.status import ComponentStatus
from appwrapper.config.settings import Autopilot, Config
from appwrapper.kinds.podsets import resolve
from appwrapper.lifecycle.render import render
from tests.manifests import GPU, GPU_HEALTH, appwrapper, container, job, pod, ray_cluster
from tests.unit.scenario import UID, stored

OURS = {names.NAME_LABEL: "aw", names.UID_LABEL: UID, names.COMPONENT_LABEL: "0"}
ON_PODS = {**OURS, names.POD_SET_LABEL: "0", names.ATTEMPT_LABEL: "0"}
FORBIDDEN = {"key": GPU_HEALTH, "operator": "NotIn", "values": ["TESTING", "EVICT"]}


def rendered(template, *assignments, **config):
    wrapper = stored(appwrapper({"template": template, "podSetInfos": list(assignments)}))
    return render(wrapper, 0, ComponentStatus(resolve(wrapper.components[0]).pod_sets, "name"), Config(**config))


def test_the_component_and_its_pods_are_labelled_and_owned():
    template = job()
    template["metadata"].update(labels={"mine": "kept", names.UID_LABEL: "forged"}, resourceVersion="5")
    template["spec"]["template"]["metadata"] = None
    body = rendered(template)
    owner = {"apiVersion": names.API_VERSION, "kind": "AppWrapper", "name": "aw", "uid": UID}
    assert body["metadata"] == {
        "name": "name",
        "namespace": "team",
        "labels": {"mine": "kept", **OURS},
        "ownerReferences": [{**owner, "controller": True, "blockOwnerDeletion": True}],
    }
    assert body["spec"]["template"]["metadata"] == {"labels": ON_PODS}


def test_each_pod_set_gets_its_own_assignment():
    spec = rendered(ray_cluster(), {"nodeSelector": {"pool": "cpu"}}, {"nodeSelector": {"pool": "gpu"}})["spec"]
    assert spec["headGroupSpec"]["template"]["spec"]["nodeSelector"] == {"pool": "cpu"}
    assert spec["workerGroupSpecs"][0]["template"]["spec"]["nodeSelector"] == {"pool": "gpu"}


def test_maps_are_merged_and_lists_appended_without_duplicates():
    body = rendered(
        pod(nodeSelector={"a": "1"}, tolerations=[{"key": "t"}], schedulingGates=[{"name": "g"}]),
        {
            "labels": {"l": "1"},
            "annotations": {"n": "1"},
            "nodeSelector": {"a": "1", "b": "2"},
            "tolerations": [{"key": "t", "operator": "Equal"}, {"key": "u"}],
            "schedulingGates": [{"name": "g"}, {"name": "h"}],
        },
    )
    assert (body["metadata"]["labels"], body["metadata"]["annotations"]) == ({"l": "1", **ON_PODS}, {"n": "1"})
    assert body["spec"]["nodeSelector"] == {"a": "1", "b": "2"}
    assert body["spec"]["tolerations"] == [{"key": "t"}, {"key": "u"}]
    assert body["spec"]["schedulingGates"] == [{"name": "g"}, {"name": "h"}]


@pytest.mark.parametrize(
    ("template", "assignment", "message"),
    [
        ({**pod(), "metadata": {"labels": {"k": "a"}}}, {"labels": {"k": "b"}}, 'metadata.labels has k="a"'),
        ({**pod(), "metadata": {"annotations": {"k": "a"}}}, {"annotations": {"k": "b"}}, "metadata.annotations has"),
        (pod(nodeSelector=["k"]), {"nodeSelector": {"k": "b"}}, "nodeSelector must be a mapping"),
        ({**pod(), "metadata": {"ownerReferences": [{"controller": True}]}}, {}, "another controller"),
    ],
)
def test_conflicts(template, assignment, message):
    with pytest.raises(ValueError, match=message):
        rendered(template, assignment)


@pytest.mark.parametrize(("spec", "expected"), [({}, "gang"), ({"schedulerName": "mine"}, "mine")])
def test_the_scheduler_is_set_where_a_pod_names_none(spec, expected):
    assert rendered(pod(**spec), scheduler_name="gang")["spec"]["schedulerName"] == expected


@pytest.mark.parametrize(("given", "expected"), [(None, None), (5, 5), (600, 600), (601, 600), (0, 1)], ids=str)
def test_a_grace_period_fits_into_the_forceful_one(given, expected):
    spec = rendered(pod(terminationGracePeriodSeconds=given))["spec"]
    assert spec.get("terminationGracePeriodSeconds") == expected


def test_autopilot_extends_every_required_term():
    zone, host = {"key": "zone", "operator": "Exists"}, {"key": "metadata.name", "operator": "In", "values": ["n"]}
    terms = {"nodeSelectorTerms": [{"matchExpressions": [zone]}, {"matchFields": [host]}]}
    body = rendered(pod(gpus=1, affinity={"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": terms}}))
    assert body["spec"]["affinity"]["nodeAffinity"] == {
        "requiredDuringSchedulingIgnoredDuringExecution": {
            "nodeSelectorTerms": [
                {"matchExpressions": [zone, FORBIDDEN]},
                {"matchFields": [host], "matchExpressions": [FORBIDDEN]},
            ]
        },
        "preferredDuringSchedulingIgnoredDuringExecution": [
            {"weight": 50, "preference": {"matchExpressions": [{**FORBIDDEN, "values": ["WARN"]}]}}
        ],
    }


@pytest.mark.parametrize(
    ("amount", "inject", "expected"),
    [(1, True, True), ("500m", True, True), (0, True, False), ("0.0k", True, False), (1, False, False)],
)
def test_autopilot_concerns_pods_that_ask_for_the_resource(amount, inject, expected):
    template = pod(containers=[container(resources={"requests": {GPU: amount}})])
    assert ("affinity" in rendered(template, autopilot=Autopilot(inject))["spec"]) is expected
