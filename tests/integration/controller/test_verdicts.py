"""Where the Go controller is wrong: docs/reference/differences.md, row by row, and the relatives of each."""

import pytest

from appwrapper.api import names
from appwrapper.formats.objects import true_conditions
from tests.integration.harness import eventually, version
from tests.manifests import (
    SCRIPTED,
    annotated,
    container,
    declared,
    deployment,
    helper,
    job,
    jobset,
    pod,
    pod_template,
    replicated,
    service,
    typed,
)

NO_PAUSE = {"retryPausePeriodDuration": "0s"}


def new_pod(team, *known):
    seen = {each["metadata"]["uid"] for each in known}
    return eventually(lambda: [each for each in team.pods() if each["metadata"]["uid"] not in seen])[0]


def evict(team, raw):
    name = raw["metadata"]["name"]
    team.call("POST", f"{team.path('Pod', name)}/eviction", typed("policy/v1", "Eviction", name))


def second_attempt(team):
    eventually(lambda: team.phases().count("Running") == 2, team.status)
    return team.ready()


# Success.


def test_a_gap_between_a_jobs_pods_is_not_success(team):
    team.submit(job(completions=2, pod_spec=SCRIPTED), failureGracePeriodDuration="0s")
    [first] = team.pods(1)
    team.create(typed("v1", "ResourceQuota", "gap", spec={"hard": {"count/pods": 1}}))  # Holds the gap open.
    eventually(lambda: team.get("ResourceQuota", "gap")["status"].get("used"))
    team.play(first, "Succeeded")
    eventually(lambda: team.list("Event", fieldSelector="reason=FailedCreate"))
    team.ready()
    team.delete("ResourceQuota", "gap")
    second = new_pod(team, first)
    assert team.phases() == ["Resuming", "Running"]
    team.play(second, "Succeeded")
    assert team.finished("Succeeded").retries == 0


def test_a_jobs_own_retry_succeeds(team):
    team.submit(job(backoffLimit=1, pod_spec=SCRIPTED), retryLimit=0)
    [first] = team.pods(1)
    team.play(first, "Failed")
    team.until("Running", Unhealthy="FoundFailedPods")
    second = new_pod(team, first)
    team.play(second, "Running")
    team.until("Running", Unhealthy="FoundNoFailedPods")
    team.annotate(failureGracePeriodDuration="0s")
    team.play(second, "Succeeded")
    assert team.finished("Succeeded").retries == 0


def test_a_terminal_exit_code_is_not_healed_by_a_replacement(team):
    team.submit(job(backoffLimit=1, pod_spec=SCRIPTED), terminalExitCodes="42")
    [first] = team.pods(1)
    team.play(first, "Failed", exit_code=42)
    team.until("Running", Unhealthy=True)
    team.delete("Pod", first["metadata"]["name"])
    team.play(new_pod(team, first), "Running")
    team.until("Running", PodsReady=True, Unhealthy=True)
    team.annotate(failureGracePeriodDuration="0s")
    assert team.finished("Failed").retries == 0


def test_the_success_ttl_runs_from_success(team):
    team.submit(pod(command="sleep 4"), successTTLDuration="2s")
    team.until("Succeeded", ResourcesDeployed=False)
    conditions = team.status().conditions
    assert conditions.since("ResourcesDeployed") - conditions.since("QuotaReserved") >= 2


@pytest.mark.parametrize(("command", "phase"), [("exit 0", "Succeeded"), ("exit 1", "Failed")])
def test_a_job_that_deletes_itself_keeps_its_verdict(team, command, phase):
    team.submit(job(command=command, ttlSecondsAfterFinished=0), retryLimit=1, **NO_PAUSE)
    assert team.finished(phase).retries == (phase == "Failed")


def test_a_succeeded_pod_that_is_collected_is_not_missed(team):
    team.submit(job(pods=2, pod_spec=SCRIPTED), failureGracePeriodDuration="0s")
    done, busy = team.pods(2)
    team.play(done, "Succeeded")
    team.play(busy, "Running")
    team.ready()
    eventually(lambda: team.get("Job", "job")["status"].get("succeeded"))
    team.delete("Pod", done["metadata"]["name"])
    team.settle()
    team.until("Running", PodsReady=True, Unhealthy=False)


def test_a_completed_container_does_not_fail_its_pod(team):
    team.submit(pod(containers=[container("sleep 1", "quick"), container("sleep 3")]), failureGracePeriodDuration="0s")
    assert team.finished("Succeeded").retries == 0


