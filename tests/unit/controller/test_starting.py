"""What the loop writes, on a simulated clock, when pods become ready after a long wait."""

from contextlib import closing

import pytest

from appwrapper.api import names
from appwrapper.config.settings import Config
from tests.manifests import appwrapper, job, typed
from tests.unit.controller.api_server import NAMESPACE, ApiServer
from tests.unit.controller.cluster import Kubelet, run_controllers
from tests.unit.controller.replica import KEY, Replica, SimulatedLoop

TICK = 0.25


@pytest.mark.parametrize(
    ("ready_after", "written"),
    [
        ([0, 0.25, 0.5], [(0.5, "3/3")]),
        ([0, 0.5], [(1, "2/3")]),
        ([0, 0.5, 3], [(1, "2/3"), (3, "3/3")]),
    ],
)
def test_pods_that_become_ready_within_a_second_share_one_write(ready_after, written):
    server = ApiServer()
    server.create(typed("v1", "Namespace", NAMESPACE))
    server.create(appwrapper(job(pods=3), spec={"suspend": False}))
    replica = Replica(server, Config(), server.serve, forbidden_kind=None)
    replica.lead()
    writes = []

    def run_until(moment):
        while server.now < moment:
            replica.catch_up()
            before = server.objects[names.KIND, KEY.name]
            if replica.is_woken or (replica.wake_at and replica.wake_at <= server.now):
                loop.run_until_complete(replica.take_turn())
            if (after := server.objects[names.KIND, KEY.name]) != before:
                writes.append((server.now, after["status"]["readyPods"]))
            server.now += TICK

    with closing(SimulatedLoop(server, lambda _: replica.catch_up())) as loop:
        run_until(server.now + 1)
        run_controllers(server)
        run_until(server.now + 30)
        writes.clear()
        began = server.now
        for pod, delay in zip(server.all("Pod"), ready_after, strict=False):
            run_until(began + delay)
            Kubelet(server).step(pod, finish=False)
        run_until(began + 20)

    assert [(moment - began, count) for moment, count in writes] == written
