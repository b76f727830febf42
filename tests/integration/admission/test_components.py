"""Each component is checked as it is applied: by the cluster's schema, or by a dry run through its operator."""

import socket

import pytest

from appwrapper.admission.rules.limits import pod_set_limit_in
from appwrapper.api import names
from tests.commands import printed, run_on
from tests.integration.admission.test_rules import SUBMIT, rule
from tests.integration.harness import KUEUE, RefusedError, eventually
from tests.manifests import (
    appwrapper,
    container,
    job,
    jobset,
    pod,
    ray_cluster,
    replicated,
    service,
    training_job,
    typed,
)
from tests.unit.tools.test_validate import misspelt_replicas, pytorch_job
from tests.unit.tools.test_wrap import run_by_kueue

BOTH_MODES = pytest.mark.parametrize("mode", ["built-in", "own"])
HELD = {"suspend": True}
HALF_A_CPU = {"resources": {"requests": {"cpu": 0.5}}}


def test_a_built_in_kind_is_held_to_the_clusters_schema(team):
    with pytest.raises(RefusedError, match="has 2 problems") as refusal:
        team.submit(job(backoffLimit="3"), typed("v1", "ConfigMap", "c", data={"epochs": 3}))
    assert "[0].template.spec.backoffLimit: must be a whole number" in str(refusal.value)
    assert "[1].template.data[epochs]: must be a string" in str(refusal.value)
    team.submit(job(command="exit 0", backofLimit=3), service())
    assert '[0].template.spec.backofLimit: is not a field of JobSpec; did you mean "backoffLimit"?' in team.warnings
    team.finished("Succeeded")


def test_what_was_exported_from_the_cluster_fits_its_schema(team):
    exported = [team.create(each, dryRun="All") for each in (job(), service(), pod())]
    team.submit(*exported, spec=HELD)
    assert team.warnings == ""


def test_a_misspelt_field_of_a_custom_kind_is_a_warning(team):
    team.submit(misspelt_replicas(), spec=HELD)
    assert "spec.components[0].template.spec.pytorchReplicaSpecs.Worker.replica: is not a field" in team.warnings
    team.submit(pytorch_job(), ray_cluster(replicas=1), jobset(replicated("a")), name="sound", spec=HELD)
    assert team.warnings == ""
    assert team.call("GET", team.path("PyTorchJob", api_version="kubeflow.org/v1"))["items"] == []


def without_its_container():
    return training_job("PyTorchJob", {"Master": (1, "")}, pod_spec={"containers": [container(name="other")]})


@pytest.mark.parametrize(
    ("template", "words"),
    [
        (jobset(replicated("a"), startupPolicy={"startupPolicyOrder": "Sideways"}), "Unsupported value"),
        (pytorch_job(nprocPerNode=8), "spec.nprocPerNode"),
        (without_its_container(), "admission webhook"),
    ],
    ids=["by its schema", "for a wrong type", "by its operator"],
)
def test_a_custom_kind_that_can_never_be_created_is_refused(team, template, words):
    with pytest.raises(RefusedError, match=f"this {template['kind']} cannot be created") as refusal:
        team.submit(template)
    assert words in str(refusal.value)


def test_a_caller_without_the_right_gets_no_dry_run(team):
    team.grant("bob", [SUBMIT, rule("", "pods")])
    with pytest.raises(RefusedError, match="has 1 problem") as refusal:
        team.create(appwrapper(without_its_container()), headers={"Impersonate-User": "bob"})
    assert "may not create pytorchjobs" in str(refusal.value)


def test_kueues_rules_for_a_job_without_an_owner_refuse_nothing(team):
    team.add_queue(name="default")
    autoscaling = ray_cluster(replicas=1, maxReplicas=1)
    autoscaling["spec"]["enableInTreeAutoscaling"] = True
    eventually(lambda: team.is_refused(lambda: team.create(autoscaling, dryRun="All")))
    team.submit(autoscaling)
    team.pods(2)


