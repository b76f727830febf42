"""Packages from conda-forge and from the host's apt sources, unpacked into the cache and never installed."""

import os
from contextlib import suppress
from functools import cache

from appwrapper.formats.problems import SetupError
from appwrapper.tools.sandbox.install import install_from_conda_forge
from tests.real.cluster.cache import SCRATCH, cached, empty_folder
from tests.real.cluster.commands import run

_NODE_PACKAGES = ("containerd", "runc", "containernetworking-plugins", "iproute2", "iptables")
_COREDNS = "coredns ==1.8.4"

_APT_CONFIG = """
Dir::State::lists "{folder}/lists";
Dir::Cache "{folder}/cache";
Debug::NoLocking "true";
APT::Sandbox::User "root";
Acquire::Languages "none";
// The host's hooks would refresh or clean the host's own caches.
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
"""


def node_programs():
    """Returns a folder with the programs that a node needs besides Kubernetes, laid out like a root file system."""

    def build(root):
        unpack_debian(_NODE_PACKAGES, root, with_missing_dependencies=True)
        for family in ("iptables", "ip6tables"):  # Installing the package would make these links.
            for suffix in ("", "-save", "-restore"):
                (root / "usr/sbin" / f"{family}{suffix}").symlink_to("xtables-nft-multi")
        unpack_conda([_COREDNS], root, "opt/coredns")

    return cached("node-programs", [_NODE_PACKAGES, _COREDNS], build)


def search_paths(root):
    """Returns the environment variables with which the programs unpacked in `root` and their libraries are found."""
    programs = [root / each for each in ("usr/sbin", "usr/bin", "sbin", "bin", "opt/coredns/bin")]
    libraries = [*root.glob("usr/lib/*-linux-gnu"), *root.glob("lib/*-linux-gnu")]
    return {
        "PATH": os.pathsep.join([*map(str, programs), os.environ["PATH"]]),
        "LD_LIBRARY_PATH": os.pathsep.join(map(str, libraries)),
        "XTABLES_LIBDIR": str(next(root.glob("usr/lib/*/xtables"))),
    }


def unpack_conda(specs, root, prefix):
    """Unpacks packages into `root`/`prefix`, for a container in which `root` is the root."""
    try:
        install_from_conda_forge(specs, root / prefix, prefix=f"/{prefix}", scratch=SCRATCH)
    except Exception as error:  # rattler's errors have no common base.
        raise SetupError(f"cannot get {', '.join(specs)} from conda-forge: {error}") from error


def unpack_debian(packages, root, *, with_missing_dependencies=False):
    """Unpacks packages into `root`. None of their scripts runs, so no daemon starts."""
    downloads = empty_folder(SCRATCH / "debs")
    if with_missing_dependencies:
        options = ["--download-only", "--reinstall", "--no-install-recommends", "--yes"]
        run(*_apt_get(), "install", *options, f"--option=Dir::Cache::archives={downloads}", *packages)
    else:
        run(*_apt_get(), "download", *packages, cwd=downloads)
    for package in downloads.glob("*.deb"):
        run("dpkg", "--extract", package, root)


@cache
def _apt_get():
    """Returns an apt-get command with fresh package lists of its own. The host's may be stale or absent."""
    folder = empty_folder(SCRATCH / "apt")
    (folder / "lists/partial").mkdir(parents=True)
    (folder / "cache/archives/partial").mkdir(parents=True)
    config = folder / "apt.conf"
    config.write_text(_APT_CONFIG.format(folder=folder))
    command = ("apt-get", f"--config-file={config}")
    with suppress(SetupError):  # A source that fails may be one we do not need. If we do, the download says so.
        run(*command, "update")
    return command
