from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from appwrapper.api import names
from appwrapper.capacity.rules.facts import MachineStatus
from appwrapper.capacity.rules.ledger import Ledger
from appwrapper.formats.values import as_amounts
from tests.unit.capacity.supply_world import STAGES, World, check_states, demand

pytestmark = pytest.mark.capacity

TIMEOUT, IDLE, REPLACE = 1201, 601, 301


@pytest.mark.parametrize("state", [{"reserved_at": ""}, {"stopping": True}, {"ended": True}, {"checks": ()}])
def test_nothing_is_bought_without_quota(state):
    assert World().reserve("x").change("x", **state).settle().bought == []


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"ready": False}, "is not Ready"),
        ({"unschedulable_reason": "cordoned"}, "is cordoned"),
        ({"allocatable": as_amounts({"pods": 9})}, "offers only gpu 0 of 4"),
        ({"labels": {"zone": "b"}}, "has the label zone=b, where its flavor has a"),
    ],
)
def test_a_job_starts_only_on_nodes_that_can_take_it(fields, words):
    world = World()
    world.facts["flavor_labels"] = {"cloud": {"zone": "a"}}
    world.reserve("x", 2).settle().boot("m0").boot("m1", **fields).settle()
    assert (world.state("x"), f"1 of 2 nodes ready in group a (Node m1 {words})" in str(world.entry("x"))) == (
        "Pending",
        True,
    )
    assert world.boot("m1").settle().state("x") == "Ready"
    assert world.nodes["m1"].labels == {"zone": "a", **world.entry("x")["podSetUpdates"][0]["nodeSelector"]}
    assert [each["key"] for each in world.nodes["m1"].taints] == [names.ON_DEMAND_TAINT]


def test_a_job_in_another_flavor_is_ready_at_once():
    world = World().reserve("x", flavor="owned", gpu=1).settle()
    assert (world.state("x"), "podSetUpdates" in world.entry("x"), world.ledger) == ("Ready", False, Ledger())


@pytest.mark.parametrize(
    ("flavor", "state", "words"), [("cloud", "Pending", "concurrentAdmissionPolicy"), ("owned", "Ready", "no nodes")]
)
def test_nothing_is_bought_for_a_variant_whose_pods_could_not_use_it(flavor, state, words):
    world = World().reserve("x", flavor=flavor, gpu=1).change("x", variant=True).settle()
    assert (world.state("x"), world.bought, world.ledger) == (state, [], Ledger())
    assert words in world.entry("x")["message"]


def test_a_job_that_started_before_its_queue_had_the_check_gets_nothing():
    world = World().reserve("x").change("x", admitted=True).settle()
    assert (world.state("x"), world.bought) == ("Ready", [])


def test_a_ready_that_outlives_its_quota_is_taken_back():
    world = World().reserve("x").settle().boot().settle().change("x", reserved_at="").settle()
    assert (world.state("x"), "podSetUpdates" in world.entry("x"), world.held("x")) == ("Pending", False, {})


def test_idle_nodes_are_shared_out_and_only_the_shortfall_is_bought():
    world = World().running("x", 4).finish("x").settle().reserve("y", 1).reserve("z", 2, 3).settle()
    assert (len(world.held("y")), len(world.held("z")), len(world.bought), world.state("y")) == (1, 5, 6, "Ready")


@pytest.mark.parametrize(
    "workloads", [{"y": "_a:2"}, {"y": "a:2_"}, {"y": "a:2", "z": ""}, {"y": "", "z": "", "zz": ""}]
)
def test_a_pod_set_with_a_choice_takes_the_idle_node_that_no_other_needs(workloads):
    world = World(("a", "b")).running("x", 1, 1, requested="a:2_b").finish("x").settle()
    for uid, requested in workloads.items():
        world.reserve(uid, *[1] * (requested.count("_") + 1), requested=requested)
    assert ({world.settle().state(each) for each in workloads}, len(world.bought)) == ({"Ready"}, 3)


def test_nodes_from_before_an_edit_are_not_handed_over():
    world = World().running("x").finish("x")
    world.configure(groups={"a": replace(world.supply.groups["a"], instance_type="new")}).reserve("y").settle()
    assert world.held("y") == {"m1": "a"}


