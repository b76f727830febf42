"""The way to a cluster where a Docker engine runs: kind, through pytest-kind."""

import base64
import shutil
from contextlib import contextmanager, suppress

import yaml
from pytest_kind import KindCluster

from appwrapper.formats.problems import SetupError
from appwrapper.tools.manifests import SHIPPED
from appwrapper.tools.sandbox import catalog, kueue
from appwrapper.tools.sandbox.access import write_kubeconfig
from appwrapper.tools.sandbox.files import write_private
from appwrapper.tools.sandbox.kueue_choice import choose_kueue
from appwrapper.tools.sandbox.processes import signals_deferred
from tests.integration.harness import eventually
from tests.real.cluster import images
from tests.real.cluster.commands import run
from tests.real.cluster.install import install_controller, install_crds, kubectl
from tests.real.cluster.layout import FEATURE_GATES, NUMA_WORKER, SHARED_FOLDER, SYSTEM_NODE, WORKERS

_NAME = SYSTEM_NODE.removesuffix("-control-plane")
_KIND = catalog.CondaTool("kind", "0.30.0", packages=("kubernetes-kind",), programs=("kind",), seconds=5, megabytes=15)
_KUEUE = "https://github.com/kubernetes-sigs/kueue/releases/download/v{version}/manifests.yaml"

# The real image holds several gigabytes of CUDA, and each worker would get a copy.
_PYTORCH_STAND_IN = """
FROM condaforge/miniforge3
RUN conda create --yes --prefix /opt/pytorch {packages} && conda clean --all --yes
ENV PATH=/opt/pytorch/bin:$PATH
"""
_NUMA_FLAGS = {
    "cpu-manager-policy": "static",
    "topology-manager-policy": "single-numa-node",
    "kube-reserved": "cpu=100m",
}


class Node:
    """A node that is a Docker container."""

    def __init__(self, name):
        self.name = name

    def has_power(self):
        return run("docker", "inspect", "--format={{.State.Running}}", self.name).strip() == "true"

    def power_on(self, *, runtime_state=True):
        run("docker", "start", self.name)
        eventually(self._has_runtime, lambda: f"containerd does not answer on {self.name}", interval=0.5)
        if not runtime_state:
            self.run("crictl", "rmp", "--all", "--force")  # The images stay: nothing could pull ours again.
        self.run("systemctl", "start", "kubelet")

    def power_off(self):
        self.run("systemctl", "disable", "kubelet")  # At the next boot it must wait until we have seen to containerd.
        self.run("ip", "link", "set", "eth0", "down")  # Or the kernel would close each dying connection with a FIN.
        run("docker", "kill", self.name)
        run("docker", "wait", self.name)

    def run(self, *command):
        """Runs a command on the node, and returns what it printed."""
        return run("docker", "exec", self.name, *command)

    def _has_runtime(self):
        with suppress(SetupError):
            return self.run("crictl", "info")
        return False


def obstacle():
    """Returns why this way is closed on this machine, or None."""
    if shutil.which("docker"):
        with suppress(SetupError):
            run("docker", "info")
            return None
    return "it needs a Docker engine, and none is running"


@contextmanager
def running(site):
    """Builds the images, starts the cluster, and deletes it afterwards."""
    if choose_kueue().given_manifests:
        raise SetupError("kind runs only a release of Kueue; set APPWRAPPER_SANDBOX_KUEUE_VERSION, and no manifests")
    site.tools.install([catalog.KUBERNETES, _KIND])  # pytest-kind would download old releases of both.
    _build_images()
    cluster = KindCluster(
        _NAME,
        site.state / "kind.kubeconfig",
        kind_path=site.tools.program(_KIND),
        kubectl_path=site.tools.program(catalog.KUBERNETES, "kubectl"),
    )
    if _NAME in run(cluster.kind_path, "get", "clusters").split():  # pytest-kind would adopt it.
        raise SetupError(f"kind has a cluster called {_NAME}; to remove it: kind delete cluster --name {_NAME}")
    try:
        cluster.create(write_private(site.state / "kind.yaml", yaml.safe_dump(_cluster_config())))
        for image in (images.CONTROLLER, images.PYTORCH):
            cluster.load_docker_image(image)
        _write_administrator_kubeconfig(site, cluster)
        _install_add_ons(site)
        install_controller(site)
        yield
    finally:
        with signals_deferred():
            cluster.delete()
            # What pods wrote belongs to root, so only a container can remove it.
            volume = f"--volume={SHARED_FOLDER}:/shared"
            run("docker", "run", "--rm", volume, images.BUSYBOX, "find", "/shared", "-mindepth", "1", "-delete")
            run("docker", "rmi", images.PYTORCH)  # Our stand-in must not keep a public name on this machine.


