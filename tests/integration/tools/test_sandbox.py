"""`appwrapper sandbox`, as a user runs it."""

import json
import os
import signal
import subprocess
import sys
from dataclasses import replace

import psutil
import pytest

from appwrapper.formats.problems import SetupError
from appwrapper.tools.sandbox import catalog
from appwrapper.tools.sandbox.access import Access
from appwrapper.tools.sandbox.cluster import Shape, site_at
from appwrapper.tools.sandbox.install import Toolbox
from appwrapper.tools.sandbox.kueue import install_kueue
from appwrapper.tools.sandbox.processes import Processes
from tests.integration.harness import eventually
from tests.manifests import GPU, appwrapper, pod

COMMAND = [sys.executable, "-m", "appwrapper", "sandbox"]


def run(*arguments, **settings):
    environment = {**os.environ, **{name: str(value) for name, value in settings.items()}}
    return subprocess.run([*COMMAND, *arguments], env=environment, capture_output=True, text=True, check=False)


def processes_in(directory):
    return [
        each for each in psutil.process_iter(["cmdline"]) if f"{directory}/" in " ".join(each.info["cmdline"] or [])
    ]


@pytest.fixture
def directory(tmp_path):
    yield tmp_path / "with space"
    run("down", "--dir", tmp_path / "with space")


@pytest.mark.long
@pytest.mark.exclusive
@pytest.mark.usefixtures("sandbox")
def test_up_and_down(directory, tmp_path):
    config = tmp_path / "config.yaml"
    config.write_text("appwrapper:\r\n  defaultQueueName: default-queue\r\n", encoding="utf-16")
    result = run("up", "--dir", directory, "--nodes", "2", "--gpus-per-node", "3", "--config", config)
    assert result.returncode == 0, result.stderr
    access = Access(directory)
    assert access.kubectl("apply", "-f", "-", stdin=json.dumps(appwrapper(pod(gpus=3)))).returncode == 0
    assert access.kubectl("wait", "--for=condition=PodsReady", "aw/aw").returncode == 0
    assert "appwrapper-aw-" in access.kubectl("get", "workloads").stdout
    assert [each["status"]["allocatable"][GPU] for each in access.get("/api/v1/nodes")["items"]] == ["3", "3"]
    pids = json.loads((directory / "pids.json").read_text())
    assert {each.stem for each in directory.glob("*.log")} == set(pids) > {"controller", "kueue"}
    sockets = [each for pid in pids.values() for each in psutil.Process(pid).net_connections()]
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
    assert "a sandbox is running" in run("up", "--dir", directory).stderr
    assert {each.pid for each in processes_in(directory)} == set(pids.values())

    assert run("down", "--dir", directory).returncode == 0
    assert processes_in(directory) == []
    assert "No sandbox is running" in run("down", "--dir", directory).stdout


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_start_leaves_no_process(directory, number):
    with subprocess.Popen([*COMMAND, "up", "--dir", directory], stdout=subprocess.DEVNULL) as process:
        eventually((directory / "kube-apiserver.log").exists)
        process.send_signal(number)
    assert (process.returncode, processes_in(directory)) == (130, [])


def test_a_failed_start_shows_the_log_and_leaves_no_process(directory, tmp_path):
    broken = script(tmp_path / "broken", "echo no luck; exit 1")
    result = run("up", "--dir", directory, APPWRAPPER_SANDBOX_KUBE_APISERVER=broken)
    assert (result.returncode, processes_in(directory)) == (1, [])
    assert result.stderr.startswith("error: kube-apiserver stopped")
    assert "no luck" in result.stderr


@pytest.mark.parametrize("content", ["- [", "hello", "{kind: ConfigMap, metadata: {name: other}}"])
def test_a_file_that_is_not_kueues_manifests_is_named(tmp_path, content):
    (given := tmp_path / "manifests.yaml").write_text(content)
    with pytest.raises(SetupError, match=r"manifests\.yaml.*; name a release's"):
        install_kueue(site_at(tmp_path), replace(catalog.KUEUE, given_manifests=given), [], own_workloads=False)


