"""Causing each fault, and mending the cluster afterwards."""

import time

from tests.real.goodput.contenders import FLAG_FOLDER

_BROKEN_FLAG = f"{FLAG_FOLDER}/broken"  # The launcher sees it as /node/broken.
_SIGNALS = {"kill": "SIGKILL", "hang": "SIGSTOP"}


def strike(cluster, fault, pod):
    """Harms the rank in this pod, or its node. Returns the time at which the harm began."""
    node = pod["spec"]["nodeName"]
    container = pod["status"]["containerStatuses"][0]["containerID"].removeprefix("containerd://")
    began = time.time()
    match fault:
        case "kill" | "hang":
            cluster.run_on(node, "ctr", "--namespace=k8s.io", "tasks", "kill", f"--signal={_SIGNALS[fault]}", container)
        case "drain":
            cluster.drain(node)
        case "reboot":
            cluster.cut_power(node)
            cluster.boot(node)
        case "dead-node":
            cluster.cut_power(node)
        case "bad-node":
            cluster.run_on(node, "touch", _BROKEN_FLAG)
        case _:
            raise ValueError(f"there is no fault called {fault}")
    return began


def mend(cluster):
    """Returns when every worker is sound and takes pods. A frozen rank stays frozen until its job is deleted."""
    cluster.restore()
    for node in cluster.workers:
        cluster.run_on(node, "rm", "-f", _BROKEN_FLAG)
