"""What a node has on its disk before its first boot: the configuration of containerd, CNI, kubelet and kube-proxy."""

import json
from urllib.parse import urlsplit

import yaml

from appwrapper.tools.sandbox import catalog
from tests.real.cluster import credentials, images, network
from tests.real.cluster.layout import DIRECTORY, FEATURE_GATES, NUMA_WORKER
from tests.real.cluster.packages import node_programs
from tests.real.cluster.store import clone_store

_CONTAINERD = """
version = 2
disabled_plugins = ["io.containerd.internal.v1.opt"]

[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "{pause}"
restrict_oom_score_adj = true  # Lowering the score needs CAP_SYS_RESOURCE, which a container's root may lack.
disable_apparmor = true
disable_hugetlb_controller = true
cni = {{ bin_dir = "{plugins}", conf_dir = "{folder}/cni" }}
"""


def node_folder(node):
    return DIRECTORY / "nodes" / node


def containerd_root(node):
    return node_folder(node) / "var/lib/containerd"


def provision(site, node):
    folder = node_folder(node)
    for name in ("bin", "cni", "var/lib", "var/log"):
        (folder / name).mkdir(parents=True)
    for program in ("kubelet", "kube-proxy"):
        (folder / "bin" / program).symlink_to(site.tools.program(catalog.KUBERNETES, program))
    clone_store(containerd_root(node))

    server = f"https://{network.CONTROL_PLANE_ADDRESS}:{urlsplit(site.access.server).port}"
    (folder / "kubelet.kubeconfig").symlink_to(credentials.write_kubeconfig(site, node, server))
    proxy_kubeconfig = credentials.write_kubeconfig(site, credentials.KUBE_PROXY, server)
    plugins = next(node_programs().glob("usr/lib*/cni"))
    (folder / "containerd.toml").write_text(_CONTAINERD.format(pause=images.PAUSE, plugins=plugins, folder=folder))
    (folder / "cni/pods.conflist").write_text(json.dumps(_cni(node)))
    (folder / "kubelet.yaml").write_text(yaml.safe_dump(_kubelet(node)))
    (folder / "kube-proxy.yaml").write_text(yaml.safe_dump(_kube_proxy(proxy_kubeconfig)))


def _cni(node):
    bridge = {
        "type": "bridge",
        "bridge": "cni0",
        "isDefaultGateway": True,
        "hairpinMode": True,
        "ipam": {"type": "host-local", "subnet": network.pod_range(node)},
    }
    return {"cniVersion": "1.0.0", "name": "pods", "plugins": [bridge]}


def _kubelet(node):
    config = {
        "apiVersion": "kubelet.config.k8s.io/v1beta1",
        "kind": "KubeletConfiguration",
        "authentication": {
            "anonymous": {"enabled": False},
            "webhook": {"enabled": True},
            "x509": {"clientCAFile": str(credentials.CLIENT_AUTHORITIES)},
        },
        "authorization": {"mode": "Webhook"},
        "readOnlyPort": 0,
        "featureGates": dict.fromkeys(FEATURE_GATES, True),
        "cgroupDriver": "cgroupfs",
        "failCgroupV1": False,
        "failSwapOn": False,
        "oomScoreAdj": 0,
        "clusterDNS": [network.CONTROL_PLANE_ADDRESS],
        "clusterDomain": "cluster.local",
        "resolvConf": "",
        "volumePluginDir": "/var/lib/kubelet/volume-plugins",
        # The disk is the host's, and nothing could pull a collected image again.
        "imageGCHighThresholdPercent": 100,
        "evictionHard": {"memory.available": "100Mi", "nodefs.available": "100Mi"},
    }
    if node == NUMA_WORKER:
        config["cpuManagerPolicy"] = "static"
        config["topologyManagerPolicy"] = "single-numa-node"
        config["kubeReserved"] = {"cpu": "100m"}  # The static policy demands some.
    return config


def _kube_proxy(kubeconfig):
    return {
        "apiVersion": "kubeproxy.config.k8s.io/v1alpha1",
        "kind": "KubeProxyConfiguration",
        "clientConnection": {"kubeconfig": str(kubeconfig)},
        "mode": "iptables",
        # What comes from elsewhere is masqueraded. Otherwise a pod on another node answers the API server directly.
        "clusterCIDR": network.ALL_PODS_RANGE,
        # Zero leaves these alone. Some belong to the whole host.
        "conntrack": {"maxPerCore": 0, "tcpEstablishedTimeout": "0s", "tcpCloseWaitTimeout": "0s"},
        "oomScoreAdj": 0,
    }
