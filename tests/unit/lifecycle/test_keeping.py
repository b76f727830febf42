"""Components that survive a retry, and components that do not run again."""

from dataclasses import replace

import pytest

from appwrapper.api import names
from appwrapper.kinds.base import Verdict
from appwrapper.lifecycle.ownership import inherited
from appwrapper.lifecycle.plan import SetFinalizers
from tests.manifests import annotated, appwrapper, job, pod_template, typed
from tests.unit.lifecycle.troubles import RANKS, crash, rank, restart, training
from tests.unit.scenario import Scenario, created

CLAIM = typed("v1", "PersistentVolumeClaim", "data")
DONE = Verdict(True)


def deleted(scenario):
    return {name for name, _ in scenario.step().deletions}


ENDINGS = {
    "reset": crash,
    "suspension": lambda scenario: scenario.suspend().step(),
    "failure": lambda scenario: crash(scenario.change(settings={"retryLimit": "0"})),
    "success TTL": lambda scenario: scenario.update(verdict=DONE).step(pods=[]).step(after=10**6),
    "deletion": lambda scenario: scenario.change(deleting=True).step(),
}


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("keep", ["never", "untilDeleted", "forever"])
def test_what_is_deleted(keep, ending):
    scenario = ENDINGS[ending](training(job(pods=2), annotated(CLAIM, keep=keep)))
    stays = keep == "forever" or (keep == "untilDeleted" and ending != "deletion")
    assert deleted(scenario) == ({"job"} if stays else {"job", "data"})
    if stays:
        scenario.step(components=scenario.components[1:], pods=[])
        assert not scenario.status.deployed or SetFinalizers(()) in scenario.plan.actions
        assert deleted(scenario) == set(), "it is no leftover"


@pytest.mark.parametrize(("keep", "is_owned"), [("untilDeleted", True), ("forever", False)])
def test_the_next_attempt_finds_it_under_the_same_generated_name(keep, is_owned):
    scenario = training(job(pods=2), annotated({**CLAIM, "metadata": {"generateName": "data-"}}, keep=keep))
    name = scenario.components[1].name
    _, body = restart(crash(scenario))
    assert (body["metadata"]["name"], bool(body["metadata"]["ownerReferences"])) == (name, is_owned)


def left_behind(**labels):
    return created({**CLAIM, "metadata": {"name": "data", "labels": {names.UID_LABEL: "earlier", **labels}}})


@pytest.mark.parametrize(
    ("keep", "found", "phase"),
    [
        ("forever", left_behind(**{names.KEEP_LABEL: "forever"}), "Running"),
        ("untilDeleted", left_behind(**{names.KEEP_LABEL: "forever"}), "Running"),
        ("never", left_behind(**{names.KEEP_LABEL: "forever"}), "Failed"),
        ("forever", left_behind(), "Failed"),
    ],
)
def test_a_later_run_uses_what_was_left_for_it_and_never_deletes_it(keep, found, phase):
    scenario = Scenario(appwrapper(job(), annotated(CLAIM, keep=keep))).step().step()
    scenario.components = [created(scenario.plan.actions[0].body), found]
    assert scenario.step(creations=dict(enumerate(scenario.components))).phase == phase
    unmarked = tuple(replace(each, settings={}) for each in scenario.wrapper.components)
    assert "data" not in deleted(scenario.change(components=unmarked, deleting=True))


def test_a_slip_in_the_annotation_keeps_the_component():
    assert deleted(crash(training(job(pods=2), annotated(CLAIM, keep="forver")))) == {"job"}


def test_one_that_was_labelled_by_hand_does_not_pass_for_the_go_controllers():
    scenario = Scenario(appwrapper(job(), annotated(CLAIM, keep="forever"))).step().step()
    by_hand = replace(left_behind(**{names.KEEP_LABEL: "forever"}), stamp="")
    scenario.step(creations={0: created(scenario.plan.actions[0].body), 1: by_hand})
    assert (scenario.phase, inherited(scenario.wrapper)) == ("Running", False)


def test_one_that_has_been_made_again_by_another_run_is_not_deleted():
    scenario = training(job(pods=2), annotated(CLAIM, keep="forever")).update(1, uid="new", stamp="another")
    assert deleted(scenario.suspend().step()) == {"job"}


@pytest.mark.parametrize("template", [job("kept"), typed("example.com/v1", "Widget", "kept", spec=pod_template())])
def test_nothing_that_has_pods_is_kept(template):
    scenario = training(job(pods=2), annotated(template, keep="forever")).update(1, stands_alone=True)
    assert deleted(scenario.suspend().step()) == {"job", "kept"}


@pytest.mark.parametrize(
    ("run_once", "verdict", "again"),
    [("true", DONE, ["job"]), ("true", None, ["job", "prepare"]), ("false", DONE, ["job", "prepare"])],
)
def test_a_component_that_has_succeeded_need_not_run_again(run_once, verdict, again):
    scenario = training(job(pods=2), annotated(job("prepare"), runOnce=run_once))
    scenario.update(1, verdict=verdict).step(pods=[*RANKS, rank("p", phase="Succeeded", component=1)])
    assert deleted(crash(scenario)) == {"job", "prepare"}
    assert [body["metadata"]["name"] for body in restart(scenario)] == again
    if again == ["job"]:
        assert [body["metadata"]["name"] for body in restart(crash(scenario))] == again
        assert scenario.status.ready_pods == "3/3"
        assert scenario.update(verdict=DONE).step(pods=[]).phase == "Succeeded"
