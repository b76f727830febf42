import pytest

from appwrapper.api.outages import Outage, extended_deadline, joined
from appwrapper.api.policy import NEVER
from appwrapper.kube.outages import OutageMonitor


@pytest.mark.parametrize(
    ("outages", "due"),
    [
        ([], 1061),
        ([(900, 950)], 1061),  # It was over, recovery included, before the period began.
        ([(1061, 1200)], 1061),  # The period was over first.
        ([(1010, 1020)], 1081),
        ([(1010, 1080)], 1161),
        ([(900, 1040)], 1131),
        ([(1010, 1080), (1150, 1160)], 1181),  # The second falls into the time that the first has added.
        ([(1010, 1080), (1090, 1100)], 1161),  # The second falls into the recovery from the first.
        ([(1010, NEVER)], NEVER),
    ],
)
def test_a_period_of_a_minute_stands_still_in_an_outage(outages, due):
    assert extended_deadline(1000, 60, map(Outage._make, outages)) == due


def test_a_period_of_nothing_is_not_lengthened():
    assert extended_deadline(1000, 0, [Outage(990, 1100)]) == 0


def test_two_replicas_accounts_of_an_outage_become_one():
    assert joined([Outage(10, 20), Outage(40, 50)], [Outage(11, 22)]) == ((10, 22), (40, 50))
    assert joined([Outage(each, each + 1) for each in range(0, 100, 10)], [])[0] == (50, 51)


@pytest.mark.parametrize(("failures", "during", "after"), [(1, (), ()), (2, ((10, NEVER),), ((10, 70),))])
def test_it_takes_two_failures_in_a_row(failures, during, after):
    returns = []
    monitor = OutageMonitor(None, "", lambda: returns.append(monitor.outages))
    for count in range(failures):
        monitor.note_failure(10 + count)
    assert (monitor.outages, monitor.is_up) == (during, not during)
    monitor.note_answer(70)
    assert (monitor.outages, monitor.is_up, returns) == (after, True, [after] * len(after))
