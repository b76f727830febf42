"""`appwrapper run` with a kubeconfig that cannot work."""

import os
import subprocess
import sys

import pytest


def run(**settings):
    command = [sys.executable, "-m", "appwrapper", "run"]
    result = subprocess.run(
        command, env={**os.environ, **settings}, capture_output=True, text=True, check=False, timeout=60
    )
    assert result.returncode == 1
    return result.stderr


@pytest.mark.parametrize(
    ("content", "words"), [(None, "missing or empty"), ("", "missing or empty"), ("[", "cannot load")]
)
def test_an_unusable_file(tmp_path, content, words):
    if content is not None:
        (tmp_path / "config").write_text(content)
    assert words in run(KUBECONFIG=str(tmp_path / "config"))


def test_a_wrong_token_among_files_that_kubectl_would_skip(sandbox, tmp_path):
    (tmp_path / "empty").touch()
    (tmp_path / "config").write_text((sandbox.directory / "kubeconfig").read_text().replace("token: ", "token: x"))
    files = os.pathsep.join(str(tmp_path / name) for name in ("absent", "empty", "config"))
    assert run(KUBECONFIG=files) == "error: cannot start: Unauthorized; check the credentials\n"
