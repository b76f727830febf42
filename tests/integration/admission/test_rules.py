"""Each default and rule, through the API server."""

import json

import pytest
import yaml

from appwrapper.admission.rules.limits import MAX_COMPONENTS, MAX_KIB
from appwrapper.api import names
from tests.integration.harness import RefusedError, eventually
from tests.manifests import SCRIPTED, appwrapper, container, declared, job, pod, ray_cluster, service, typed


def rule(group, resource, verb="create"):
    return {"apiGroups": [group], "resources": [resource], "verbs": [verb]}


SUBMIT = rule(names.GROUP, names.PLURAL)


@pytest.mark.parametrize(
    ("components", "words"),
    [
        ([pod(), appwrapper(pod())], "spec.components[1].template: is a nested AppWrapper"),
        ([{**pod(), "metadata": {"name": "p", "namespace": "kube-system"}}], "[0].template.metadata.namespace: is"),
        ([service()], "spec.components: has no pod set"),
        ([pod(f"p{index}") for index in range(19)], "spec.components: has 19 pod sets"),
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


@pytest.mark.exclusive
def test_only_a_start_by_kueue_or_the_controller_goes_unreviewed(team):
    kueue = "system:serviceaccount:anywhere:kueue-controller-manager"
    controller = f"system:serviceaccount:anywhere:{names.SERVICE_ACCOUNT}"
    other = "system:serviceaccount:anywhere:other-controller-manager"
    for user in (kueue, controller, other):
        team.grant(user, [rule(names.GROUP, names.PLURAL, "patch")])
    team.submit(job(), spec={"suspend": True})
    [component] = team.get("AppWrapper", "aw")["spec"]["components"]
    start = {"suspend": False, "components": [{**component, "podSetInfos": [{"labels": {"a": "b"}}]}]}

    def patch(user, **body):
        return team.call("PATCH", team.path("AppWrapper", "aw"), body, headers={"Impersonate-User": user})

    reviewed = [
        (other, {"spec": start}),
        (kueue, {"spec": start, "metadata": {"labels": {names.USER_LABEL: "eve"}}}),
        (kueue, {"spec": start, "metadata": {"annotations": {"a": "b"}}}),
        (kueue, {"spec": {**start, "managedBy": "example.com/other"}}),
        (kueue, {"spec": {"components": [{"template": job(backoffLimit=9)}]}}),
        (kueue, {"spec": {"components": [declared(job(), "template.spec.template")]}}),
        (kueue, {"spec": {"components": [{**component, "annotations": {"a": "b"}}]}}),
        (kueue, {"spec": {"components": [component, component]}}),
    ]
    with team.sandbox.stopped("controller"):
        for user, body in reviewed:
            with pytest.raises(RefusedError, match=r'failed calling webhook "vappwrapper\.kb\.io"'):
                patch(user, **body)
        assert patch(controller, spec={"suspend": False})["spec"]["suspend"] is False
        assert patch(kueue, spec=start)["spec"] == start


def test_the_spec_has_no_field_that_could_change_unreviewed(team):
    """A new field must also be compared in the validating webhook's `more-than-starting-or-stopping`."""
    definition = team.call(
        "GET", f"/apis/apiextensions.k8s.io/v1/customresourcedefinitions/{names.PLURAL}.{names.GROUP}"
    )
    spec = definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]["properties"]
    assert set(spec) == {"suspend", "managedBy", "components"}
    assert set(spec["components"]["items"]["properties"]) == {"podSetInfos", "template", "podSets", "annotations"}


@pytest.mark.long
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


SPEC = "spec.components[0].template.spec"


@pytest.mark.parametrize(
    ("template", "words"),
    [
        (
            pod(containers=[container(comand=[])]),
            f'{SPEC}.containers[0].comand: is not a field of Container; did you mean "command"?',
        ),
        (
            job(pod_spec={"nodeselector": {}}),
            f'{SPEC}.template.spec.nodeselector: is not a field of PodSpec; did you mean "nodeSelector"?',
        ),
        (pod(containers=[container(env=[{"name": "N", "value": 1}])]), "env[0].value: must be a string, in quotes"),
        (pod(containers=[container(ports=[{"containerPort": "80"}])]), "containerPort: must be a whole number"),
        (pod(containers=[container(resources={"limits": {"memory": "4GB"}})]), '[memory]: "4GB" is not a quantity'),
        (pod(containers=[{"image": "busybox"}]), f"{SPEC}.containers[0].name: is required"),
        (pod(restartPolicy="never"), 'restartPolicy: "never" is not a choice; did you mean "Never"?'),
        (pod(volumes={"name": "v"}), f"{SPEC}.volumes: must be a list"),
        (pod(hostNetwork="true"), f"{SPEC}.hostNetwork: must be true or false"),
        (job(parallelism=0), f"{SPEC}.parallelism: is 0"),
    ],
    ids=lambda value: value[-25:] if isinstance(value, str) else "",
)
def test_a_pod_spec_is_checked_against_the_clusters_schema(team, template, words):
    with pytest.raises(RefusedError) as refusal:
        team.submit(template, pod("sound"))
    assert words in str(refusal.value)


def test_what_the_api_server_takes_in_a_pod_spec_is_accepted(team):
    probes = {
        "livenessProbe": {"httpGet": {"port": "web", "httpHeaders": [{"name": "a"}]}},
        "readinessProbe": {"tcpSocket": {"port": 80}},
    }
    main = container(env=None, resources={"limits": {"cpu": 0.5, "memory": 1e9}, "requests": None}, **probes)
    claim = {"metadata": {"labels": {"a": "b"}}, "spec": {"resources": {"requests": {"storage": "1Gi"}}}}
    volumes = [{"name": "a", "emptyDir": {}}, {"name": "b", "ephemeral": {"volumeClaimTemplate": claim}}]
    team.submit(pod(containers=[main], volumes=volumes, activeDeadlineSeconds=2**31), spec={"suspend": True})
    assert team.warnings == ""


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"warmupGracePeriodDuration": "30 minutes!"}, '"30 minutes!" is not a duration; write it like "90s"'),
        ({"name": "llama-3.1", "queue": "q"}, 'cannot hold a dot; use "llama-3-1"'),
    ],
)
def test_a_malformed_setting_or_name(team, options, words):
    with pytest.raises(RefusedError, match=words):
        team.submit(pod(), **options)


