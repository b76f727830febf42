"""Folders that are built once, and named after what they were built from."""

import hashlib
import shutil
import time

from appwrapper.tools.sandbox.install import cache_directory

HOME = cache_directory() / "real-nodes"
SCRATCH = HOME / "scratch"
_BUILT = HOME / "built"


def cached(name, inputs, build):
    """Returns the folder that `build(folder)` fills, and calls that only if `inputs` are new.

    The folder is renamed into place, so it is complete or absent.
    """
    key = hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]
    folder = _BUILT / f"{name}-{key}"
    if not folder.exists():
        began = time.monotonic()
        staging = empty_folder(SCRATCH / folder.name)
        build(staging)
        _BUILT.mkdir(exist_ok=True)
        staging.rename(folder)
        print(f"Built {name} in {time.monotonic() - began:.0f}s")
    folder.touch()
    return folder


def prune():
    """Removes what nothing has asked for in a day, since every change to the source leaves some layers behind."""
    yesterday = time.time() - 24 * 3600
    for folder in _BUILT.iterdir():
        if folder.stat().st_mtime < yesterday:
            folder.rename(empty_folder(SCRATCH / folder.name))  # A half-removed folder must not pass for complete.


def empty_folder(path):
    remove_folder(path)
    path.mkdir(parents=True)
    return path


def remove_folder(path):
    if path.exists():
        shutil.rmtree(path)
