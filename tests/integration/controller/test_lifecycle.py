"""Each transition, on the real API server. No queue is involved."""

import pytest

from appwrapper.api import names
from tests.integration.harness import eventually, version
from tests.manifests import GPU_HEALTH, SCRIPTED, declared, deployment, job, pod, pod_template, service, typed

AT_ONCE = {"failureGracePeriodDuration": "0s", "retryPausePeriodDuration": "0s"}


def test_a_job_runs_to_success_in_five_writes(team):
    team.submit(service(), job(pod_spec=SCRIPTED))
    [running] = team.pods(1)
    team.play(running, "Running")
    team.ready()
    team.kubectl("wait", "--for=condition=PodsReady", "aw/aw")
    header, row = team.kubectl("get", "aw").splitlines()
    assert " ".join(header.split()).startswith("NAME STATUS QUOTA RESERVED RESOURCES DEPLOYED UNHEALTHY AGE")
    assert row.split()[:5] == ["aw", "Running", "True", "True", "False"]
    team.play(running, "Succeeded")
    status = team.finished("Succeeded")

    assert status.deployed
    assert team.phases() == ["Resuming", "Running", "Succeeded"]
    # On a busy machine the start takes seconds, and the controller may reword its obstacle once in each.
    rewordings = sum(each.status.reason == "WaitingForPods" for each in team.states()) - 1
    assert 0 <= rewordings <= status.attempt.ready_at - status.attempt.started_at
    assert len(team.states()) - rewordings == 1 + 4  # Resuming, Running, PodsReady and Succeeded.
    owned, wrapper = [team.get("Service", "service"), team.get("Job", "job")], team.get("AppWrapper", "aw")
    assert [each.uid for each in status.components] == [each["metadata"]["uid"] for each in owned]
    assert {each["metadata"]["ownerReferences"][0]["uid"] for each in owned} == {wrapper["metadata"]["uid"]}
    assert {each["observedGeneration"] for each in wrapper["status"]["conditions"]} == {1}
    events = eventually(lambda: len(found := team.events()) == 4 and found)
    assert [each["reason"] for each in events] == ["Resuming", "Running", "SufficientPodsReady", "Succeeded"]
    assert {each["type"] for each in events} == {"Normal"}


def test_a_failing_job_is_retried_until_it_fails(team):
    jobs = team.record("Job")
    team.submit(job(command="exit 3"), retryLimit=1, retryPausePeriodDuration="1s")
    status = team.finished("Failed")

    assert team.phases() == ["Resuming", "Running", "Resetting", "Resuming", "Running", "Failed"]
    assert (status.retries, status.deployed, team.pods()) == (1, False, [])
    assert status.conditions.reason("Unhealthy") == "FailedComponent"
    assert "exited with code 3; no retry is left (1 of 1 spent)" in status.conditions["Unhealthy"].message
    eventually(lambda: [type_ for type_, _ in jobs if type_ != "MODIFIED"] == ["ADDED", "DELETED"] * 2)
    assert all(
        each.status.conditions.holds("QuotaReserved") for each in team.states() if each.status.phase == "Resetting"
    )
    [event] = eventually(lambda: [each for each in team.events() if each["message"].startswith("Failed")])
    assert event["type"] == "Warning"
    assert version(event) > next(each.version for each in team.states() if each.status.phase == "Failed")


def test_suspend_and_resume(team):
    team.submit(job(pods=2), spec={"suspend": True})
    assert team.until("Suspended").components[0].pod_count == 2
    team.suspend(False)
    team.ready()
    team.suspend()
    status = team.finished("Suspended")
    assert (status.deployed, team.pods(), team.list("Job")) == (False, [], [])
    team.suspend(False)
    assert team.ready().retries == 0
    assert team.phases() == ["Suspended", "Resuming", "Running", "Suspending", "Suspended", "Resuming", "Running"]


def test_suspension_during_the_retry_pause(team):
    team.submit(job(command="exit 1"))
    team.until("Resetting", ResourcesDeployed=False, QuotaReserved=True)
    team.suspend()
    assert team.finished("Suspended").retries == 1


def test_a_suspension_is_completed_even_if_suspend_flips_back(team):
    team.submit(pod(nodeName=team.add_node("silent", simulated=False)))
    team.until("Running")
    team.suspend()
    eventually(lambda: "1 pod (pod on node" in team.until("Suspending").conditions["DeletingResources"].message)
    team.suspend(False)
    team.settle()
    team.until("Suspending", QuotaReserved=True)
    team.delete("Pod", "pod", gracePeriodSeconds=0)
    team.until("Running")
    assert team.phases()[2:] == ["Suspending", "Suspended", "Resuming", "Running"]


