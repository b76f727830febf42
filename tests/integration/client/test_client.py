"""The Python client, as a notebook or a pipeline uses it."""

import asyncio
import gc
import os
import signal
import subprocess
import sys
import threading

import pytest

from appwrapper.api import names
from appwrapper.client import (
    Client,
    ClientError,
    ConflictError,
    ForbiddenError,
    JobFailedError,
    ManifestError,
    NotFoundError,
    Outcome,
    WaitTimeoutError,
    wrap,
)
from tests.integration.harness import eventually
from tests.manifests import annotated, appwrapper, job, pod, typed


def test_it_works_where_an_event_loop_runs_already(team, client):
    team.add_queue()
    seen = []

    async def cell():
        submitted = client.submit(wrap(job(command="sleep 1"), queue="q", labels={"sweep": "a"}))
        return client.wait(submitted, timeout=60, on_change=lambda each: seen.append(threading.current_thread()))

    done = asyncio.run(cell())
    assert (done.name, done.phase, done.outcome, done.queue) == ("job", "Succeeded", Outcome.REACHED, "q")
    assert set(seen) == {threading.current_thread()}
    assert "<td>job</td><td>Succeeded</td><td>q</td>" in client.list("sweep=a")._repr_html_()
    assert str(client.why(done)).startswith(f"AppWrapper {team.namespace}/job is Succeeded")
    client.delete(done)
    eventually(lambda: not client.list())


def test_errors_carry_the_servers_reasons(team, client, caplog):
    with pytest.raises(ManifestError) as refusal:
        client.submit(appwrapper(pod(), retryLimit="many", warmupGracePeriodDuration="soon"))
    assert [reason.partition("]")[0].rpartition("/")[2] for reason in refusal.value.reasons] == [
        "retryLimit",
        "warmupGracePeriodDuration",
    ]
    with pytest.raises(ManifestError, match=r"unknown field .*spec\.suspended"):
        client.submit(appwrapper(pod(), spec={"suspended": True}))
    client.submit(appwrapper(pod(), queue="nope", labels={names.PRIORITY_LABEL: "hihg"}))
    assert "names no WorkloadPriorityClass that exists" in caplog.text
    assert 'there is no LocalQueue "nope"' in caplog.text
    with pytest.raises(ConflictError, match="already exists"):
        client.submit(appwrapper(pod()))
    with pytest.raises(NotFoundError, match='did you mean "aw"'):
        client.get("aww")
    with pytest.raises(NotFoundError, match="has not started"):
        next(client.logs("aw"))
    for slip in (
        lambda: client.pause(client.list()),
        lambda: client.wait(["aw"]),
        lambda: client.wait("aw", timeout="5m"),
    ):
        with pytest.raises(TypeError, match="must be"):
            slip()
    with pytest.raises(WaitTimeoutError) as timeout:
        client.wait("aw", timeout=0.1)
    assert timeout.value.job.outcome is Outcome.TIMED_OUT
    with pytest.raises(JobFailedError) as hopeless:
        client.wait("aw", fail_if_hopeless=True, timeout=60)
    assert (hopeless.value.job.outcome, hopeless.value.job.reason) == (Outcome.HOPELESS, "QueueMissing")
    with Client(kubeconfig=team.user_with("view", "viewer")) as viewer, pytest.raises(ForbiddenError) as forbidden:
        viewer.pause("aw")
    assert 'cannot patch resource "appwrappers"' in forbidden.value.reasons[0]


def test_a_resubmission_that_breaks_off_leaves_the_manifest(team, client, user, tmp_path):
    client.wait(client.submit(appwrapper(pod(command="exit 0"))), timeout=60)
    team.patch("AppWrapper", "aw", metadata={"finalizers": [names.FINALIZER, "example.com/hold"]})
    command = [sys.executable, "-m", "appwrapper", "resubmit", "aw", f"--kubeconfig={user}"]
    env = {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as process:
        team.until("Terminating", ResourcesDeployed=False)
        process.send_signal(signal.SIGINT)
        [kept] = tmp_path.glob("aw-*.json")
        assert (
            f"aw is deleted and not created again; once it is gone, run: kubectl create -f {kept}"
            in process.stderr.read()
        )
    eventually(lambda: team.get("AppWrapper", "aw")["metadata"]["finalizers"] == ["example.com/hold"])
    team.patch("AppWrapper", "aw", metadata={"finalizers": None})
    client.wait(client.submit(kept), timeout=60)


def test_a_client_leaves_no_thread_behind(user, tmp_path):
    def threads():
        return sum(each.name == "appwrapper-client" for each in threading.enumerate())

    before = threads()
    with Client(kubeconfig=user) as client:
        batches = client.watch()
        assert next(batches) == []
        assert threads() == before + 1
    with pytest.raises(ClientError, match="closed"):
        next(batches)
    with pytest.raises(ClientError, match="closed"):
        client.list()
    with pytest.raises(ClientError, match="cannot load"):
        Client(kubeconfig=tmp_path / "none")
    Client(kubeconfig=user).list()
    gc.collect()
    assert threads() == before


def test_a_resubmission_names_the_claims_that_it_deletes_whatever_their_annotation_says_now(team, client, caplog):
    size = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
    keeps = {"scratch": "untilDeleted", "data": "forever"}
    claims = [annotated(typed("v1", "PersistentVolumeClaim", name, spec=size), keep=keeps[name]) for name in keeps]
    client.wait(client.submit(appwrapper(pod(command="exit 0"), *claims)), timeout=60)
    too_late = appwrapper(pod(command="exit 0"), *(annotated(each, keep="forever") for each in claims))
    team.patch("AppWrapper", "aw", spec=too_late["spec"])
    client.resubmit("aw", dry_run=True)
    assert [each for each in caplog.messages if "Claim" in each] == [
        "aw would lose PersistentVolumeClaim scratch, with what it holds"
    ]


def test_a_job_that_is_gone_costs_no_other_its_result(team, client):
    jobs = [client.submit(appwrapper(pod(name, script), name=name)) for name, script in (("a", "x"), ("b", "exit 0"))]
    client.delete("a")
    eventually(lambda: not team.get("AppWrapper", "a"))
    assert [each.outcome for each in client.wait_all(jobs, timeout=60)] == [Outcome.DELETED, Outcome.REACHED]


def test_logs_that_cannot_be_read_are_named_among_the_reasons(team, client):
    for name in ("first", "second"):
        team.submit(pod(f"{name}-a"), pod(f"{name}-b"), name=name)
        team.ready(name)

    with pytest.raises(NotFoundError, match="no log of first could be read") as of_one:
        next(client.logs("first"))  # Simulated nodes serve no logs.
    assert [reason.partition(":")[0] for reason in of_one.value.reasons] == [
        "cannot read the log of first-a/main",
        "cannot read the log of first-b/main",
    ]

    with pytest.raises(NotFoundError, match="none of these jobs") as of_both:
        next(client.logs(["first", "second"]))
    assert [reason.partition(";")[0] for reason in of_both.value.reasons] == [
        "no log of first could be read",
        "no log of second could be read",
    ]
