"""When a cleared `suspend` is enough to start."""

import pytest

from appwrapper.kinds.base import Verdict
from appwrapper.kueue.workload import Workload
from appwrapper.lifecycle.plan import Delete, Live
from tests.manifests import appwrapper, job
from tests.unit.scenario import UID, Scenario

ASSIGNED = {"template": job(pods=2), "podSetInfos": [{"labels": {"a": "b"}}]}


def workload(**fields):
    return Workload(
        **{"name": "w", "uid": "w", "job_uid": UID, "queue": "q", "admitted": True, "counts": (2,), **fields}
    )


@pytest.mark.parametrize(
    ("component", "queue", "generation", "facts", "reason"),
    [
        (ASSIGNED, "q", 2, {"workload": workload()}, "Resuming"),
        (ASSIGNED, "q", 2, {"workload": workload(admitted=False)}, "NotAdmitted"),
        (ASSIGNED, "q", 2, {"workload": workload(counts=(1,))}, "NotAdmitted"),
        (ASSIGNED, "q", 2, {"workload": workload(counts=(1, 1))}, "NotAdmitted"),
        (ASSIGNED, "q", 2, {}, "NotAdmitted"),
        (job(pods=2), "q", 2, {"workload": workload()}, "NotAdmitted"),
        (job(pods=2), "q", 2, {}, "WaitingForWorkload"),
        (job(pods=2), "other", 2, {"workload": workload()}, "WaitingForWorkload"),
        (job(pods=2), None, 2, {"workload": workload(queue="", admitted=False)}, "NotAdmitted"),
        (job(pods=2), "q", 2, {"kueue_installed": False}, "Resuming"),
        (job(pods=2), "q", 1, {}, "Resuming"),
        (job(pods=2), None, 1, {}, "Resuming"),
        (job(pods=2), None, 2, {}, "Resuming"),
    ],
)
def test_gate(component, queue, generation, facts, reason):
    scenario = Scenario(appwrapper(component, queue=queue), generation=generation).step(**facts)
    assert scenario.condition("QuotaReserved") == (str(reason == "Resuming"), reason)
    if reason == "Resuming" and generation > 1:
        assert Live.WORKLOAD in scenario.confirmed


def test_a_queue_label_that_kueue_ignores_delays_the_start_by_a_minute():
    scenario = Scenario(appwrapper(job(), queue="q", spec={"suspend": True})).step()
    assert scenario.suspend(False).step(after=5000).step(after=60).phase == "Suspended"
    assert scenario.step(after=1).phase == "Resuming"


def test_a_retry_waits_while_the_workload_is_evicted():
    scenario = Scenario.running(appwrapper(ASSIGNED, queue="q")).update(verdict=Verdict(False)).step().vanish()
    assert scenario.step(after=100, workload=workload(admitted=False)).phase == "Resetting"
    assert scenario.step(workload=workload()).phase == "Resuming"


@pytest.mark.parametrize("undercharged", [False, True])
def test_an_undercount_is_deleted_only_where_kueue_would_not_notice_it(undercharged):
    short = workload(counts=(1,), undercharged=undercharged)
    scenario = Scenario(appwrapper(ASSIGNED, queue="q"), generation=2).step(workload=short)
    assert (scenario.phase, scenario.plan.actions) == ("Suspended", (Delete(short),) * undercharged)
