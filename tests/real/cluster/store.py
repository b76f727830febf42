"""A containerd root that holds every image, unpacked. Importing is slow, so each node starts from a clone of it."""

import json
import os
import shutil

from tests.real.cluster.cache import HOME, SCRATCH, empty_folder, remove_folder
from tests.real.cluster.commands import UNSHARE, run
from tests.real.cluster.oci import Archive

_STORE = HOME / "containerd"
_CONTENTS = "images.json"  # The manifest of each image in the store.

_CONFIG = """
version = 2
disabled_plugins = ["io.containerd.grpc.v1.cri", "io.containerd.internal.v1.opt"]
"""
_IMPORT = """
mount -t tmpfs tmpfs /run
containerd --config="$1" --root="$2" --log-level=error &
until [ -S /run/containerd/containerd.sock ]; do kill -0 $!; sleep 0.05; done
export CONTAINERD_NAMESPACE=k8s.io
# Without a name, the image that is being replaced would lose its layers to the collector while they are needed.
if ctr images list --quiet | grep -qxF "$4"; then ctr images tag "$4" "$4-replaced"; fi
ctr images import "$3"
ctr images remove --sync "$4-replaced"
kill $!
wait
"""


def update_store(images, search_paths):
    """Imports the images that are new or have changed."""
    for name, image in images.items():
        archive = Archive.of(image)
        manifests = json.loads((_STORE / _CONTENTS).read_text()) if _STORE.exists() else {}
        if manifests.get(name) != json.loads(archive.manifest):
            print(f"Importing {name}")
            _import(name, archive, manifests, search_paths)


def clone_store(root):
    """Makes a containerd root at `root`. Layers never change, so only the databases are real copies."""
    remove_folder(root)
    run("cp", "--archive", "--link", _STORE, root)
    for database in root.glob("*/*.db"):
        database.unlink()
        shutil.copy(_STORE / database.relative_to(root), database)
    (root / _CONTENTS).unlink()


def _import(name, archive, manifests, search_paths):
    """Works on a clone, so that an interruption cannot damage the store."""
    work = empty_folder(SCRATCH / "import")
    root, config, packed = work / "root", work / "config.toml", work / "image.tar"
    if _STORE.exists():
        clone_store(root)
    config.write_text(_CONFIG)
    present = {layer["digest"].removeprefix("sha256:") for each in manifests.values() for layer in each["layers"]}
    archive.write(packed, name, omitted=present)
    run(*UNSHARE, "--net", "sh", "-euc", _IMPORT, "sh", config, root, packed, name, env=os.environ | search_paths)
    (root / _CONTENTS).write_text(json.dumps(manifests | {name: json.loads(archive.manifest)}))
    if _STORE.exists():
        _STORE.rename(work / "old")
    root.rename(_STORE)