@pytest.mark.parametrize("state", ["down", "hanging"])
def test_a_webhook_that_does_not_answer_refuses_nothing(team, state):
    team.add_kind()
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if state == "hanging":
            silent.listen()
        widgets = {"apiGroups": [f"{team.namespace}.example.com"], "apiVersions": ["v1"], "resources": ["widgets"]}
        webhook = {
            "name": "widgets.example.com",
            "clientConfig": {"url": f"https://127.0.0.1:{silent.getsockname()[1]}"},
            "rules": [{**widgets, "operations": ["CREATE"]}],
            "admissionReviewVersions": ["v1"],
            "sideEffects": "None",
            "timeoutSeconds": 30,
        }
        kind = "ValidatingWebhookConfiguration"
        team.create(typed("admissionregistration.k8s.io/v1", kind, team.namespace, webhooks=[webhook]))
        raw = appwrapper(pod(), *(team.widget(f"w{index}") for index in range(20)))
        try:
            eventually(lambda: team.create(raw, dryRun="All") and "is not fully checked" in team.warnings)
        finally:
            team.delete(kind, team.namespace)


@BOTH_MODES
def test_a_fraction_without_quotes_runs(team, mode):
    team.add_queue()
    if mode == "own":  # That sandbox has no training operator.
        template = jobset(replicated("a", pod_spec={"containers": [container("exit 0", **HALF_A_CPU)]}))
    else:
        spec = {"containers": [container("exit 0", "pytorch", **HALF_A_CPU)]}
        template = training_job("PyTorchJob", {"Master": (1, "")}, pod_spec=spec)
    team.submit(template, queue="q")
    assert team.warnings == ""
    assert team.finished("Succeeded").retries == 0


@BOTH_MODES
def test_a_job_that_kueue_has_run_can_be_wrapped_and_run_twice(team, mode):
    team.add_queue()
    for name in ("one", "two"):
        [wrapper] = printed(run_on([run_by_kueue(), service()], "wrap", "--name", name, "--rename"))
        team.create(wrapper)
        assert team.warnings == ""
        assert team.finished("Succeeded", name).retries == 0


@BOTH_MODES
def test_the_default_local_queue_takes_a_job_that_names_none(team, mode):
    def queue_given(**options):
        return team.create(appwrapper(pod(), **options), dryRun="All")["metadata"]["labels"].get(names.QUEUE_LABEL)

    assert queue_given() is None
    team.add_queue(name="default", gpus=1)
    eventually(lambda: queue_given() == "default")
    assert queue_given(queue="other") == "other"
    team.submit(pod(command="exit 0"))
    assert team.workload()["spec"]["queueName"] == "default"
    team.finished("Succeeded")
    team.submit(pod("large", gpus=2), name="waiting")
    team.until("Suspended", "waiting")
    assert team.is_refused(lambda: team.patch("AppWrapper", "waiting", metadata={"labels": {names.QUEUE_LABEL: None}}))


@BOTH_MODES
def test_the_limit_on_pod_sets_is_the_installed_kueues(team, mode):
    versions = team.get("CustomResourceDefinition", f"workloads.{names.KUEUE_GROUP}")["spec"]["versions"]
    [stored] = [each["schema"]["openAPIV3Schema"] for each in versions if each["storage"]]
    limit = stored["properties"]["spec"]["properties"]["podSets"]["maxItems"]
    assert pod_set_limit_in(KUEUE, team.sandbox.access.get(f"/openapi/v3/apis/{KUEUE}")) == limit
    pods = [pod(f"p{index}", "exit 0") for index in range(limit + 1)]
    team.add_queue()
    with pytest.raises(RefusedError, match=f"Kueue allows at most {limit};"):
        team.submit(*pods, queue="q")
    team.submit(*pods[:limit], queue="q")
    team.finished("Succeeded")