def test_the_idle_time():
    world = World().running("x").finish("x").settle()
    assert world.wake_at == world.now + IDLE
    assert world.settle(IDLE - 1).released == []
    assert (world.settle(1).released, world.ledger) == (["m0"], Ledger())


def test_an_earlier_jobs_pods_keep_their_node_and_delay_the_next_job_only_so_long():
    world = World(idle_time=0).running("x").change("x", ended=True).settle().reserve("y").settle()
    assert (world.held("y"), "still has an earlier job's pods" in world.entry("y")["message"]) == ({"m0": "a"}, True)
    assert (world.settle(REPLACE).held("y"), world.released) == ({"m1": "a"}, [])
    assert world.vacate("x").settle().released == ["m0"]


def test_a_decision_is_due_when_an_earlier_jobs_pods_will_count_as_stuck():
    world = World().running("x").change("x", ended=True).settle()
    assert world.wake_at == world.now + REPLACE
    assert world.reserve("y").settle().wake_at == world.now + REPLACE


def test_a_decision_is_due_at_each_deadline_of_a_claim():
    world = World().reserve("x").settle()
    assert world.wake_at == world.now + TIMEOUT
    assert world.fail("m0").settle().wake_at == world.now + 61
    assert world.settle(61).boot().settle().wake_at is None
    assert world.alter("m1", ready=False).settle().wake_at == world.now + REPLACE


def test_the_cap_is_for_whole_gangs_in_order():
    world = World(max_nodes=4).running("x", 2).reserve("large", 3).settle(1).reserve("small", 1).settle(1)
    assert len(world.bought) == 2
    assert len(world.reserve("urgent", 1, priority=1).settle().held("urgent")) == 1
    assert [len(world.finish("x").settle().held(each)) for each in ("large", "small")] == [3, 0]


def test_idle_nodes_of_another_group_make_room():
    world = World(("a", "big"), max_nodes=3).running("x", 3).finish("x").reserve("y", 2, gpu=8).settle()
    assert (list(world.held("y").values()), len(world.released)) == (["big", "big"], 2)


def test_a_larger_group_is_chosen_if_only_that_fits_the_cap():
    assert list(World(("a", "big"), max_nodes=2).reserve("x", 4).settle().held("x").values()) == ["big", "big"]


def test_a_lowered_cap_leaves_no_job_half_served():
    world = World().running("x", 2).reserve("y", 2).reserve("z", 2).settle().configure(max_nodes=5).settle()
    assert ([len(world.held(each)) for each in "xyz"], len(world.machine_statuses)) == ([2, 2, 0], 5)


def test_supplies_are_taken_in_one_order():
    world = World().reserve("x")
    world.facts["earlier_checks"] = frozenset(["first"])
    for state, bought in (("Pending", []), ("Ready", ["m0"])):
        world.change("x", checks=check_states(world.entry("x"), {"name": "first", "state": state}))
        assert world.settle().bought == bought


def test_a_waiting_job_follows_a_changed_request():
    world = World(("a", "b")).reserve("x", 2).settle()
    world.node_requests["x"] = "b"
    assert list(world.settle().held("x").values()) == ["b", "b"]


def test_a_cloud_that_fails_at_once_is_not_asked_at_once_again():
    world = World().reserve("x").settle().fail("m0").settle(60)
    assert world.bought == ["m0"]
    assert (world.settle(1).bought, world.released) == (["m0", "m1"], ["m0"])


def test_a_timeout_names_the_last_failure_and_moves_the_whole_gang():
    world = World(("a", "b")).reserve("x", 2).settle().boot("m0").fail("m1").settle(61).settle(TIMEOUT - 61)
    assert (list(world.held("x").values()), world.released) == (["b", "b"], ["m1", "m2"])
    words = "Group a gave 1 of 2 nodes in 20m: Machine m1 has failed: no capacity. Trying group b"
    assert ("NodesTimedOut", words) in [(each.reason, each.message) for each in world.events]