def test_a_folder_that_is_no_sandbox_keeps_its_files(tmp_path):
    (tmp_path / "kubeconfig").write_text("mine")
    assert "is not a sandbox" in run("up", "--dir", tmp_path).stderr
    assert (tmp_path / "kubeconfig").read_text() == "mine"


def test_down_spares_a_process_that_reuses_a_recorded_id(tmp_path):
    with subprocess.Popen(["sleep", "600"]) as bystander:
        (tmp_path / ".appwrapper-sandbox").touch()
        (tmp_path / "pids.json").write_text(json.dumps({"etcd": bystander.pid}))
        run("down", "--dir", tmp_path)
        alive = bystander.poll() is None
        bystander.kill()
    assert alive


def test_a_process_counts_as_running_while_it_hands_over_to_another_program(tmp_path):
    """A launcher such as chroot calls exec once. This one calls it a thousand times, so that a check meets one."""
    (tmp_path / "state").mkdir()
    done = tmp_path / "done"
    launcher = script(
        tmp_path / "launcher", f'[ "$1" = 0 ] || exec "$0" $(($1 - 1))\ntouch {done}\nwhile sleep 1; do :; done'
    )
    processes = Processes(tmp_path)
    processes.start("launcher", [launcher, "1000"])
    try:
        while not done.exists():
            processes.require_alive()
        assert list(processes.running()) == ["launcher"]
    finally:
        processes.kill_all()
    eventually(lambda: processes_in(tmp_path) == [])  # A child that it has just forked can take longer to die.


def script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


@pytest.mark.long
def test_interrupted_and_concurrent_installs_leave_a_whole_cache(tmp_path):
    """A script stands in for the compiler: it writes half a program, and the rest once it is told to go on."""
    cache, builds, proceed = tmp_path / "cache", tmp_path / "builds", tmp_path / "proceed"
    go = script(
        tmp_path / "go",
        f'mkdir -p "$GOBIN"; echo half > "$GOBIN/kwok"; echo build >> {builds}\n'
        f'until [ -e {proceed} ]; do sleep 0.05; done; echo whole > "$GOBIN/kwok"',
    )
    installed = Toolbox(print)
    shape = Shape()
    installed.install(shape.tools)
    (cache / "tools").mkdir(parents=True)
    manifests = installed.manifests(shape.kueue)
    (cache / "tools" / manifests.name).symlink_to(manifests)
    own = {name: installed.program(tool, name) for tool in shape.tools for name in tool.programs if name != "kwok"}
    settings = {
        f"APPWRAPPER_SANDBOX_{name.upper().replace('-', '_')}": path for name, path in {**own, "go": go}.items()
    }
    environment = {**os.environ, **settings, "APPWRAPPER_CACHE_DIR": cache, "APPWRAPPER_SANDBOX_KWOK": ""}
    program = cache / "tools" / f"kwok-{catalog.KWOK.version}" / "bin" / "kwok"

    def install():
        return subprocess.Popen([*COMMAND, "install"], env=environment, stdout=subprocess.PIPE, text=True)

    with install() as interrupted:
        eventually(builds.exists)
        interrupted.send_signal(signal.SIGINT)
        assert "It takes about 2 min on two cores and keeps" in interrupted.stdout.read()
    assert (program.exists(), processes_in(tmp_path)) == (False, [])

    with install() as first:
        eventually(lambda: builds.read_text().count("build") == 2)
        with install() as second:
            waiting = second.stdout.readline()
            proceed.touch()
    assert "Another install is running" in waiting
    assert (first.returncode, second.returncode) == (0, 0)
    assert (program.read_text(), builds.read_text().count("build")) == ("whole\n", 2)
