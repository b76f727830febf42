"""The cluster's network: a bridge beside the control plane, and a veth pair to each node. Nothing has a default route.

These functions must run inside the cluster's own network namespace.
"""

from pathlib import Path

from tests.real.cluster.commands import run
from tests.real.cluster.layout import NODES, SYSTEM_NODE

CONTROL_PLANE_ADDRESS = "10.200.0.1"
KUBERNETES_SERVICE_ADDRESS = "10.96.0.1"
SERVICE_RANGE = "10.96.0.0/16"
ALL_PODS_RANGE = "10.244.0.0/16"
_BRIDGE = "nodes"


def node_address(node):
    return f"10.200.0.{10 + _number(node)}"


def pod_range(node):
    return f"10.244.{_number(node)}.0/24"


def namespace_path(node):
    return Path("/run/netns", node)


def create_bridge():
    _ip(
        "link set lo up",
        f"link add {_BRIDGE} address {_mac_address(0)} type bridge",
        f"address add {CONTROL_PLANE_ADDRESS}/24 dev {_BRIDGE}",
        f"link set {_BRIDGE} up",
        *(f"route add {pod_range(node)} via {node_address(node)}" for node in NODES),
        # The API server calls webhooks through their Service, which that node's kube-proxy resolves.
        f"route add {SERVICE_RANGE} via {node_address(SYSTEM_NODE)}",
    )
    filtering = Path("/proc/sys/net/bridge/bridge-nf-call-iptables")
    if filtering.exists():
        filtering.write_text("0")


def plug_in(node):
    """Gives the node a new network namespace, with the same addresses as at its last boot."""
    _ip(
        f"netns add {node}",
        f"link add {_port(node)} type veth peer name eth0 address {_mac_address(_number(node))} netns {node}",
        f"link set {_port(node)} master {_BRIDGE} up",
    )
    _ip(
        "link set lo up",
        f"address add {node_address(node)}/24 dev eth0",
        "link set eth0 up",
        f"route add {SERVICE_RANGE} dev eth0",
        *(f"route add {pod_range(other)} via {node_address(other)}" for other in NODES if other != node),
        prefix=("nsenter", f"--net={namespace_path(node)}"),
    )


def unplug(node):
    _ip(f"link delete {_port(node)}", f"netns delete {node}")


def _ip(*commands, prefix=()):
    run(*prefix, "ip", "-batch", "-", stdin="\n".join(commands) + "\n")


def _number(node):
    return NODES.index(node) + 1


def _port(node):
    return f"node{_number(node)}"


def _mac_address(number):
    """They are fixed, so that no neighbour's ARP cache is stale after a boot."""
    return f"02:00:00:00:00:{number + 1:02x}"