def test_helpers_go_before_the_quota_does(team):
    team.add_queue()
    pods = team.record("Pod")
    team.submit(job(command="sleep 1"), helper(deployment()), helper(service()), queue="q")
    team.finished("Succeeded")
    assert [each["status"]["phase"] for each in team.pods()] == ["Succeeded"]
    assert team.list("Deployment") == team.list("Service") == []
    [gone] = eventually(lambda: [raw for type_, raw in pods if type_ == "DELETED"])
    recorded = next(
        each.version for each in team.states() if each.status.components and each.status.components[0].succeeded
    )
    assert recorded < version(gone) < next(each.version for each in team.states() if each.status.phase == "Succeeded")


def test_recorded_success_outranks_a_suspension(team):
    team.submit(job(command="exit 0"), helper(pod(nodeName=team.add_node("silent", simulated=False))))
    team.until("Running", DeletingResources=True)
    team.suspend()
    team.delete("Job", "job")
    team.settle()
    team.until("Running", QuotaReserved=True)
    team.delete("Pod", "pod", gracePeriodSeconds=0)
    team.finished("Succeeded")


@pytest.mark.parametrize(("condition", "phase"), [("Done", "Succeeded"), ("Broken", "Failed")])
def test_annotations_name_another_kinds_conditions(team, condition, phase):
    team.add_kind()
    widget = declared(team.widget(spec=pod_template()), "template.spec")
    team.submit(annotated(widget, successCondition="Done", failureCondition="Broken"), retryLimit=0)
    team.until("Running")
    team.patch(
        "Widget", "widget", status={"conditions": [{"type": condition, "status": "True", "message": "so be it"}]}
    )
    assert team.finished(phase).attempts[0].reason == {"Done": "Succeeded", "Broken": "FailedComponent"}[condition]


@pytest.mark.parametrize("command", ["exit 0", "exit 1"])
def test_a_finished_appwrapper_deletes_itself(team, command):
    team.add_queue()
    team.submit(job(command=command), queue="q", retryLimit=0, deleteAfterFinishedDuration="1s")
    eventually(lambda: not team.get("AppWrapper", "aw"))
    assert team.phases()[-2:] == ["Succeeded" if command == "exit 0" else "Failed", "Terminating"]
    eventually(lambda: team.list("Job") == team.list("Workload") == [])


# Health.


@pytest.mark.parametrize(("setting", "phase"), [("Ready", "Resetting"), ("Running", "Running")])
def test_a_pod_that_runs_but_is_never_ready(team, setting, phase):
    team.submit(pod(**SCRIPTED), podsReadyWhen=setting)
    team.play(team.pods(1)[0], "Running", ready=False)
    team.until("Running", PodsReady={"Ready": "PodsNotReady", "Running": "SufficientPodsReady"}[setting])
    team.annotate(warmupGracePeriodDuration="0s")
    team.settle()
    team.until(phase)


def test_a_deployment_replaces_a_pod_long_after_the_warm_up(team):
    team.submit(deployment(replicas=2, **SCRIPTED))
    pods = [team.play(each, "Running") for each in team.pods(2)]
    team.ready()
    team.annotate(warmupGracePeriodDuration="0s", admissionGracePeriodDuration="0s")
    team.delete("Pod", pods[0]["metadata"]["name"])
    team.until("Running", Unhealthy="InsufficientPodsReady", PodsReady=False)
    team.play(new_pod(team, *pods), "Running")
    team.until("Running", Unhealthy=False, PodsReady=True)
    assert team.phases() == ["Resuming", "Running"]


def test_scaling_down_is_not_a_loss(team):
    team.submit(deployment(replicas=3))
    team.ready()
    team.patch("Deployment", "deployment", spec={"replicas": 1})
    eventually(lambda: team.status().ready_pods == "1/1")
    team.until("Running", Unhealthy=False, PodsReady=True)


def test_a_crash_loop_with_back_offs_shorter_than_the_grace_period(team):
    team.submit(deployment(command="sleep 1; exit 9"), failureGracePeriodDuration="13s")
    team.until("Resetting", Unhealthy="FoundFailedPods")


