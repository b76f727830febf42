"""Mixed AppWrappers behind Kueue, while the controller, the API server and the network between them fail."""

import os
import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
import yaml

from appwrapper.api import names
from appwrapper.api.resource import AppWrapper
from appwrapper.kueue.workload import Workload
from appwrapper.lifecycle.facts.records import Pod
from appwrapper.tools.sandbox import cluster
from tests.chaos.cases import Outcome, act_as_users, case_at, first_release_case_at
from tests.chaos.proxy import FAULTS
from tests.chaos.record import Record, violations
from tests.chaos.storm import BYSTANDERS, IS_SHORT, SIZE, VICTIMS, Storm
from tests.chaos.upgrade import REPLICAS, go_back_to_the_first_release, upgrade
from tests.clouds.machine_apis import ClusterApi, OpenShift
from tests.clouds.manager import Manager
from tests.clouds.setup import assert_nothing_is_left, set_up
from tests.integration.harness import Sandbox, Team, eventually

SEEDS = os.environ.get("CHAOS_SEEDS", "1").split(",")
MODES = os.environ.get("CHAOS_MODES", "own").split(",")  # `make chaos` has both.
SUBMISSION_TIME = 15 if IS_SHORT else 45
BEFORE_THE_UPGRADE = 0 if IS_SHORT else SIZE // 4  # So many are submitted to the first release.
CLOUDS = (OpenShift, partial(Manager, hosted=True), Manager, partial(ClusterApi, versions=["v1beta1"]))
MOST_NODES = max(3, SIZE // 25)


@pytest.fixture
def sandbox(tmp_path, mode):
    config = tmp_path / "config.yaml"
    config.write_text(yaml.safe_dump({"appwrapper": {"enableKueueIntegrations": mode == "own", "nodesOnDemand": True}}))
    shape = cluster.Shape(nodes=8, config_file=config, api_server_flags=("--storage-media-type=application/json",))
    cluster.up(tmp_path, shape, print)
    yield Sandbox(tmp_path)
    cluster.down(tmp_path)


@pytest.fixture
def cloud(sandbox, seed, mode):
    """Its quota exceeds its cap, and some machines fail. A timeout only requeues, so no outcome depends on one."""
    turn = int(seed) + (2 if mode == "own" else 0)  # So any four seeds in a row give each mode every cloud.
    with CLOUDS[turn % len(CLOUDS)](Team(sandbox, "chaos")) as cloud:
        cloud.fates["gpu"] = [] if isinstance(cloud, Manager) else ["work", "fail"] * (SIZE // 20)
        patient = {"timeout": "60s", "replaceAfter": "1h", "retryLimit": 1000, "retryPause": "1s"}
        set_up(cloud, gpus=4 * (MOST_NODES + 2), maxNodes=MOST_NODES, **patient)
        yield cloud


def run_through_an_upgrade(sandbox, record, submit):
    """Upgrades once the first release has finished some jobs, and has others under way."""

    def is_in_mid_run():
        phases = Counter(each.status.phase for each in record.wrappers())
        return phases["Succeeded"] + phases["Failed"] > 2 and phases["Running"] and phases["Suspended"]

    go_back_to_the_first_release(sandbox)
    submit()
    eventually(is_in_mid_run)
    upgrade(sandbox)


def await_the_end(storm, record, expected):
    def unfinished():
        storm.revive()
        found = {each.name: each.status for each in record.wrappers() if each.namespace == storm.team.namespace}
        finished = {name for name, status in found.items() if status.phase in ("Succeeded", "Failed")}
        released = {name for name in finished if not found[name].conditions.holds("QuotaReserved")}
        return {name: found.get(name) for name in (found.keys() | expected.keys()) - (released & expected.keys())}

    eventually(lambda: not unfinished(), unfinished, patience=300, interval=1)


def assert_only_the_right_objects_remain(team, cases):
    eventually(lambda: team.charged() == 0)
    eventually(lambda: not any(Workload.parse(each).is_held for each in team.list("Workload")))
    succeeded = {name for name, each in cases.items() if each.outcome and each.outcome.phase == "Succeeded"}
    kept = {name for name, each in cases.items() if each.keeps}

    def owners(*kinds):
        return {each["metadata"]["labels"][names.NAME_LABEL] for kind in kinds for each in team.list(kind)}

    assert owners("Pod", "Job", "Deployment") <= succeeded
    assert owners("Service") - succeeded == kept


def assert_all_was_exercised(record, proxy, mode):
    raws = [raw for _, _, raw in record.changes]
    statuses = [AppWrapper.parse(raw).status for raw in raws if raw["kind"] == "AppWrapper"]
    assert {"Paused", "RestartRequested"} <= {each.reason for each in statuses}
    workloads = [raw for raw in raws if raw["kind"] == "Workload"]
    assert any(each.replaces and each.admitted for each in map(Workload.parse, workloads)) == (mode == "own")
    if not IS_SHORT:
        assert proxy.injected.keys() == {*FAULTS, "410"}
        assert any("reclaimablePods" in raw.get("status", {}) for raw in workloads) == (mode == "own")


@pytest.mark.long
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", SEEDS)
def test_no_invariant_breaks(sandbox, cloud, seed, mode):
    rng, team, record, others = random.Random(seed), cloud.team, Record(sandbox), cloud.others()
    team.add_queue(gpus=max(4, SIZE // 10))
    urgent = team.urgent()
    early = {(name := f"early-{i}"): first_release_case_at(i)(name, rng, urgent) for i in range(BEFORE_THE_UPGRADE)}
    late = {(name := f"aw-{i}"): case_at(i, mode)(name, rng, urgent) for i in range(SIZE - BEFORE_THE_UPGRADE)}
    cases = early | late
    expected = {name: each.outcome for name, each in cases.items() if each.outcome}
    expected |= dict.fromkeys(VICTIMS, Outcome("Failed"))
    storm, done = Storm(team, rng, urgent), threading.Event()
    users = []
    with ThreadPoolExecutor() as threads:

        def submit(batch, seconds):
            users.append(threads.submit(act_as_users, team, record, batch, done, seconds))

        try:
            if early:
                run_through_an_upgrade(sandbox, record, partial(submit, early, 5))
            storm.submit_victims()
            submit(late, SUBMISSION_TIME)
            storm.blow()
            storm.await_webhooks()
            await_the_end(storm, record, expected)
            assert {
                each.name: Outcome.of(each.status) for each in map(AppWrapper.parse, team.list("AppWrapper"))
            } == expected
            for name, retries in BYSTANDERS.items():
                assert storm.bystanders.finished("Succeeded", name).retries == retries
            assert_nothing_is_left(cloud, others)
            assert 0 < cloud.peak <= MOST_NODES
            assert_only_the_right_objects_remain(team, cases)
        finally:
            done.set()
            storm.proxy.close()
            for each in users:
                each.result()
    print(Counter(raw["kind"] for _, _, raw in record.changes), storm.proxy.injected)
    recorded = {raw["metadata"]["name"] for _, _, raw in record.changes if raw["kind"] == "AppWrapper"}
    assert recorded == {*cases, *VICTIMS, *BYSTANDERS}
    assert_all_was_exercised(record, storm.proxy, mode)
    assert list(violations(record.changes)) == []
    undying = [change for change in record.changes if change[2]["kind"] != "Pod" or not Pod.parse(change[2]).finished]
    assert any(violations(undying)), "the check must notice pods that never end"
    assert not [name for name in REPLICAS if "Traceback" in storm.processes.log(name).read_text()]