def command_prefix():
    """Returns no words, since any process can reach a kind cluster."""
    return []


def _build_images():
    print("Building the images")
    run("docker", "build", f"--tag={images.CONTROLLER}", f"--file={SHIPPED / 'Containerfile'}", SHIPPED)
    packages = " ".join(f'"{each}"' for each in images.PYTORCH_PACKAGES)
    run("docker", "build", f"--tag={images.PYTORCH}", "-", stdin=_PYTORCH_STAND_IN.format(packages=packages))


def _cluster_config():
    nodes = [{"role": "control-plane"}]
    for name in WORKERS:
        shared = {"hostPath": str(SHARED_FOLDER), "containerPath": str(SHARED_FOLDER)}
        node = {"role": "worker", "extraMounts": [shared]}
        if name == NUMA_WORKER:
            patch = {"kind": "JoinConfiguration", "nodeRegistration": {"kubeletExtraArgs": _NUMA_FLAGS}}
            node["kubeadmConfigPatches"] = [yaml.safe_dump(patch)]
        nodes.append(node)
    gates = dict.fromkeys(FEATURE_GATES, True)
    return {"apiVersion": "kind.x-k8s.io/v1alpha4", "kind": "Cluster", "featureGates": gates, "nodes": nodes}


def _write_administrator_kubeconfig(site, cluster):
    """The sandbox's `Access` signs in with a token, where kind's own kubeconfig has a certificate."""
    cluster.kubectl("create", "serviceaccount", "tests", "--namespace=kube-system")
    binding = ["--clusterrole=cluster-admin", "--serviceaccount=kube-system:tests"]
    cluster.kubectl("create", "clusterrolebinding", "tests", *binding)
    token = cluster.kubectl("create", "token", "tests", "--namespace=kube-system", "--duration=24h").strip()
    endpoint = yaml.safe_load(cluster.kubeconfig_path.read_text())["clusters"][0]["cluster"]
    authority = base64.b64decode(endpoint["certificate-authority-data"])
    write_private(site.state / "ca.crt", authority)
    write_kubeconfig(site.kubeconfig, endpoint["server"], authority, token)


def _install_add_ons(site):
    """Puts CoreDNS and Kueue on the system node, where no power cut reaches them."""
    kubectl(site, "taint", "node", SYSTEM_NODE, "node-role.kubernetes.io/control-plane-")
    kubectl(site, "cordon", *WORKERS)

    coredns = site.access.get("/api/v1/namespaces/kube-system/configmaps/coredns")
    corefile = coredns["data"]["Corefile"].replace("ttl 30", "ttl 1").replace("cache 30", "cache 1")
    patch = yaml.safe_dump({"data": {"Corefile": corefile}})
    kubectl(site, "patch", "configmap/coredns", "--namespace=kube-system", f"--patch={patch}")
    kubectl(site, "rollout", "restart", "deployment/coredns", "--namespace=kube-system")

    install_crds(site)
    kubectl(site, "apply", "--server-side", f"--filename={_KUEUE.format(version=choose_kueue().version)}")
    for namespace, name in (("kube-system", "coredns"), (kueue.NAMESPACE, "kueue-controller-manager")):
        kubectl(site, "rollout", "status", f"deployment/{name}", f"--namespace={namespace}", "--timeout=5m")
