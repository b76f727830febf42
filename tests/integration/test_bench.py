"""`appwrapper bench` at a small size. Only its counts are checked, never its times."""

import json
import re
import subprocess
import sys

import pytest


def bench(tmp_path, *flags):
    command = [sys.executable, "-m", "appwrapper", "bench", f"--json={tmp_path / 'report.json'}", *flags]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    (tmp_path / "progress").write_text(result.stderr)
    assert result.returncode == 0, result.stderr
    assert "AppWrappers by phase" in result.stdout
    return {
        each["name"]: each["controllers"] for each in json.loads((tmp_path / "report.json").read_text())["scenarios"]
    }


@pytest.mark.parametrize(
    ("scenario", "figure"),
    [("queue", "success_rate"), ("react", "failure_p99_seconds"), ("preempt", "preemption_worst_seconds")],
)
def test_a_scenario_on_an_existing_cluster_leaves_nothing(team, tmp_path, scenario, figure):
    flags = [f"--kubeconfig={team.sandbox.site.kubeconfig}", f"--scenario={scenario}", "--appwrappers=2"]
    assert bench(tmp_path, *flags)[scenario]["ours"]["medians"][figure] > 0
    namespace = re.search(r"Deleting namespace (\S+)", (tmp_path / "progress").read_text())[1]
    assert f"{namespace}/load-1 Running" in team.sandbox.site.processes.log("controller").read_text()
    kinds = ("Namespace", "ClusterQueue", "ResourceFlavor", "WorkloadPriorityClass")
    assert [kind for kind in kinds if team.get(kind, namespace)] == []


def test_starting_takes_two_writes(team, tmp_path):
    flags = [f"--kubeconfig={team.sandbox.site.kubeconfig}", "--scenario=start", "--appwrappers=10"]
    assert bench(tmp_path, *flags)["start"]["ours"]["medians"]["start_writes"] == 2


def test_many_pods_cost_few_writes_and_neither_rest_nor_a_restart_costs_any(tmp_path):
    flags = ["--scenario=steady", "--nodes=3", "--gpus-per-node=40", "--appwrappers=2", "--pods-per-appwrapper=60"]
    medians = bench(tmp_path, *flags)["steady"]["ours"]["medians"]
    assert (medians["status_writes"] < 30, medians["rest_writes"], medians["restart_writes"]) == (True, 0, 0)
