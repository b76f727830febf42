"""MCAD's quota scenarios, converted and run on Kueue."""

import pytest

from tests.commands import printed, run_on
from tests.manifests import SCRIPTED, container, job
from tests.mcad import amounts, item, medal_tree, old_wrapper, subtree


class Converted:
    def __init__(self, team, tree):
        self._team, self._tree = team, tree
        team.sandbox.access.apply(self._migrate())

    def _migrate(self, *wrappers):
        return printed(run_on([*self._tree, *wrappers], "migrate", "--preemption", "-n", self._team.namespace))

    def submit(self, name, leaf, cpu, memory=0, gpus=0, *, priority=0, pods=1):
        pod_spec = {"containers": [container(resources={"limits": amounts(cpu, memory, gpus)})], **SCRIPTED}
        labels = {self._team.namespace: leaf} if leaf else {}
        work = item(job(name, pods=pods, pod_spec=pod_spec), completionstatus="Complete")
        *others, wrapper = self._migrate(old_wrapper(work, name=name, labels=labels, priority=priority))
        if priority:
            self._team.sandbox.access.apply(each for each in others if each["kind"] == "WorkloadPriorityClass")
        self._team.create(wrapper)

    def runs(self, name):
        self._team.until("Running", name)

    def waits(self, name, words):
        self._team.workload(name, lambda workload: words in str(workload.get("status")))
        self._team.until("Suspended", name)

    def finish(self, name):
        self._team.play(self._team.pods(1, name)[0], "Succeeded")
        self._team.finished("Succeeded", name)


@pytest.fixture
def medals(team):
    return Converted(team, medal_tree(team.namespace))


def test_priority_and_the_root_cap(team, medals):
    medals.submit("low", "gold", 600)
    medals.runs("low")
    medals.submit("high", "gold", 600, priority=1000)
    medals.runs("high")
    medals.waits("low", "Preempted")
    medals.submit("first", "bronze", 400, priority=1000)
    medals.runs("first")
    medals.submit("second", "bronze", 400, priority=1000)
    medals.waits("second", "insufficient unused quota for cpu")
    assert team.phases("high")[-3:] == ["Suspended", "Resuming", "Running"]


def test_a_hard_limit(medals):
    medals.submit("capped", "bronze", 1000)
    medals.waits("capped", "maximum capacity (900m)")
    medals.submit("borrowing", "silver", 1000)
    medals.runs("borrowing")


def test_release(medals):
    medals.submit("first", "bronze", 900, 300)
    medals.runs("first")
    medals.submit("second", "bronze", 900, 300)
    medals.waits("second", "insufficient unused quota")
    medals.finish("first")
    medals.finish("second")


def test_an_unknown_leaf_waits_and_the_default_leaf_borrows(medals):
    medals.submit("stray", "platinum", 100)
    medals.waits("stray", "LocalQueue platinum doesn't exist")
    medals.submit("unlabelled", None, 900, 300)
    medals.finish("unlabelled")


def test_borrowing_and_reclaim(team):
    each = amounts(1000, 600, 8)
    tree = [
        subtree("", team.namespace, root=amounts(2000, 1200, 16)),
        subtree("root", team.namespace, gold=each, silver=each),
    ]
    queues = Converted(team, tree)
    queues.submit("borrower", "silver", 500, 300, 8, pods=2)
    queues.runs("borrower")
    queues.submit("owner", "gold", 500, 300, 8)
    queues.runs("owner")
    queues.waits("borrower", "InCohortReclamation")


def test_a_hard_inner_node_caps_its_leaves(team):
    name = team.namespace
    middle = subtree("root", name, hard=["dept"], dept={"cpu": 2}, other={"cpu": 6})
    queues = Converted(
        team, [subtree("", name, root={"cpu": 8}), middle, subtree("dept", name, a={"cpu": 1}, b={"cpu": 1})]
    )
    queues.submit("over", "a", 2001)
    queues.waits("over", "maximum capacity (2)")
    queues.submit("within", "a", 2000)
    queues.runs("within")
