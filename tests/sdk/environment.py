"""codeflare-sdk pins versions that clash with ours, so it gets a virtual environment in the sandbox's cache."""

import subprocess
import sys

from filelock import FileLock

from appwrapper.tools.sandbox.install import cache_directory

VERSION = "0.33.1"  # The last that makes AppWrappers.
# It allows any later Kubernetes client, but cannot build a cluster with release 37's models.
PACKAGES = (f"codeflare-sdk=={VERSION}", "kubernetes==34.1.0")


def sdk_python():
    """Installs it on first use."""
    home = cache_directory() / f"codeflare-sdk-{VERSION}-python{sys.version_info.major}.{sys.version_info.minor}"
    python = home / "bin" / "python"
    home.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(home.with_name("codeflare-sdk.lock")):
        stamp = home / "installed"
        if not python.exists() or not stamp.exists() or tuple(stamp.read_text().split()) != PACKAGES:
            subprocess.run([sys.executable, "-m", "venv", "--clear", home], check=True)
            subprocess.run([python, "-m", "pip", "install", "--quiet", "--no-compile", *PACKAGES], check=True)
            stamp.write_text(" ".join(PACKAGES))
    return python


if __name__ == "__main__":
    sdk_python()
