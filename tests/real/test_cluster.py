"""The cluster itself: that it is closed, and that its means of making trouble do what the other tests rely on."""

import json
import socket

import pytest

from appwrapper.tools.sandbox.access import loopback_session
from tests.integration.harness import eventually
from tests.manifests import container, pod
from tests.real.cluster.commands import run
from tests.real.cluster.layout import NODES


def start(team, manifest):
    """Creates a bare pod, and returns it once it runs."""
    name = team.create(manifest)["metadata"]["name"]
    return in_phase(team, "Running", name)


def in_phase(team, phase, name="pod"):
    eventually(lambda: team.get("Pod", name)["status"]["phase"] == phase, lambda: team.get("Pod", name)["status"])
    return team.get("Pod", name)


def ending(team):
    """Returns the exit code and the reason of the pod's container, once the pod has failed."""
    terminated = in_phase(team, "Failed")["status"]["containerStatuses"][0]["state"]["terminated"]
    return terminated["exitCode"], terminated["reason"]


def test_both_replicas_are_ready_on_the_system_node(cluster):
    replicas = cluster.replicas()
    assert [each["spec"]["nodeName"] for each in replicas] == [cluster.system_node] * 2
    assert [each["status"]["containerStatuses"][0]["ready"] for each in replicas] == [True, True]


@pytest.mark.filterwarnings("ignore:Unverified HTTPS request")  # A kubelet signs its own serving certificate.
def test_kubelets_serve_only_those_with_the_right(cluster, team):
    token = team.kubectl("create", "token", "default").strip()
    session = loopback_session()
    session.verify = False
    for node in NODES:
        [address] = [
            each["address"] for each in cluster.node(node)["status"]["addresses"] if each["type"] == "InternalIP"
        ]
        url = f"https://{address}:10250/pods"
        assert session.get(url, timeout=30).status_code == 401
        assert session.get(url, headers={"Authorization": f"Bearer {token}"}, timeout=30).status_code == 403


def test_there_is_no_route_out(cluster):
    if cluster.way == "kind":
        pytest.skip("kind's nodes are on Docker's network, from which they pull Kueue")
    # The tests share the control plane's network namespace. Its only links lead to the nodes.
    assert {name for _, name in socket.if_nameindex()} == {"lo", "nodes", "node1", "node2", "node3"}
    command = ("ip", "-json", "route")
    for table in (run(*command), *(cluster.run_on(node, *command) for node in NODES)):
        destinations = {route["dst"] for route in json.loads(table)}
        pod_ranges = {each for each in destinations if each.startswith("10.244.")}
        assert destinations - pod_ranges == {"10.200.0.0/24", "10.96.0.0/16"}


def test_a_pod_reaches_a_service_on_another_node_by_name(cluster, team):
    server = pod("server", "echo hello > index.html; httpd -f -p 8080", nodeName=cluster.workers[0])
    server["metadata"]["labels"] = {"app": "server"}
    start(team, server)
    team.kubectl("expose", "pod/server", "--port=8080")
    client = "until wget -q -O - http://server:8080; do sleep 0.5; done"
    team.create(pod("client", client, nodeName=cluster.workers[1]))
    assert "hello" in team.logs(in_phase(team, "Succeeded", "client"))

    if cluster.way == "namespaces":  # The tests then run where the API server does, which calls webhooks like this.
        socket.create_connection((team.get("Service", "server")["spec"]["clusterIP"], 8080), timeout=30).close()


def test_a_killed_container_ends_with_137(cluster, team):
    cluster.kill(start(team, pod()))
    assert ending(team) == (137, "Error")


def test_the_runtime_lists_a_container_whose_pod_is_gone(cluster, team):
    node = start(team, pod(terminationGracePeriodSeconds=600))["spec"]["nodeName"]
    team.delete("Pod", "pod")
    eventually(lambda: team.list("Event", fieldSelector="reason=Killing"))  # The kubelet's 600 seconds have begun.
    gone = team.delete("Pod", "pod", gracePeriodSeconds=0)
    assert team.get("Pod", "pod") is None
    assert [(each.pod, each.name) for each in cluster.containers(node, team.namespace)] == [("pod", "main")]
    cluster.kill(gone)
    eventually(lambda: not cluster.containers(node, team.namespace))


def test_the_numa_worker_rejects_a_pod_that_no_numa_node_can_hold(cluster, team):
    guaranteed = container(resources={"limits": {"cpu": 1000, "memory": "16Mi"}})
    team.create(pod(containers=[guaranteed], nodeName=cluster.numa_worker))
    assert in_phase(team, "Failed")["status"]["reason"] == "TopologyAffinityError"


@pytest.mark.exclusive
@pytest.mark.parametrize(
    ("runtime_state", "expected"), [(True, (255, "Unknown")), (False, (137, "ContainerStatusUnknown"))]
)
def test_a_power_cut_ends_containers(cluster, team, runtime_state, expected):
    node = start(team, pod())["spec"]["nodeName"]
    cluster.cut_power(node)
    cluster.boot(node, runtime_state=runtime_state)
    assert ending(team) == expected
