"""A node that is a set of Linux namespaces. Its methods must run inside the cluster's namespaces."""

from pathlib import Path

from appwrapper.tools.sandbox.processes import Processes
from tests.real.cluster import cgroups, network
from tests.real.cluster.commands import UNSHARE, run
from tests.real.cluster.layout import DIRECTORY
from tests.real.cluster.node_config import containerd_root, node_folder
from tests.real.cluster.store import clone_store

_INIT = Path(__file__).with_name("node-init.sh")
# It joins the cgroups that are listed before `--`, and then runs the rest of its arguments.
_JOIN_CGROUPS = 'while [ "$1" != -- ]; do echo $$ > "$1/cgroup.procs"; shift; done; shift; exec "$@"'


class NamespaceNode:
    def __init__(self, name):
        self.name = name
        self._processes = Processes(DIRECTORY)

    def has_power(self):
        return self.name in self._processes.running()

    def power_on(self, *, runtime_state=True):
        if not runtime_state:
            clone_store(containerd_root(self.name))
        network.plug_in(self.name)
        join_cgroups = ["sh", "-euc", _JOIN_CGROUPS, "sh", *cgroups.create_for_node(self.name), "--"]
        join_network = ["nsenter", f"--net={network.namespace_path(self.name)}"]
        unshare = [*UNSHARE, "--uts", "--ipc", "--cgroup"]
        init = ["sh", _INIT, self.name, network.node_address(self.name), node_folder(self.name), DIRECTORY]
        hierarchies = [f"{each.controllers}:{each.mount_point}" for each in cgroups.hierarchies()]
        self._processes.start(self.name, [*join_cgroups, *join_network, *unshare, *init, *hierarchies])

    def power_off(self):
        network.unplug(self.name)  # First, or the kernel would close each dying connection with a FIN.
        self._processes.kill(self.name)
        cgroups.remove_for_node(self.name)

    def run(self, *command):
        """Runs a command on the node, and returns what it printed."""
        [init] = self._processes.running()[self.name].children()
        return run("nsenter", f"--target={init.pid}", "--mount", "--net", "--pid", *command)
