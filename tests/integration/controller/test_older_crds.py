"""The controller under a CRD that has not been upgraded, so that the API server prunes part of each status."""

from contextlib import contextmanager

import pytest
from prometheus_client.parser import text_string_to_metric_families

from appwrapper.api import names
from tests.compatibility import GO_STATUS_FIELDS, load
from tests.integration.harness import PATIENCE, eventually
from tests.manifests import SCRIPTED, job, pod, typed

pytestmark = [pytest.mark.exclusive, pytest.mark.long]

CRD = f"{names.PLURAL}.{names.GROUP}"


def status_fields(versions):
    return versions[0]["schema"]["openAPIV3Schema"]["properties"]["status"]["properties"]


def format_1_versions():
    return load("crd")["spec"]["versions"]


def go_versions():
    versions = format_1_versions()
    fields = status_fields(versions)
    for name in fields.keys() - GO_STATUS_FIELDS:
        del fields[name]
    del fields["componentStatus"]["items"]["properties"]["uid"]
    return versions


def serve(team, versions):
    """Changes the CRD, and waits for the API server to end its watches, which until then prune by the schema before."""
    if team.get("CustomResourceDefinition", CRD)["spec"]["versions"] == versions:
        return
    access = team.sandbox.access
    url = access.server + team.path("AppWrapper")
    with access.session.get(url, params={"watch": "true"}, stream=True, timeout=PATIENCE) as watch:
        team.patch("CustomResourceDefinition", CRD, spec={"versions": versions})
        list(watch.iter_lines())


@contextmanager
def older_crd(team, versions):
    present = team.get("CustomResourceDefinition", CRD)["spec"]["versions"]
    try:
        serve(team, versions)
        yield
    finally:
        serve(team, present)


@contextmanager
def counting_idle_writes(team):
    """Yields a function that counts the status writes in this namespace that changed nothing.

    A write of pruned fields alone gets no new resourceVersion, so no watch shows it. An admission policy does.
    """
    registration = "admissionregistration.k8s.io/v1"
    resources = {"apiGroups": [names.GROUP], "apiVersions": ["*"], "resources": ["appwrappers/status"]}
    changes = "!has(oldObject.status) || object.status != oldObject.status"
    spec = {
        "matchConstraints": {"resourceRules": [{**resources, "operations": ["UPDATE"]}]},
        "validations": [{"expression": f"request.namespace != '{team.namespace}' || {changes}"}],
    }
    binding = {"policyName": team.namespace, "validationActions": ["Warn"]}
    team.create(typed(registration, "ValidatingAdmissionPolicy", team.namespace, spec=spec))
    team.create(typed(registration, "ValidatingAdmissionPolicyBinding", team.namespace, spec=binding))

    def count():
        access = team.sandbox.access
        lines = access.session.get(f"{access.server}/metrics").text.splitlines()
        checks = [each for each in lines if each.startswith("apiserver_validating_admission_policy_check_total")]
        samples = [each for family in text_string_to_metric_families("\n".join(checks)) for each in family.samples]
        return sum(each.value for each in samples if each.labels["policy"] == team.namespace)

    def write_a_pruned_field():
        team.patch("AppWrapper", "probe", status={"phase": "Running", "unknown": 1})
        return count()

    team.submit(pod(), name="probe", spec={"managedBy": "example.com/nobody"})
    ours = eventually(write_a_pruned_field)
    try:
        yield lambda: count() - ours
    finally:
        team.delete("ValidatingAdmissionPolicyBinding", team.namespace)
        team.delete("ValidatingAdmissionPolicy", team.namespace)


def next_pod(team):
    """Returns the pod that has yet to start, once there is one."""
    return eventually(lambda: [each for each in team.pods() if each["status"]["phase"] == "Pending"])[0]


def evict(team, raw):
    name = raw["metadata"]["name"]
    team.call("POST", f"{team.path('Pod', name)}/eviction", typed("policy/v1", "Eviction", name))


def outline(status):
    """Leaves out the messages, which may follow a change some seconds late."""
    conditions = {type_: (each.status, each.since) for type_, each in status.conditions.items()}
    return status.phase, status.retries, status.disruptions, status.conditions.reason("Unhealthy"), conditions


def assert_at_rest(team, idle_writes):
    """Has the controller decide again, by changing a setting that does not apply yet."""
    before = team.status()
    unique = team.get("AppWrapper", "aw")["metadata"]["resourceVersion"]
    team.annotate(deleteAfterFinishedDuration=f"{unique}h")
    team.settle()
    assert outline(team.status()) == outline(before)
    assert idle_writes() == 0


@pytest.mark.parametrize(
    ("versions", "disruptions", "attempts"),
    [
        pytest.param(format_1_versions(), 1, ["Disrupted", "FoundFailedPods", "Succeeded"], id="format-1"),
        pytest.param(go_versions(), 0, [], id="go"),  # It has no field for either.
    ],
)
def test_a_job_recovers_restarts_retries_and_succeeds(team, versions, disruptions, attempts):
    team.add_queue()
    with older_crd(team, versions), counting_idle_writes(team) as idle_writes:
        periods = {"failureGracePeriodDuration": "1h", "retryPausePeriodDuration": "1h"}
        team.submit(job(backoffLimit=6, pod_spec=SCRIPTED), queue="q", retryLimit=1, **periods)
        first = team.play(next_pod(team), "Running")
        team.ready()
        assert_at_rest(team, idle_writes)

        # A pod fails, and its replacement starts within the failure grace period.
        team.play(first, "Failed")
        team.until("Running", Unhealthy="FoundFailedPods", PodsReady=False)
        assert_at_rest(team, idle_writes)
        second = team.play(next_pod(team), "Running")
        team.until("Running", Unhealthy="FoundNoFailedPods", PodsReady=True)
        assert_at_rest(team, idle_writes)

        # The replacement is evicted. A new process never sees that pod, so only the status can tell it the cause.
        evict(team, second)
        team.until("Running", Unhealthy="Disrupted")
        assert_at_rest(team, idle_writes)
        with team.sandbox.stopped("controller"):
            eventually(lambda: not team.get("Pod", second["metadata"]["name"]))
        team.annotate(failureGracePeriodDuration="0s")
        status = team.until("Resetting", Unhealthy="Disrupted", ResourcesDeployed=False)
        assert (status.retries, status.disruptions) == (0, disruptions)
        assert_at_rest(team, idle_writes)

        # In the second attempt a pod fails, and that spends the retry.
        team.annotate(retryPausePeriodDuration="0s")
        third = team.play(next_pod(team), "Running")
        team.ready()
        team.annotate(retryPausePeriodDuration="1h")
        team.play(third, "Failed")
        status = team.until("Resetting", Unhealthy="FoundFailedPods", ResourcesDeployed=False)
        assert (status.retries, status.disruptions) == (1, disruptions)

        team.annotate(retryPausePeriodDuration="0s")
        team.play(next_pod(team), "Succeeded")
        status = team.finished("Succeeded")
        assert_at_rest(team, idle_writes)
        assert team.status() == status
        assert (status.retries, status.disruptions) == (1, disruptions)
        assert [each.reason for each in status.attempts] == attempts
        assert team.get("AppWrapper", "aw")["status"].keys() <= status_fields(versions).keys()
