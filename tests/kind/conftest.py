import os
import shutil
import subprocess

import pytest

from appwrapper.sandbox import catalog
from appwrapper.sandbox.install import Toolbox

KIND = catalog.CondaTool("kind", "0.30.0", packages=("kubernetes-kind",), programs=("kind",), seconds=5, megabytes=15)


@pytest.fixture(scope="session")
def docker():
    program = shutil.which("docker")
    if not program or subprocess.run([program, "info"], capture_output=True, check=False).returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("kind needs a Docker engine, and none is running")
    return program


@pytest.fixture(scope="session")
def kind(docker, request):
    """pytest-kind's cluster, with current programs in place of the old ones that it would download."""
    tools, options = Toolbox(print), request.config.option
    tools.install([catalog.KUBERNETES, KIND])
    options.kind_bin = options.kind_bin or tools.program(KIND)
    options.kind_kubectl_bin = options.kind_kubectl_bin or tools.program(catalog.KUBERNETES, "kubectl")
    return request.getfixturevalue("kind_cluster")
