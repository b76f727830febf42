import pytest

from appwrapper.api import names
from tests.commands import lines, printed, run_on
from tests.manifests import container, deployment, job, service, typed

RBAC = "rbac.authorization.k8s.io/v1"


def renamed(*objects):
    result = run_on(objects, "wrap", "-n", "team", "--name", "two", "--rename")
    mentions = [each for each in lines(result, "warning") if " mentions " in each]
    return [each["template"] for each in printed(result)[0]["spec"]["components"]], mentions


def using(name):
    """Each kind of reference that a pod has."""
    sources = [{"configMap": {"name": name}}, {"secret": {"name": name}}]
    env = [
        {"name": "A", "valueFrom": {each: {"name": name, "key": "k"}}} for each in ("configMapKeyRef", "secretKeyRef")
    ]
    raw = job(
        "train",
        pod_spec={
            "containers": [
                container(env=env, envFrom=[{"configMapRef": {"name": name}}, {"secretRef": {"name": name}}])
            ],
            "volumes": [
                {"name": "a", "configMap": {"name": name}},
                {"name": "b", "secret": {"secretName": name}},
                {"name": "c", "persistentVolumeClaim": {"claimName": name}},
                {"name": "d", "projected": {"sources": sources}},
            ],
            "imagePullSecrets": [{"name": name}],
            "serviceAccountName": name,
            "subdomain": name,
        },
    )
    raw["spec"]["template"]["metadata"] = {"labels": {"scheduling.x-k8s.io/pod-group": name}}
    return raw


def test_references_follow_the_objects():
    kinds = ["ConfigMap", "Secret", "PersistentVolumeClaim", "ServiceAccount", "Service"]
    others = [*(typed("v1", kind, "x") for kind in kinds), typed("scheduling.x-k8s.io/v1alpha1", "PodGroup", "x")]
    (first, *rest), mentions = renamed(using("x"), *others)
    assert first == {**using("two-x"), "metadata": {"name": "two-train"}}
    assert ({each["metadata"]["name"] for each in rest}, mentions) == ({"two-x"}, [])


def test_a_reference_to_an_object_that_is_not_wrapped_stays():
    [result], mentions = renamed(using("train"))
    assert (result["spec"], mentions) == (using("train")["spec"], [])


def test_a_stateful_set_and_a_role_binding():
    def objects(name):
        stateful = deployment("db", kind="StatefulSet")
        stateful["spec"]["serviceName"] = name
        ours = {"kind": "ServiceAccount", "name": name, "namespace": "team"}
        foreign = {"kind": "ServiceAccount", "name": "x", "namespace": "other"}
        return stateful, typed(
            RBAC, "RoleBinding", "b", subjects=[ours, foreign], roleRef={"kind": "Role", "name": name}
        )

    targets = typed("v1", "Service", "x"), typed("v1", "ServiceAccount", "x"), typed(RBAC, "Role", "x")
    results, _ = renamed(*objects("x"), *targets)
    assert [{**each, "metadata": {}} for each in results[:2]] == [{**each, "metadata": {}} for each in objects("two-x")]


@pytest.mark.parametrize(
    ("selector", "result"),
    [
        ({"app": "web"}, {"app": "web", names.NAME_LABEL: "two"}),
        ({"job-name": "train"}, {"job-name": "two-train"}),
        ({"batch.kubernetes.io/job-name": "train"}, {"batch.kubernetes.io/job-name": "two-train"}),
        ({"app": "elsewhere"}, {"app": "elsewhere"}),
        ({}, {}),
    ],
)
def test_a_service_selects_only_this_runs_pods(selector, result):
    (first, *_), _ = renamed(typed("v1", "Service", "s", spec={"selector": selector}), job("train"), deployment("web"))
    assert first["spec"]["selector"] == result


def test_a_selectors_expression_follows():
    def avoiding(*jobs):
        selector = {"matchExpressions": [{"key": "job-name", "operator": "In", "values": list(jobs)}]}
        terms = [{"labelSelector": selector, "topologyKey": "zone"}]
        return job(
            "train",
            pod_spec={"affinity": {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": terms}}},
        )

    [result], _ = renamed(avoiding("train", "other"))
    assert result["spec"] == avoiding("two-train", "other")["spec"]


def test_an_old_name_in_other_text_is_a_warning():
    env = [{"name": "PEER", "value": "train-0.peers"}, {"name": "MODE", "value": "pre-train training"}]
    training = job("train", pod_spec={"containers": [container(name="train", env=env)]})
    settings = typed("v1", "ConfigMap", "settings", data={"serviceName": "peers"})
    results, mentions = renamed(training, service("peers"), settings)
    assert [each.split(": ", 1)[1] for each in mentions] == [
        'Job/train: spec.template.spec.containers[0].env[0].value mentions "train"; '
        'if it means that object, write "two-train"',
        'ConfigMap/settings: data.serviceName mentions "peers"; if it means that object, write "two-peers"',
    ]
    assert results[2]["data"] == settings["data"]


@pytest.mark.parametrize(
    ("metadata", "flags", "is_warned"),
    [
        ({"name": "train"}, "--name two", True),
        ({"name": "train"}, "--name train", False),
        ({"name": "train"}, "--name two --rename", False),
        ({"generateName": "train-"}, "--name two", False),
        ({"generateName": "train-"}, "--name two --rename", False),
    ],
)
def test_a_name_alone_is_a_warning(metadata, flags, is_warned):
    result = run_on([{**job(), "metadata": metadata}], "wrap", *flags.split())
    assert (result.exit_code, ["add --rename" in each for each in lines(result, "warning")]) == (0, [True] * is_warned)