def test_a_work_queue_job_succeeds_although_a_pod_failed_after_its_first_success(team):
    team.submit(job(pods=3, completions=None, backoffLimit=5, pod_spec=SCRIPTED), retryLimit=0)
    done, broken, busy = (team.play(each, "Running") for each in team.pods(3))
    team.ready()
    team.play(done, "Succeeded")
    eventually(lambda: team.get("Job", "job")["status"].get("succeeded"))
    team.annotate(failureGracePeriodDuration="0s")
    team.play(broken, "Failed")
    team.settle()
    team.play(busy, "Succeeded")
    team.finished("Succeeded")


def test_a_crash_loop_after_the_warm_up(team):
    team.submit(deployment(command="sleep 2; exit 9"), failureGracePeriodDuration="1s")
    [attempt] = team.until("Resetting", Unhealthy="FoundFailedPods").attempts
    assert (attempt.container, attempt.exit_code, attempt.spent_retry) == ("main", 9, True)


def test_the_pause_grows_and_runs_from_the_end_of_the_deletion(team):
    settings = {"retryPausePeriodDuration": "1s", "failureGracePeriodDuration": "1s", "retryGrowth": "exponential"}
    team.submit(pod(command="exit 1"), retryLimit=3, **settings)
    attempts = team.finished("Failed").attempts
    pausing = [each.status for each in team.states() if each.status.phase == "Resetting" and not each.status.deployed]
    emptied = {each.retries: each.conditions.since("ResourcesDeployed") for each in pausing}
    assert all(attempts[retry].start - emptied[retry] > 2 ** (retry - 1) for retry in (1, 2, 3))
    assert [each.spent_retry for each in attempts] == [True, True, True, False]


# Disruptions.


@pytest.mark.parametrize("template", [pod(), job()], ids=["Pod", "Job"])
def test_an_eviction_spends_no_retry_and_has_a_limit(team, template):
    team.submit(template, retryLimit=0, disruptionLimit=1, retryableExitCodes="42", **NO_PAUSE)
    team.ready()
    [first] = team.pods()
    evict(team, first)
    status = second_attempt(team)
    assert (status.retries, status.disruptions) == (0, 1)
    assert (status.attempts[0].reason, status.attempts[0].node) == ("Disrupted", first["spec"]["nodeName"])
    evict(team, team.pods(1)[0])
    assert "limit of 1 disruption" in team.finished("Failed").conditions["Unhealthy"].message


def test_no_moment_of_a_pods_eviction_looks_like_a_deletion(team):
    """The pod goes in three steps, and our reads can fall between any two."""
    team.submit(pod(), retryLimit=0, **NO_PAUSE)
    for count in range(15):
        eventually(lambda count=count: team.ready().disruptions == count)
        evict(team, team.get("Pod", "pod"))
    eventually(lambda: team.ready().disruptions == 15)


def test_preemption_by_the_scheduler_spends_no_retry(team):
    team.add_node("only", gpus=1)
    team.submit(job(pod_spec={"gpus": 1, **team.placement}), retryLimit=0)
    team.ready()
    team.create(typed("scheduling.k8s.io/v1", "PriorityClass", team.namespace, value=1000))
    urgent = pod("urgent", gpus=1, priorityClassName=team.namespace, **team.placement)
    eventually(lambda: not team.is_refused(lambda: team.create(urgent)))  # Admission reads the classes from a cache.
    status = team.until("Resetting", Unhealthy="Disrupted")
    assert (status.retries, "PreemptionByScheduler" in status.attempts[0].message) == (0, True)


@pytest.mark.parametrize("fate", ["not ready", "deleted"])
def test_a_lost_node_spends_no_retry(team, fate):
    node = team.add_node("silent", simulated=False)
    team.submit(
        pod(nodeName=node), retryLimit=0, failureGracePeriodDuration="0s", forcefulDeletionGracePeriodDuration="0s"
    )
    team.play(team.pods(1)[0], "Running")
    team.ready()
    if fate == "deleted":
        team.delete("Node", node)
    else:
        team.patch("Node", node, status={"conditions": [{"type": "Ready", "status": "Unknown"}]})
    status = team.until("Resetting", Unhealthy="Disrupted", ResourcesDeployed=False)
    assert (status.retries, status.attempts[0].node) == (0, node)


# Stale caches, failed writes and vanishing kinds.


def test_a_job_that_the_watch_does_not_show_is_not_missing(team):
    team.submit(job())
    team.ready()
    team.patch("Job", "job", metadata={"labels": {names.NAME_LABEL: None}})
    team.settle()
    assert team.phases() == ["Resuming", "Running"]
    team.suspend()
    team.finished("Suspended")
    assert team.list("Job") == []


