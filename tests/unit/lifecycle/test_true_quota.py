"""Quota is held for as long as pods run, and for no more pods than it covers."""

from dataclasses import replace

import pytest

from appwrapper.config.settings import Config
from tests.manifests import appwrapper, declared, deployment, job, pod_template, typed
from tests.unit.scenario import T0, Scenario, created, pod_record

WIDGET = typed("example.com/v1", "Widget", "widget", spec={"template": pod_template()})


@pytest.mark.parametrize(
    ("replicas", "phases", "succeeds"),
    [
        (1, ["Failed", "Succeeded"], True),
        (1, ["Failed", "Running"], False),
        (1, ["Succeeded", "Failed"], False),
        (2, ["Succeeded", "Failed", "Succeeded"], True),
        (2, ["Failed", "Failed", "Succeeded"], False),
    ],
)
def test_an_unknown_kind_succeeds_once_its_failed_pods_are_made_good(replicas, phases, succeeds):
    pods = [pod_record(f"p{index}", phase, created=T0 + index) for index, phase in enumerate(phases)]
    scenario = Scenario.running(appwrapper(declared(WIDGET, ("template.spec.template", replicas))), pods)
    assert (scenario.phase == "Succeeded") == succeeds


def scaled(queue="q", **config):
    pods = [pod_record(f"p{index}", created=T0) for index in range(3)]
    return Scenario.running(appwrapper(deployment(), queue=queue), pods, config=Config(**config))


def test_surplus_pods_are_reported_for_as_long_as_they_last():
    scenario = scaled()
    assert "OverQuota" not in scenario.step(5).status.conditions
    assert [each.reason for each in scenario.step(1).plan.events] == ["OverQuota"]
    assert "Deployment deployment runs 2 pods more" in scenario.message("OverQuota")
    assert (scenario.step(1000).phase, scenario.status.reason) == ("Running", "OverQuota")
    assert "OverQuota" not in scenario.step(pods=scenario.pods[:1]).status.conditions


def test_a_job_outside_every_queue_has_no_quota_to_exceed():
    assert "OverQuota" not in scaled(queue=None).step(1000).status.conditions


def test_an_administrator_can_have_surplus_pods_stopped():
    scenario = scaled(stop_over_quota=True).step(6)
    assert "ends unless it shrinks within 30s" in scenario.message("OverQuota")
    assert scenario.step(30).phase == "Running"
    assert (scenario.step(1).phase, scenario.condition("Unhealthy")) == ("Resetting", ("True", "OverQuota"))
    assert "OverQuota" not in scenario.status.conditions


@pytest.mark.parametrize(("pods", "phase"), [([], "Suspended"), ([pod_record(node="n")], "Suspending")])
def test_a_finalizer_on_a_component_without_pods_holds_quota_only_for_the_forceful_period(pods, phase):
    scenario = Scenario.running(appwrapper(job()), pods).suspend().step()
    scenario.update(deletion_grace=0, finalizers=("example.org/keep",))
    assert scenario.step(600).holds_quota
    assert (scenario.step(1).phase, scenario.holds_quota) == (phase, bool(pods))
    assert pods or "Job job remains, held by finalizer example.org/keep" in scenario.message("DeletingResources")
    assert pods or scenario.suspend(False).step().phase == "Resuming"


def test_under_a_component_that_a_finalizer_keeps_whatever_replaces_pods_goes_first():
    scenario = Scenario.running(appwrapper(deployment()), [pod_record(node="n")]).suspend().step()
    scenario.update(deletion_grace=0, finalizers=("example.org/keep",))
    replica_set = replace(created(typed("apps/v1", "ReplicaSet", "set")), controller=scenario.components[0].uid)
    assert scenario.step(601, parents=[replica_set]).deletions == [("set", False)]


def test_a_refused_deletion_is_quoted():
    scenario = Scenario.running(appwrapper(job())).suspend().step().step(20, deletion_refusal="denied by policy")
    assert scenario.message("DeletingResources").endswith("Job job; the API server refuses: denied by policy")