def test_the_longest_name_that_kueue_can_carry_runs(team):
    team.add_queue()
    with pytest.raises(RefusedError, match="shorten it, or its generateName"):
        team.create({**appwrapper(pod()), "metadata": {"generateName": "a" * 57, "labels": {names.QUEUE_LABEL: "q"}}})
    team.submit(pod(), name="a" * 61, queue="q")
    assert team.warnings == ""
    team.ready("a" * 61)


def test_warnings_reach_the_user(team):
    sidecar = pod(initContainers=[container(name="side", restartPolicy="Always")])
    team.submit(sidecar, team.widget(), queue="absent", retryLimt=1)
    for words in ('did you mean "retryLimit"?', 'no LocalQueue "absent"', "is a sidecar", "is not installed"):
        assert words in team.warnings


def test_a_kind_that_the_controller_may_not_manage_is_refused_until_the_rule_is_added(team):
    team.add_kind(verbs=())
    with pytest.raises(RefusedError, match="the controller may not") as refusal:
        team.submit(pod(), team.widget())
    text = str(refusal.value)
    needed = yaml.safe_load(text[text.index("{") : text.index("}") + 1])
    team.grant(f"system:serviceaccount:{names.NAMESPACE}:{names.SERVICE_ACCOUNT}", [needed], scope="Cluster")
    team.submit(pod(), team.widget())
    team.ready()


@pytest.mark.exclusive
def test_what_is_already_stored_can_be_updated_and_deleted(team):
    with team.sandbox.without_webhooks():
        team.submit(pod(containers=[container(comand=[])]), name="llama-3.1", queue="q", retryLimit="many")
        team.submit(pod(), name="long" * 20)
        team.submit(declared(job(), "template.nowhere"), name="pathless")
        bottomless = json.dumps(appwrapper(pod(extra="HERE"), name="deep")).replace('"HERE"', "[" * 3000 + "]" * 3000)
        access = team.sandbox.access
        headers = {"Content-Type": "application/json"}
        assert access.session.post(access.server + team.path("AppWrapper"), data=bottomless, headers=headers).ok
    assert "podSets[0].path" in team.finished("Failed", "pathless").conditions["Unhealthy"].message
    team.kubectl("wait", "--for=condition=Unhealthy", "aw/deep", "--timeout=60s")
    with team.sandbox.stopped("controller"):  # It is in the first list, too.
        pass
    team.until("Suspended", "llama-3.1")
    team.finished("Failed", "long" * 20)
    team.kubectl("label", "appwrappers", "--all", "still=editable")
    team.kubectl("delete", "appwrappers", "--all", "--timeout=60s")
    assert team.list("AppWrapper") == []


@pytest.mark.long
@pytest.mark.parametrize(
    ("spec", "flags"),
    [({}, []), ({"suspend": True}, []), ({"suspend": False}, []), ({}, ["--server-side", "--force-conflicts"])],
    ids=["plain", "suspend true", "suspend false", "server-side"],
)
def test_applying_the_same_file_again_is_harmless_at_any_phase(team, spec, flags):
    team.add_queue(gpus=1)
    team.submit(pod("first", gpus=1), name="first", queue="q")
    team.ready("first")
    template = job(pod_spec={"gpus": 1, **SCRIPTED})
    labels = {names.USER_LABEL: "exported-by-someone"} if not flags else {}
    file = json.dumps(appwrapper(template, queue="q", spec=spec, labels=labels, retryPausePeriodDuration="1h"))
    team.kubectl("apply", *flags, "-f", "-", stdin=file)

    def apply_again(phase, **conditions):
        team.until(phase, **conditions)
        before = team.get("AppWrapper", "aw")
        team.kubectl("apply", *flags, "-f", "-", stdin=file)
        after = team.get("AppWrapper", "aw")
        assert (after["spec"], after["metadata"]["labels"]) == (before["spec"], before["metadata"]["labels"])

    apply_again("Suspended")
    team.delete("AppWrapper", "first")
    apply_again("Running")
    team.play(team.pods(1)[0], "Failed")
    apply_again("Resetting", ResourcesDeployed=False)
    team.patch(
        "AppWrapper", "aw", metadata={"annotations": {f"{names.ANNOTATION_PREFIX}retryPausePeriodDuration": "0s"}}
    )
    [second] = team.pods(1)
    assert second["metadata"]["labels"]["kueue.x-k8s.io/podset"] == "aw-0"
    team.play(second, "Succeeded")
    apply_again("Succeeded")
    assert "Suspending" not in team.phases()
