"""Which events of a starting job's pods may wait for a later decision."""

import pytest

from appwrapper.api.conditions import Reason
from appwrapper.lifecycle.facts.containers import Exit
from appwrapper.lifecycle.facts.symptoms import Obstacle
from appwrapper.lifecycle.lull import Lull, lull_for
from tests.manifests import appwrapper, job
from tests.unit.scenario import Scenario, pod_record

STARTING = Obstacle(Reason.PODS_NOT_READY, "starting")
UNSCHEDULABLE = Obstacle(Reason.UNSCHEDULABLE, "no room")


@pytest.mark.parametrize(
    ("lacking", "pod", "left"),
    [
        (2, pod_record(phase="Pending"), 2),
        (1, pod_record(phase="Pending", obstacle=STARTING), 1),
        (2, pod_record(), 1),
        (2, pod_record(ready=False), 1),
        (1, pod_record(), None),
        (2, pod_record(phase="Pending", obstacle=UNSCHEDULABLE), None),
        (2, pod_record(phase="Pending", quota_gate=0), None),
        (2, pod_record(phase="Failed"), None),
        (2, pod_record(phase="Succeeded"), None),
        (2, pod_record(exits=(Exit("main", 1),)), None),
        (2, pod_record(deletion_grace=30), None),
        (2, pod_record(ended_at=5), None),
    ],
)
def test_only_a_pod_that_starts_well_and_is_not_the_last_can_wait(lacking, pod, left):
    assert Lull(lacking, patience=7).after(pod) == (left and Lull(left, patience=7))


@pytest.mark.parametrize(("ready", "expected", "lull"), [(1, 10, Lull(9, 1)), (500, 5000, Lull(4500, 5))])
def test_a_lull_grows_with_the_job(ready, expected, lull):
    assert lull_for(ready, expected) == lull


def test_a_job_has_lulls_only_until_it_has_been_ready():
    scenario = Scenario.running(appwrapper(job(pods=2)), [pod_record("a")])
    assert scenario.plan.lull.lacking == 1
    assert scenario.step(pods=[pod_record("a"), pod_record("b")]).plan.lull is None
    assert scenario.step(pods=[pod_record("a"), pod_record("b", ready=False)]).plan.lull is None
