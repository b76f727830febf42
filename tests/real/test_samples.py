"""A sample, as a user would run it."""

from appwrapper.tools.manifests import SHIPPED

SAMPLES = SHIPPED / "samples"


def test_a_sample_runs_behind_kueue(team):
    sample = SAMPLES / "job-with-helper.yaml"
    team.kubectl("apply", f"--filename={SAMPLES / 'queues.yaml'}")
    team.kubectl("apply", f"--filename={sample}")
    team.finished("Succeeded", "job-with-helper")
    team.kubectl("wait", "workloads", "--all", "--for=condition=Finished", "--timeout=1m")
    team.kubectl("delete", f"--filename={sample}", "--timeout=1m")
    assert team.list("Job") == []
    assert team.list("Pod") == []
