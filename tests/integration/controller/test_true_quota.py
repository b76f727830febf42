"""Quota is held for as long as pods run, and for no more pods than it covers, in either Workload mode."""

import pytest
import yaml

from appwrapper.api import names
from tests.integration.harness import eventually
from tests.integration.webhook import webhook
from tests.manifests import SCRIPTED, declared, deployment, job, jobset, pod, pod_template, replicated, service, typed

KEEP = "example.org/keep"


@pytest.fixture(params=["built-in", "own"])
def mode(request):
    return request.param


@pytest.fixture(autouse=True)
def queue(team):
    team.add_queue()


def test_an_unknown_kind_succeeds_when_its_replacement_pod_does(team):
    team.add_kind()
    team.submit(declared(team.widget(spec=pod_template(**SCRIPTED)), "template.spec"), queue="q")
    team.until("Running")
    template = team.get("Widget", "widget")["spec"]
    for name, phase in (("first", "Failed"), ("second", "Succeeded")):  # As the kind's operator would.
        raw = typed("v1", "Pod", name, spec=template["spec"])
        raw["metadata"]["labels"] = template["metadata"]["labels"]
        team.play(team.create(raw), phase)
    assert team.finished("Succeeded").retries == 0
    eventually(lambda: team.charged() == 0)


def test_a_component_that_is_scaled_past_its_charge_is_reported(team):
    team.submit(deployment(), queue="q")
    team.ready()
    team.kubectl("scale", "deployment/deployment", "--replicas=4")
    assert "runs 3 pods more" in team.until("Running", OverQuota=True).conditions["OverQuota"].message
    team.kubectl("scale", "deployment/deployment", "--replicas=1")
    team.until("Running", OverQuota=False)


@pytest.mark.exclusive
@pytest.mark.long
def test_an_administrator_can_have_the_surplus_stopped(team):
    path = f"/api/v1/namespaces/{names.NAMESPACE}/configmaps/{names.CONFIG_MAP}"
    settings = yaml.safe_load(team.call("GET", path)["data"][names.CONFIG_KEY])["appwrapper"]
    team.sandbox.configure({"appwrapper": {**settings, "stopOverQuota": True}})
    team.submit(deployment(), queue="q", retryPausePeriodDuration="0s")
    team.ready()
    team.kubectl("scale", "deployment/deployment", "--replicas=4")
    eventually(lambda: team.status().attempts)
    assert (team.ready().attempts[0].reason, len(team.pods())) == ("OverQuota", 1)


@pytest.mark.parametrize("template", [job(), deployment(), jobset(replicated("a"))], ids=lambda each: each["kind"])
def test_a_finalizer_on_a_component_does_not_hold_quota(team, template):
    kind, name = template["kind"], template["metadata"]["name"]
    team.path(kind, api_version=template["apiVersion"])
    held = {**template, "metadata": {"name": name, "finalizers": [KEEP]}}
    pods = team.record("Pod")
    team.submit(held, queue="q", forcefulDeletionGracePeriodDuration="1s")
    team.ready()
    team.patch("Workload", team.workload()["metadata"]["name"], spec={"active": False})
    # The garbage collector leaves the dependents of an owner that still exists, so the controller deletes them itself.
    team.finished("Suspended")
    team.settle()
    assert (team.pods(), team.get(kind, name)["metadata"]["finalizers"]) == ([], [KEEP])
    assert len({raw["metadata"]["uid"] for _, raw in pods if raw["metadata"]["labels"][names.NAME_LABEL] == "aw"}) == 1
    team.patch(kind, name, metadata={"finalizers": None})


def test_a_suspension_stops_the_creates(team, mode):
    jobs = team.record("Job")
    with webhook(team, "services", delay=None) as slow:
        team.submit(service(), job(), queue="q")
        eventually(lambda: slow.reviewed)
        team.patch("Workload", team.workload()["metadata"]["name"], spec={"active": False})
        if mode == "built-in":
            eventually(lambda: team.get("AppWrapper", "aw")["spec"].get("suspend"))
        team.submit(pod(), name="witness")  # Once it runs, the controller's watch has brought the suspension.
        team.ready("witness")
    team.finished("Suspended")
    assert (jobs, team.list("Service")) == ([], [])