def test_a_stuck_pod_is_deleted_by_force(team):
    pods = team.record("Pod")
    team.submit(
        job(pod_spec={"nodeName": team.add_node("silent", simulated=False)}), forcefulDeletionGracePeriodDuration="2s"
    )
    team.pods(1)
    team.suspend()
    team.finished("Suspended")
    [gone] = eventually(lambda: [raw for type_, raw in pods if type_ == "DELETED"])
    assert gone["metadata"]["deletionGracePeriodSeconds"] == 0
    assert version(gone) < team.states()[-1].version


def test_a_failed_pod_gets_the_failure_grace_period(team):
    team.submit(pod(**SCRIPTED), failureGracePeriodDuration="1h")
    team.play(team.pods(1)[0], "Failed")
    team.until("Running", Unhealthy="FoundFailedPods")
    team.patch(
        "AppWrapper", "aw", metadata={"annotations": {f"{names.ANNOTATION_PREFIX}failureGracePeriodDuration": "1s"}}
    )
    assert team.until("Resetting", Unhealthy="FoundFailedPods").retries == 1


@pytest.mark.parametrize(
    ("settings", "retries"),
    [({"terminalExitCodes": "7,42"}, 0), ({"retryableExitCodes": "7"}, 0), ({"retryableExitCodes": "42"}, 1)],
)
def test_exit_code_lists(team, settings, retries):
    team.submit(pod(command="exit 42"), retryLimit=1, **AT_ONCE, **settings)
    assert team.finished("Failed").retries == retries


@pytest.mark.parametrize(
    ("template", "setting", "words"),
    [
        (job(suspend=True), "admissionGracePeriodDuration", "created 0 of 1 pod within the admission grace period"),
        (job(pod_spec=SCRIPTED), "warmupGracePeriodDuration", "had 0 of 1 pod ready within the warm-up of 1s"),
    ],
)
def test_pods_that_are_late(team, template, setting, words):
    team.submit(template, **{setting: "1s"})
    assert words in team.until("Resetting", Unhealthy="InsufficientPodsReady").conditions["Unhealthy"].message


@pytest.mark.parametrize(("kind", "name"), [("Service", "service"), ("Deployment", "deployment"), ("Pod", "pod")])
def test_a_component_deleted_from_outside_is_not_retried(team, kind, name):
    team.submit(service(), deployment(), pod())
    team.ready()
    team.delete(kind, name)
    status = team.finished("Failed")
    assert (status.conditions.reason("Unhealthy"), status.retries, team.pods()) == ("MissingComponent", 0, [])


@pytest.mark.parametrize(
    ("component", "words"),
    [
        (typed("v1", "Service", "bad", spec={"ports": [{"port": 0}]}), "spec.ports[0].port"),
        (typed("example.com/v1", "Unheard", "bad"), "no kind Unheard in example.com/v1"),
        ({"template": pod(nodeSelector={"a": "1"}), "podSetInfos": [{"nodeSelector": {"a": "2"}}]}, "Kueue assigned"),
    ],
    ids=["invalid", "unknown kind", "injection conflict"],
)
def test_a_create_that_cannot_work_fails_at_once(team, component, words):
    team.submit(job(), component)
    status = team.finished("Failed")
    assert (status.conditions.reason("Unhealthy"), status.retries, team.list("Job")) == ("CreateFailed", 0, [])
    assert words in status.conditions["Unhealthy"].message


@pytest.mark.parametrize("labels", [{}, {names.NAME_LABEL: "aw"}])
def test_someone_elses_object_is_left_alone(team, labels):
    theirs = team.create({**pod(**SCRIPTED), "metadata": {"name": "pod", "labels": labels}})
    team.submit(pod())
    assert "is not this AppWrapper's" in team.finished("Failed").conditions["Unhealthy"].message
    team.delete("AppWrapper", "aw")
    eventually(lambda: not team.get("AppWrapper", "aw"))
    assert team.get("Pod", "pod") == theirs


@pytest.mark.parametrize("lost", [[], [names.UID_LABEL], [names.UID_LABEL, names.NAME_LABEL]], ids=len)
def test_a_wrapped_pod_is_judged_whether_or_not_a_list_finds_it(team, lost):
    team.submit(pod(**SCRIPTED), pod("other", **SCRIPTED), retryLimit=0, **AT_ONCE)
    pods = team.pods(2)
    for each in pods:
        team.play(each, "Running")
    team.ready()
    team.patch("Pod", "pod", metadata={"labels": dict.fromkeys(lost)})
    for each in pods:
        team.play(team.get("Pod", each["metadata"]["name"]), "Succeeded")
    assert team.until("Succeeded").ready_pods == "2/2"


