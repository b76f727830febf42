"""Each default and rule, through the API server."""

import pytest

from appwrapper.admission.limits import MAX_COMPONENTS, MAX_KIB
from appwrapper.api import names
from tests.integration.harness import RefusedError, eventually
from tests.manifests import appwrapper, container, declared, job, pod, ray_cluster, service, typed


def rule(group, resource, verb="create"):
    return {"apiGroups": [group], "resources": [resource], "verbs": [verb]}


SUBMIT = rule(names.GROUP, names.PLURAL)


@pytest.mark.parametrize(
    ("components", "words"),
    [
        ([pod(), appwrapper(pod())], "spec.components[1].template: is a nested AppWrapper"),
        ([{**pod(), "metadata": {"name": "p", "namespace": "kube-system"}}], "[0].template.metadata.namespace: is"),
        ([service()], "spec.components: has no pod set"),
        ([pod(f"p{index}") for index in range(9)], "spec.components: has 9 pod sets"),
        ([declared(job(), "template.spec")], "podSets[0].path: template.spec is not a pod template"),
        ([declared(pod(), "template", "template")], "podSets[1].path: repeats podSets[0]"),
        ([declared(job(pods=2), "template.spec.template")], "podSets[0].replicas: is 1, but this Job runs 2 pods"),
        ([pod(), typed("v1", "Namespace", "n")], "[1].template.kind: Namespace is cluster-scoped"),
        ([pod(command="x" * (MAX_KIB + 1) * 1024)], f"the limit is {MAX_KIB} KiB"),
    ],
    ids=lambda value: value[-30:] if isinstance(value, str) else "",
)
def test_refused(team, components, words):
    with pytest.raises(RefusedError) as refusal:
        team.submit(*components)
    assert words in str(refusal.value)


def test_a_refusal_lists_every_problem(team):
    with pytest.raises(RefusedError, match="has 3 problems") as refusal:
        team.submit(declared(job(), "template.x"), appwrapper(pod()), job("other", parallelism="two"))
    fields = [line.split(":")[0] for line in str(refusal.value).splitlines()[1:]]
    assert fields == [
        "* spec.components[0].podSets[0].path",
        "* spec.components[1].template",
        "* spec.components[2].template.spec.parallelism",
    ]


def test_an_undercount_that_kueue_shares_is_a_warning(team):
    paths = ["template.spec.headGroupSpec.template", "template.spec.workerGroupSpecs[0].template"]
    team.submit(declared(ray_cluster(numOfHosts=2), *paths), spec={"suspend": True})
    assert "2 will be charged" in team.warnings


def test_the_creator_is_recorded(team):
    team.grant("ann@example.com", [SUBMIT, rule("", "pods")])
    caller = {"Impersonate-User": "ann@example.com", "Impersonate-Uid": "id:7"}
    created = team.create(appwrapper(pod(), labels={names.USER_LABEL: "someone-else"}), headers=caller)
    assert created["metadata"]["labels"] == {names.USER_LABEL: "ann_example.com", names.USER_ID_LABEL: "id_7"}


def test_a_caller_needs_the_right_to_create_each_component(team):
    caller = {"Impersonate-User": "bob", "Impersonate-Group": "trainers"}
    team.grant("bob", [SUBMIT, rule("", "pods")])
    raw = appwrapper(pod(), job(), typed("example.com/v1", "Later", "later"), spec={"suspend": True})
    with pytest.raises(RefusedError, match="has 2 problems") as refusal:
        team.create(raw, headers=caller)
    assert 'spec.components[1].template: user "bob" may not create jobs.batch' in str(refusal.value)
    assert 'spec.components[2].template: user "bob" may not create *.example.com' in str(refusal.value)
    team.grant("trainers", [rule("batch", "jobs"), rule("example.com", "*")], kind="Group")
    assert team.create(raw, headers=caller)["metadata"]["labels"][names.USER_LABEL] == "bob"


@pytest.mark.parametrize(
    ("patch", "field"),
    [
        (
            {"spec": {"components": [{"template": job(backoffLimit=9)}]}},
            "spec.components[0].template.spec.backoffLimit",
        ),
        ({"spec": {"components": [declared(job(), "template.spec.template")]}}, "spec.components[0].podSets"),
        ({"spec": {"components": [{"template": job()}, {"template": pod()}]}}, "spec.components"),
        ({"spec": {"managedBy": "example.com/other"}}, "spec.managedBy"),
        ({"metadata": {"labels": {names.USER_LABEL: "eve"}}}, f"metadata.labels[{names.USER_LABEL}]"),
        ({"metadata": {"labels": {names.USER_ID_LABEL: "0"}}}, f"metadata.labels[{names.USER_ID_LABEL}]"),
    ],
)
def test_immutable(team, patch, field):
    team.submit(job(), spec={"suspend": True})
    with pytest.raises(RefusedError, match="immutable") as refusal:
        team.patch("AppWrapper", "aw", **patch)
    assert f"* {field}: " in str(refusal.value)


def test_the_largest_appwrapper_is_admitted_runs_and_is_deleted(team):
    team.add_queue()
    maps = [typed("v1", "ConfigMap", f"{'m' * 240}-{i}", data={"d": "x" * 14_100}) for i in range(MAX_COMPONENTS - 1)]
    with pytest.raises(RefusedError, match="the limit is"):
        team.submit(pod(containers=[container(args=["x" * 10_000])]), *maps, queue="q")
    team.submit(pod(), *maps, queue="q")
    team.ready()
    team.patch("AppWrapper", "aw", metadata={"labels": {"still": "editable"}})
    team.delete("AppWrapper", "aw")
    eventually(lambda: not team.get("AppWrapper", "aw"))
    assert team.list("ConfigMap", labelSelector=names.NAME_LABEL) == []
