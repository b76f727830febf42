"""The parts of the goodput benchmark that need no cluster."""

from xml.etree import ElementTree

import pytest

from appwrapper.formats.problems import SetupError
from tests.real.goodput import figures, results
from tests.real.goodput.chart import curve, draw_chart
from tests.real.goodput.contenders import CONTENDERS, manifests
from tests.real.goodput.figures import Sighting
from tests.real.goodput.journal import parse_journal
from tests.real.goodput.schedule import FAULTS, make_schedule
from tests.real.goodput.table import markdown_table

# A fault strikes at 15. The old process saves once more, and rank 1 needs two launches.
JOURNAL = parse_journal("""\
1.0 0 launched
1.1 1 launched
8.0 0 starting after step 0
10.0 0 saved step 50, loss 0.5
12.0 0 saved step 100, loss 0.4
14.0 0 saved step 150, loss 0.3
16.0 0 saved step 200, loss 0.2
20.0 1 launched
21.0 0 launched
22.0 1 launched
30.0 0 saved step 250, loss 0.1
32.0 0 saved step 3""")


def slot(fault, recovery, progress, controller=None):
    measured = {"recovery_seconds": recovery, "restarts": 1, "controller_seconds": controller, "progress": progress}
    return {"fault": fault, "rank": 0, "seconds": 20, **measured}


RUN = {
    "date": "2026-01-02",
    "steps_per_second": 25,
    "slots": [
        slot("kill", 12.2, [[12, 50], [14, 100]], {"to_delete": 0.1, "to_create": 0.25}),
        slot("hang", None, []),
    ],
}


def test_a_seed_gives_one_schedule_with_every_fault_once():
    assert make_schedule(1) == make_schedule(1) != make_schedule(2)
    assert sorted(each.fault for each in make_schedule(1)) == sorted(FAULTS)


def test_choosing_a_fault_and_a_scale_keeps_its_victim():
    [whole] = [each for each in make_schedule(3) if each.fault == "drain"]
    assert make_schedule(3, 0.5, ["drain"]) == [whole._replace(seconds=whole.seconds / 2)]


def test_the_rate_is_taken_between_checkpoints():
    assert figures.steps_per_second(JOURNAL, 9, 15) == 25


def test_only_a_new_process_ends_a_recovery():
    assert figures.recovery_seconds(JOURNAL, 15, 40) == 15
    assert figures.recovery_seconds(JOURNAL, 15, 29) is None


def test_a_slot_counts_only_its_own_steps_and_restarts():
    assert figures.progress(JOURNAL, 15, 40) == [[1, 50], [15, 100]]
    assert figures.restarts(JOURNAL, 15, 40) == 2
    assert figures.restarts(JOURNAL, 15, 19) == 0


def test_training_has_stopped_when_nothing_is_saved():
    assert figures.is_training(JOURNAL, 17)
    assert not figures.is_training(JOURNAL, 25)


@pytest.mark.parametrize(
    ("seen", "expected"),
    [
        ({2: "failed", 3: "failed", 4: "deleted", 5: "gone", 7: "gone", 8: "created"}, (2, 1)),
        ({2: "failed", 3: "gone", 4: "deleted", 9: "created"}, (2, 5)),
        ({4: "deleted", 5: "gone", 6: "created", 8: "failed"}, (0, 1)),
    ],
)
def test_the_controllers_share_leaves_out_the_wait_for_pods(seen, expected):
    waits = figures.controller_seconds([Sighting(*each) for each in seen.items()], 1, 10)
    assert (waits["to_delete"], waits["to_create"]) == expected


def test_a_controller_that_made_no_new_job_has_no_share():
    assert figures.controller_seconds([Sighting(0, "created"), Sighting(2, "deleted")], 1, 10) is None


def test_the_table_counts_a_slot_without_recovery_in_full():
    assert markdown_table({"go": RUN}).splitlines()[2:] == [
        "| A rank is killed | 12 s, 1 restart |",
        "| The controller's own share of that | 0.35 s |",
        "| A rank hangs | not within 20 s, 1 restart |",
        "| Steps a second, undisturbed | 25.0 |",
        "| **Share of the undisturbed steps** | **10%** |",
        "| Measured on | 2026-01-02 |",
    ]


def test_the_line_stays_level_while_nothing_is_saved():
    assert curve(RUN) == [(0, 0), (12, 0), (12, 50), (14, 100), (20, 100), (40, 100)]


def test_the_picture_names_the_faults_and_the_contenders():
    words = {each.text for each in ElementTree.fromstring(draw_chart({"go": RUN, "job": RUN}))}
    assert words >= {"A rank is killed", "A rank hangs", "go: 10%", "job: 10%"}


def test_results_are_merged_by_contender_and_only_for_one_schedule(tmp_path):
    path = tmp_path / "results.json"
    results.save_run(path, "job", RUN | {"steps_per_second": 1})
    results.save_run(path, "go", RUN)
    results.save_run(path, "job", RUN)
    runs = results.load_runs(path)
    assert list(runs.items()) == [("go", RUN), ("job", RUN)]
    results.require_schedule(runs, results.schedule_of(RUN))
    with pytest.raises(SetupError, match="another schedule"):
        results.require_schedule(runs, make_schedule(1))


@pytest.mark.parametrize("contender", CONTENDERS)
def test_every_contender_waits_in_the_queue(contender):
    assert manifests(contender, "q")[-1]["metadata"]["labels"] == {"kueue.x-k8s.io/queue-name": "q"}