def test_the_back_off_grows_until_the_rejection_and_the_reason_stays():
    world, answers = World(), []
    for _ in range(4):
        entry = world.reserve("x").settle().settle(TIMEOUT).entry("x")
        answers.append((entry["state"], entry.get("requeueAfterSeconds")))
        assert (world.evict("x").settle().entry("x")["message"], world.ledger) == (entry["message"], Ledger())
    assert answers == [("Retry", 60), ("Retry", 120), ("Retry", 240), ("Rejected", None)]


@pytest.mark.parametrize(("left", "evictions"), [(-99, 0), (0, 0), (60, 1)])
def test_we_evict_once_kueue_has_noted_the_back_off_and_only_then(left, evictions):
    world = World().reserve("x").settle().settle(TIMEOUT)
    assert len(world.change("x", requeue_at=world.now + left).decide().evictions) == evictions
    assert world.change("x", stopping=True).decide().evictions == []


def test_getting_its_nodes_gives_a_job_its_retries_back():
    world = World().reserve("x").settle().settle(TIMEOUT).evict("x").settle(1).reserve("x").settle()
    assert (world.entry("x")["retryCount"], world.boot().settle().entry("x").get("retryCount")) == (1, None)


@pytest.mark.parametrize(("limit", "state"), [(1, "Retry"), (0, "Rejected")])
def test_a_started_job_keeps_its_placement_until_it_is_evicted(limit, state):
    world = World(retry_limit=limit).running("x")
    placement = world.entry("x")["podSetUpdates"]
    entry = world.vacate("x").fail("m0").settle(61).settle(TIMEOUT).entry("x")
    assert (entry["state"], entry["podSetUpdates"]) == (state, placement)


def test_a_failed_node_of_a_renamed_group_is_replaced_by_its_like():
    world = World(groups=("a", "big")).running("x", 2)
    groups = world.supply.groups
    world.configure(groups={"big": replace(groups["big"], instance_type="big"), "b": replace(groups["a"], name="b")})
    assert world.fail("m0").settle(61).held("x") == {"m1": "a", "m2": "b"}


@pytest.mark.parametrize(("is_restored", "replacement"), [(True, "a"), (False, "big")])
def test_a_job_leaves_a_removed_group_only_when_it_needs_a_node(is_restored, replacement):
    world = World(groups=("a", "big")).running("x", 2)
    groups = world.supply.groups
    world.configure(groups={"big": groups["big"]}).settle(5)
    if is_restored:
        world.configure(groups=groups).settle(5)
    assert world.fail("m0").settle(61).held("x") == {"m1": "a", "m2": replacement}


@pytest.mark.parametrize(
    ("edit", "words"), [({"groups": {}}, "no longer has that group"), ({"max_nodes": 1}, "the cap of 1 leaves no room")]
)
def test_what_keeps_a_replacement_from_being_ordered_is_named(edit, words):
    assert words in World().running("x", 2).configure(**edit).fail("m0").settle(61).entry("x")["message"]


def test_a_cap_of_nothing_is_a_pause():
    world = World().running("x").reserve("y").settle().configure(max_nodes=0).reserve("z").settle().settle(TIMEOUT)
    assert ([world.state(each) for each in "xyz"], list(world.machine_statuses)) == (
        ["Ready", "Pending", "Pending"],
        ["m0"],
    )
    assert world.configure(max_nodes=3).settle().boot().settle().state("z") == "Ready"


@pytest.mark.parametrize("retry_limit", [0, 3])
def test_a_job_that_loses_a_node_during_a_pause_keeps_the_others(retry_limit):
    world = World(retry_limit=retry_limit).running("x", 2).configure(max_nodes=0).settle()
    world.facts["undeployed"] = frozenset(["x"])
    world.vacate("x").fail("m0").settle().settle(61).settle(TIMEOUT).settle(TIMEOUT)
    assert (world.state("x"), world.held("x")) == ("Pending", {"m1": "a"})
    assert world.entry("x")["message"] == "1 of 2 nodes ready in group a (the cap of 0 leaves no room)"
    assert world.configure(max_nodes=2).settle().held("x") == {"m1": "a", "m2": "a"}
    assert world.settle(TIMEOUT).state("x") == ("Retry" if retry_limit else "Rejected")