def test_a_refused_create_is_tried_again_within_the_admission_grace_period(team):
    team.submit(pod(serviceAccountName="later"), name="patient")
    team.submit(pod("other", serviceAccountName="never"), admissionGracePeriodDuration="1s")
    team.submit(pod("third", serviceAccountName="never"), name="suspended")
    assert team.until("Resetting", Unhealthy="CreateFailed").retries == 1
    team.until("Resuming", "suspended", PodsReady="CreateFailed")
    team.suspend(name="suspended")
    team.finished("Suspended", "suspended")
    assert "later" in team.until("Resuming", "patient", PodsReady="CreateFailed").conditions["PodsReady"].message
    team.create(typed("v1", "ServiceAccount", "later"))
    assert team.ready("patient").retries == 0


def test_a_failed_attempt_is_kept_for_inspection_until_suspended(team):
    team.submit(pod(command="exit 1"), retryLimit=0, deletionOnFailureGracePeriodDuration="1h", **AT_ONCE)
    team.submit(pod("b", "exit 1"), name="brief", retryLimit=0, deletionOnFailureGracePeriodDuration="1s", **AT_ONCE)
    team.finished("Failed", "brief")
    team.until("Failed", QuotaReserved=True, ResourcesDeployed=True, DeletingResources="DeletionPaused")
    assert [each["metadata"]["name"] for each in team.list("Pod")] == ["pod"]
    team.suspend()
    assert (team.finished("Failed").deployed, team.pods()) == (False, [])


def test_components_are_deleted_after_the_success_ttl(team):
    team.submit(job(command="exit 0"), successTTLDuration="1s")
    team.until("Succeeded", ResourcesDeployed=False)
    assert team.list("Job") == team.pods() == []


def test_deletion_waits_for_the_pods(team):
    team.submit(service(), pod(nodeName=team.add_node("silent", simulated=False)))
    team.until("Running")
    team.delete("AppWrapper", "aw")
    eventually(lambda: not team.get("Service", "service"))
    team.until("Terminating", QuotaReserved=True, DeletingResources=True)
    team.delete("Pod", "pod", gracePeriodSeconds=0)
    eventually(lambda: not team.get("AppWrapper", "aw"))


def test_generated_names(team):
    team.submit({**job(), "metadata": {"generateName": "short-"}})
    name = team.ready().components[0].name
    assert [each["metadata"]["name"] for each in team.list("Job")] == [name]
    assert name.startswith("short-")


def test_a_flagged_gpu_moves_the_job_without_a_retry(team):
    nodes = {team.add_node("a"), team.add_node("b")}
    team.submit(pod(gpus=1, **team.placement), retryLimit=0, **AT_ONCE)
    team.ready()
    first = team.get("Pod", "pod")["spec"]["nodeName"]
    team.patch("Node", first, metadata={"labels": {GPU_HEALTH: "EVICT"}})
    eventually(lambda: "Resetting" in team.phases())
    assert team.ready().retries == 0
    assert {team.get("Pod", "pod")["spec"]["nodeName"]} == nodes - {first}
    assert "AutopilotNoExecute" in {each.status.conditions.reason("Unhealthy") for each in team.states()}


def test_another_controllers_appwrapper_is_never_written(team):
    foreign = team.submit(pod(), spec={"managedBy": "kueue.x-k8s.io/multikueue"})
    team.submit(pod("ours"), name="ours", spec={"managedBy": names.CONTROLLER})
    team.ready("ours")
    assert team.get("AppWrapper", "aw") == foreign
    assert "finalizers" not in foreign["metadata"]
    assert team.pods() == team.events() == []


def test_a_kind_whose_crd_arrives_later_is_created_and_watched(team):
    widget = declared(team.widget(spec=pod_template()), "template.spec")
    team.submit(widget, name="early")
    team.finished("Failed", "early")
    team.submit(widget, spec={"suspend": True})
    team.add_kind()
    team.suspend(False)
    team.until("Running")
    # As its operator would.
    team.create({**pod(), "metadata": {"name": "p", **team.get("Widget", "widget")["spec"]["metadata"]}})
    team.ready()
    team.delete("Widget", "widget")
    assert team.finished("Failed").conditions.reason("Unhealthy") == "MissingComponent"
    assert team.pods() == []


def test_a_kind_that_cannot_be_watched_holds_up_nothing(team):
    team.add_kind(verbs=["get", "create", "delete"])
    team.submit(team.widget(), pod(command="exit 0"), successTTLDuration="1s")
    team.until("Succeeded", ResourcesDeployed=False)
    assert team.list("Widget") == []
