"""`status.currentAttempt`: what it says, and what happens where it is missing or stale."""

from dataclasses import replace

import pytest

from appwrapper.api.attempts import NO_ATTEMPT, CurrentAttempt
from appwrapper.api.status import Status
from appwrapper.kinds.base import Progress, Verdict
from tests.manifests import appwrapper, job
from tests.unit.scenario import T0, Scenario, pod_record

READY, FAILED = pod_record("ready"), pod_record("failed", "Failed")
# Each step is the seconds that pass, and then the pods.
LIFE = [(5, [READY]), (10, [FAILED]), (10, [FAILED, READY]), (400, []), (61, [])]


def running(**settings):
    return Scenario.running(appwrapper(job(), **settings))


def pruned(status):
    """Returns the status as an older CRD stores it."""
    return Status.parse({**status.to_json(), "currentAttempt": None})


def after(steps):
    scenario = running()
    for seconds, pods in steps:
        scenario.step(seconds, pods=pods)
    return scenario


def test_a_job_that_has_never_started_has_none():
    status = Scenario(appwrapper(job(), spec={"suspend": True})).step().status
    assert (status.attempt, status.to_json()["currentAttempt"]) == (NO_ATTEMPT, None)


@pytest.mark.parametrize(
    ("steps", "ready_at", "recovered_at", "trouble"),
    [
        (0, 0, 0, None),
        (1, T0 + 5, 0, None),
        (2, T0 + 5, 0, ("FoundFailedPods", T0 + 15, T0 + 76)),
        (3, T0 + 5, T0 + 25, None),
        (4, T0 + 5, T0 + 25, ("InsufficientPodsReady", T0 + 425, T0 + 486)),
        (5, T0 + 5, T0 + 25, ("InsufficientPodsReady", T0 + 425, 0)),
    ],
)
def test_it_follows_the_attempt(steps, ready_at, recovered_at, trouble):
    attempt = after(LIFE[:steps]).status.attempt
    assert replace(attempt, trouble=None) == CurrentAttempt(1, T0, ready_at, recovered_at)
    assert trouble == (
        attempt.trouble and (attempt.trouble.reason, attempt.trouble.started_at, attempt.trouble.deadline)
    )


def test_the_next_attempt_starts_a_new_one():
    scenario = after(LIFE).vanish().step(91)
    assert scenario.status.attempt == CurrentAttempt(2, started_at=scenario.now, ran_before=True)


def test_completed_work_closes_the_trouble():
    scenario = after(LIFE[:2]).update(verdict=Verdict(True)).step(3)
    assert (scenario.status.attempt.trouble, scenario.status.attempt.completed_at) == (None, T0 + 18)
    assert scenario.condition("Unhealthy") == ("False", "Succeeded")


def test_the_deadline_follows_the_annotation():
    scenario = after(LIFE[:2]).change(settings={"failureGracePeriodDuration": "1h"}).step(1)
    assert scenario.status.attempt.trouble.deadline == scenario.plan.wake_at == T0 + 15 + 3601


def test_under_an_older_crd_the_conditions_are_the_same_and_nothing_is_written_at_rest():
    with_record, without = running(), running()
    for seconds, pods in LIFE:
        with_record.step(seconds, pods=pods)
        without.change(status=pruned(without.status)).step(seconds, pods=pods)
        assert without.status.conditions == with_record.status.conditions
        if without.phase == "Running":
            assert without.change(status=pruned(without.status)).step().plan.status is None


@pytest.mark.parametrize("stale", range(len(LIFE) - 1))
def test_a_record_that_an_earlier_release_left_stale_is_not_believed(stale):
    """After a rollback, that release changes the conditions and leaves the record alone."""
    current = after(LIFE[: stale + 1]).status
    stored = {**current.to_json(), "currentAttempt": after(LIFE[:stale]).status.attempt.to_json()}
    assert Status.parse(stored).attempt == pruned(current).attempt


def test_a_recovery_during_a_rollback_is_not_forgotten():
    stored = {**after(LIFE[:3]).status.to_json(), "currentAttempt": after(LIFE[:1]).status.attempt.to_json()}
    assert Status.parse(stored).attempt.recovered_at == T0 + 25


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda component: component["conditions"][-1].update(message="Stage 2 is next"), "reworded"),
        (lambda component: component.pop("deferredPods"), "pruned"),
    ],
)
def test_a_stage_is_known_by_either_its_count_or_its_message(change, why):
    scenario = Scenario.running(appwrapper(job(pods=2))).update(progress=Progress(deferred=1)).step(5, pods=[READY])
    stored = scenario.status.to_json()
    change(stored["componentStatus"][0])
    assert scenario.change(status=Status.parse(stored)).step(100).status.attempt.ready_at == T0 + 5, why