def test_a_verdict_that_could_not_be_written_buys_nothing_more():
    world = World().reserve("x").settle()
    world.now += TIMEOUT
    for _ in range(3):
        world.step(only=("orders", "releases"))
    assert (world.bought, world.settle().state("x")) == (["m0"], "Retry")


@pytest.mark.parametrize(
    ("fields", "is_replaced"),
    [({"ready": False}, True), ({"unschedulable_reason": "cordoned"}, False), ({"allocatable": {}}, False)],
)
def test_a_node_is_not_taken_from_pods_that_may_be_working(fields, is_replaced):
    world = World().running("x").alter("m0", **fields).settle().settle(REPLACE - 1)
    assert world.released == []
    assert world.settle(1).released == ["m0"] * is_replaced
    assert world.vacate("x").settle().settle(REPLACE).held("x") == {"m1": "a"}


def test_a_node_that_recovers_in_time_is_kept():
    world = World().running("x").alter("m0", ready=False).settle()
    assert world.state("x") == "Pending"
    world.settle(REPLACE - 1).alter("m0", ready=True).settle().settle(TIMEOUT)
    assert (world.state("x"), world.bought, world.released) == ("Ready", ["m0"], [])


def test_a_running_job_is_not_stopped_for_want_of_a_replacement():
    world, groups = World(("a", "small", "big")).running("x", 2).fail("m0").settle(61), []
    for _ in range(3):
        groups.append(list(world.settle(TIMEOUT).held("x").values()))
    assert (groups, world.state("x")) == ([["a", "big"], ["a", "a"], ["a", "big"]], "Pending")
    assert world.vacate("x").settle(TIMEOUT).state("x") == "Retry"


def test_a_timeout_leaves_a_node_its_time_to_recover():
    world = (
        World().running("x", 3).fail("m0").settle(61).settle(TIMEOUT - 6).alter("m1", ready=False).settle().settle(6)
    )
    assert world.released == ["m0", "m3"]


def test_pods_on_other_nodes_count_as_work():
    world = World().reserve("x")
    world.change("x", demands=(*world.workloads["x"].demands, demand(flavor="owned"))).settle().boot().settle().start(
        "x"
    )
    assert world.vacate("x").fail("m0").settle(61).settle(TIMEOUT).state("x") == "Pending"
    world.facts["undeployed"] = frozenset("x")
    assert world.settle(TIMEOUT).state("x") == "Retry"


def test_a_partition_that_hides_the_nodes_and_the_provider_costs_no_node():
    world = World().running("x")
    world.facts["machine_statuses"] = None
    world.alter("m0", ready=False).settle().settle(REPLACE).alter("m0", ready=True).facts.clear()
    assert (world.settle().held("x"), world.released) == ({"m0": "a"}, [])


def test_a_node_that_comes_back_before_its_release_keeps_its_pods():
    world = World().running("x").alter("m0", ready=False).settle()
    world.now += REPLACE
    world.step(only=())
    assert world.alter("m0", ready=True).settle().released == []
    assert world.vacate("x").settle().released == ["m0"]


def test_nodes_that_came_while_no_controller_ran_are_in_time():
    world = World(("a", "b")).reserve("x", 3).settle().boot().settle(TIMEOUT)
    assert (world.state("x"), len(world.bought)) == ("Ready", 3)


def test_nodes_that_cannot_be_labelled_are_not_held_for_ever():
    world = World().reserve("x").settle().boot()
    for _ in range(2):
        world.now += TIMEOUT
        world.step(only=("check_updates",))
    assert (world.state("x"), "is not labelled yet" in world.entry("x")["message"]) == ("Retry", True)


def test_an_idle_node_that_has_lost_a_device_is_not_handed_over():
    world = World().running("x", 2).alter("m0", allocatable={}).finish("x").reserve("y", 2).settle()
    assert list(world.held("y")) == ["m1", "m2"]


