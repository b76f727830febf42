"""The cgroups (version 1) that hold the nodes: one for the cluster in each hierarchy, with a child for each node."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tests.integration.harness import eventually
from tests.real.cluster.layout import DIRECTORY

_RECORD = DIRECTORY / "cgroups.json"
# All nodes together would otherwise get the CPU time of one process on a busy machine.
_CPU_SHARES = 4096


class Hierarchy(NamedTuple):
    controllers: str  # As mount takes them, such as "cpu,cpuacct" or "name=systemd".
    mount_point: Path
    own_cgroup: Path


def hierarchies():
    """Returns the cgroup v1 hierarchies that this process is in."""
    found = []
    for line in Path("/proc/self/cgroup").read_text().splitlines():
        _, controllers, path = line.split(":", 2)
        mount_point = Path("/sys/fs/cgroup", controllers.removeprefix("name="))
        if controllers and mount_point.exists():
            found.append(Hierarchy(controllers, mount_point, mount_point / path.lstrip("/")))
    return found


def create_for_cluster():
    """Makes the cluster's cgroups below our own, so that our limits hold for the nodes too."""
    cgroups = [each.own_cgroup / f"appwrapper-real-{os.getpid()}" for each in hierarchies()]
    _RECORD.write_text(json.dumps([str(each) for each in cgroups]))
    for cgroup in cgroups:
        _create(cgroup)
        if (cgroup / "cpu.shares").exists():
            (cgroup / "cpu.shares").write_text(str(_CPU_SHARES))


def create_for_node(node):
    """Returns the node's new cgroups."""
    cgroups = [each / node for each in _recorded()]
    for cgroup in cgroups:
        _create(cgroup)
    return cgroups


def remove_for_node(node):
    for cgroup in _recorded():
        _remove(cgroup / node)


def remove_for_cluster():
    for cgroup in _recorded():
        _remove(cgroup)


def _recorded():
    return [Path(each) for each in json.loads(_RECORD.read_text())] if _RECORD.exists() else []


def _create(cgroup):
    cgroup.mkdir()
    for name in ("cpuset.cpus", "cpuset.mems"):  # They start empty, and then no process can join.
        if (cgroup / name).exists():
            (cgroup / name).write_text((cgroup.parent / name).read_text())


def _remove(cgroup):
    """Removes a cgroup and those below it. The kernel refuses until their killed processes have gone."""

    def try_to_remove():
        for folder, _, _ in os.walk(cgroup, topdown=False):
            with suppress(OSError):
                Path(folder).rmdir()
        return not cgroup.exists()

    eventually(try_to_remove, lambda: f"{cgroup} still holds processes")