def test_a_failed_status_write_duplicates_no_component(team):
    registration = "admissionregistration.k8s.io/v1"
    resources = {"apiGroups": [names.GROUP], "apiVersions": ["*"], "resources": ["appwrappers/status"]}
    rule = f"request.namespace != '{team.namespace}' || object.status.phase != 'Running'"
    spec = {
        "matchConstraints": {"resourceRules": [{**resources, "operations": ["UPDATE"]}]},
        "validations": [{"expression": rule}],
    }
    team.create(typed(registration, "ValidatingAdmissionPolicy", team.namespace, spec=spec))
    binding = {"policyName": team.namespace, "validationActions": ["Deny"]}
    team.create(typed(registration, "ValidatingAdmissionPolicyBinding", team.namespace, spec=binding))
    team.submit(pod(), name="probe", spec={"managedBy": "example.com/nobody"})
    eventually(lambda: team.is_refused(lambda: team.patch("AppWrapper", "probe", status={"phase": "Running"})))

    jobs, log = team.record("Job"), team.sandbox.site.processes.log("controller")
    team.submit({**job(), "metadata": {"generateName": "once-"}})
    eventually(lambda: log.read_text().count(f"WARNING {team.namespace}/aw: ") >= 3)
    team.delete("ValidatingAdmissionPolicyBinding", team.namespace)
    team.ready()
    assert [type_ for type_, _ in jobs].count("ADDED") == 1


def test_deletion_ends_after_a_kinds_crd_is_gone(team):
    team.add_kind()
    team.submit(team.widget("kept"), pod("done", "exit 0"), name="done")
    team.submit(team.widget(), pod())
    team.finished("Succeeded", "done")
    team.ready()
    team.delete("CustomResourceDefinition", f"widgets.{team.namespace}.example.com")
    assert team.finished("Failed").conditions.reason("Unhealthy") == "MissingComponent"
    eventually(lambda: not team.get("CustomResourceDefinition", f"widgets.{team.namespace}.example.com"))
    team.kubectl("delete", "appwrappers", "--all", "--timeout=60s")
    assert team.list("Pod") == []


@pytest.mark.parametrize("template", [job(), deployment(), jobset(replicated("a"))], ids=lambda each: each["kind"])
def test_a_component_deleted_with_its_dependents_orphaned_leaves_no_pod_without_quota(team, template):
    team.submit(template)
    team.ready()
    team.path(template["kind"], api_version=template["apiVersion"])
    team.delete(template["kind"], template["metadata"]["name"], propagationPolicy="Orphan")
    team.finished("Failed")
    team.path("ReplicaSet", api_version="apps/v1")
    assert team.pods() == team.list("ReplicaSet") == team.list("Job") == []


def test_a_terminal_exit_code_in_a_container_that_restarts_in_place(team):
    team.submit(
        job(command="exit 42", backoffLimit=9, pod_spec={"restartPolicy": "OnFailure"}),
        terminalExitCodes="42",
        failureGracePeriodDuration="0s",
    )
    assert (team.finished("Failed").retries, team.status().attempts[0].exit_code) == (0, 42)


def test_pods_of_an_earlier_appwrapper_of_that_name_are_neither_counted_nor_deleted(team):
    labels = {names.NAME_LABEL: "aw", names.UID_LABEL: "an-earlier-one"}
    theirs = team.create({**pod(command="exit 1"), "metadata": {"name": "theirs", "labels": labels}})
    team.submit(job(), failureGracePeriodDuration="0s")
    team.ready()
    team.suspend()
    assert team.finished("Suspended").retries == 0
    assert [each["metadata"]["uid"] for each in team.pods()] == [theirs["metadata"]["uid"]]


def test_a_preemption_is_in_the_history_with_kueues_words(team):
    team.add_queue(gpus=1)
    team.submit(job(pod_spec={"gpus": 1}), queue="q")
    team.ready()
    team.submit(pod(gpus=1), name="high", queue="q", labels=team.urgent())
    team.workload(condition=lambda each: "Evicted" in true_conditions(each))
    [attempt] = team.finished("Suspended").attempts
    assert (attempt.reason, attempt.spent_retry, "Preempted" in attempt.message) == ("Suspended", False, True)