def test_no_part_of_a_gang_is_bought_while_stuck_pods_fill_the_cap():
    world = World(max_nodes=4).running("x", 2).change("x", ended=True).settle().settle(IDLE).reserve("y", 4)
    assert (world.settle().settle(TIMEOUT).state("y"), len(world.bought)) == ("Pending", 2)
    assert len(world.vacate("x").settle().held("y")) == 4


def test_nor_while_a_release_hangs():
    world = World(max_nodes=2, idle_time=0).running("x").finish("x")
    world.step(only=())
    world.reserve("y", 2)
    for _ in range(3):
        world.step(only=("check_updates", "orders"))
        world.now += TIMEOUT
    assert (world.state("y"), world.bought) == ("Pending", ["m0"])


def test_a_lost_claim_is_rebuilt_from_the_nodes_in_use():
    world = World().running("x", 2)
    world.ledger, world.node_requests["x"] = Ledger(), "a:8"
    assert (world.settle().state("x"), list(world.held("x")), world.ledger.claims[0].count) == (
        "Ready",
        ["m0", "m1"],
        2,
    )


def test_while_the_provider_is_away_idle_nodes_still_serve_and_none_is_forgotten():
    world = World().running("x", 2).finish("x").settle()
    world.facts |= {"machine_statuses": None, "outage": "no answer"}
    assert world.reserve("y").settle().state("y") == "Ready"
    assert "(no answer)" in world.settle(IDLE).reserve("z").settle().entry("z")["message"]
    assert (len(world.ledger.machines), len(world.bought)) == (3, 2)


def test_an_inactive_supply_rejects_nobody_and_keeps_releasing():
    world = World().running("x").finish("x").settle().configure(groups={})
    world.facts["active"] = False
    assert (world.reserve("y").settle(IDLE).state("y"), world.released) == ("Pending", ["m0"])


def test_an_order_that_lands_late_is_released():
    world = World()
    world.machine_statuses["late"] = MachineStatus("a")
    assert world.settle().released == ["late"]


UIDS = st.sampled_from("wxyz")
MOVES = st.one_of(
    st.tuples(st.just("reserve"), UIDS, st.lists(st.integers(1, 3), min_size=1, max_size=2)),
    st.tuples(st.sampled_from(["start", "evict", "finish"]), UIDS),
    st.tuples(st.sampled_from(["boot", "boot", "fail"]), st.integers(0, 5)),
    st.tuples(st.just("wait"), st.sampled_from([1, 61, REPLACE, IDLE, TIMEOUT])),
    st.tuples(st.just("forget")),
)


def play(world, move, *details):
    workload = world.workloads.get(details[0]) if details else None
    if move == "reserve" and not (workload and (workload.reserved_at or workload.ended)):
        world.now += 1
        world.reserve(details[0], *details[1])
    elif move in ("start", "evict", "finish") and workload and workload.has_quota:
        if move != "start" or (world.settle().state(workload.uid) == "Ready" and not workload.admitted):
            getattr(world, move)(workload.uid)
    elif move in ("boot", "fail") and world.machine_statuses:
        getattr(world, move)(list(world.machine_statuses)[details[0] % len(world.machine_statuses)])
    elif move == "wait":
        world.now += details[0]
    elif move == "forget":
        world.ledger = Ledger()


@pytest.mark.long
@settings(max_examples=150)
@given(st.lists(st.tuples(MOVES, st.sets(st.sampled_from(STAGES))), min_size=8, max_size=30))
def test_a_kill_at_any_point_leaks_nothing_and_every_job_is_served(script):
    world = World(("a", "big"), max_nodes=5, retry_limit=99)
    for move, reached in script:
        play(world, *move)
        world.step(only=reached)
        assert len(world.machine_statuses) <= 5
        assert world.machine_statuses.keys() <= {each.name for each in world.ledger.machines}
    for _ in range(12):
        world.settle(61).boot().settle()
        for uid, workload in world.workloads.items():
            if workload.has_quota and world.state(uid) != "Pending":
                world.finish(uid)
    assert not [uid for uid, workload in world.workloads.items() if workload.has_quota]
    assert (world.settle().settle(IDLE).machine_statuses, world.ledger) == ({}, Ledger())
    assert sorted(world.bought) == sorted(set(world.released))
