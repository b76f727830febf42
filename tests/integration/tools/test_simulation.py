"""What the sandbox's nodes do with a pod."""

import pytest

from appwrapper.formats.durations import parse_time
from appwrapper.formats.objects import true_conditions
from tests.integration.harness import eventually
from tests.manifests import SCRIPTED, container, pod


def story(events):
    """Each different state of the pod: its phase, then its containers'."""

    def state(status):
        [(name, details)] = status["state"].items()
        return details["exitCode"] if name == "terminated" else details.get("reason", name)

    states = [
        (status["phase"], *map(state, status.get("initContainerStatuses", []) + status["containerStatuses"]))
        for _, raw in list(events)
        if "containerStatuses" in (status := raw["status"])
    ]
    return [each for index, each in enumerate(states) if index == 0 or each != states[index - 1]]


WAITS = "PodInitializing"


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ({"command": "echo hi; sleep 0.5"}, [("Running", "running"), ("Succeeded", 0)]),
        ({"command": "sleep 0.2; sleep 0.2s; exit 7; sleep 1h"}, [("Running", "running"), ("Failed", 7)]),
        (
            {"containers": [{"name": "c", "image": "i", "command": ["sleep"], "args": ["0.5"]}]},
            [("Running", "running"), ("Succeeded", 0)],
        ),
        (
            {"containers": [container("sleep 0.5", "a"), container("sleep 1; exit 2", "b")]},
            [("Running", "running", "running"), ("Running", 0, "running"), ("Failed", 0, 2)],
        ),
        (
            {"command": "sleep 0.5", "initContainers": [container("sleep 0.5", "a"), container("true", "b")]},
            [("Pending", "running", WAITS, WAITS), ("Running", 0, 0, "running"), ("Succeeded", 0, 0, 0)],
        ),
        (
            {"initContainers": [container("sleep 0.5; exit 3", "a")]},
            [("Pending", "running", WAITS), ("Failed", 3, WAITS)],
        ),
        (
            {"command": "sleep 0.5; exit 1", "restartPolicy": "OnFailure"},
            [("Running", "running"), ("Running", 1), ("Running", "CrashLoopBackOff")],
        ),
    ],
)
def test_a_pod_follows_its_command(team, spec, expected):
    events = team.record("Pod")
    team.create(pod(**spec))
    eventually(lambda: len(story(events)) >= len(expected), lambda: story(events))
    assert story(events)[: len(expected)] == expected


@pytest.mark.parametrize(
    ("handler", "end", "takes_its_grace"),
    [
        ("", ("Failed", 137), False),
        ("trap 'exit 0' TERM;", ("Succeeded", 0), False),
        ('trap "save; exit 143" TERM;', ("Failed", 143), False),
        ("trap '' TERM;", ("Failed", 137), True),
    ],
)
def test_a_deleted_pod_follows_its_trap(team, handler, end, takes_its_grace):
    events = team.record("Pod")
    team.create(pod(command=f"{handler} sleep infinity", terminationGracePeriodSeconds=3 if takes_its_grace else 600))
    eventually(lambda: story(events))
    deadline = team.delete("Pod", "pod")["metadata"]["deletionTimestamp"]
    [last] = eventually(lambda: [raw for type_, raw in events if type_ == "DELETED"])
    assert story(events) == [("Running", "running"), end]
    finished = last["status"]["containerStatuses"][0]["state"]["terminated"]["finishedAt"]
    assert (parse_time(finished) >= parse_time(deadline)) is takes_its_grace


@pytest.mark.parametrize("command", ["sleep infinity", "sleep 1h"])
def test_a_pod_is_ready_again_after_its_nodes_outage(team, command):
    team.create(pod(command=command))
    eventually(lambda: "Ready" in true_conditions(team.get("Pod", "pod")))
    as_the_node_controller_does = {"status": {"conditions": [{"type": "Ready", "status": "False"}]}}
    strategic = {"Content-Type": "application/strategic-merge-patch+json"}
    marked = team.call("PATCH", f"{team.path('Pod', 'pod')}/status", as_the_node_controller_does, headers=strategic)
    assert "Ready" not in true_conditions(marked)
    eventually(lambda: "Ready" in true_conditions(team.get("Pod", "pod")))
    assert team.get("Pod", "pod")["status"]["phase"] == "Running"


def test_other_controllers_conditions_are_kept(team):
    events = team.record("Pod")
    team.create(pod(command="sleep 0.5"))
    eventually(lambda: len(story(events)) == 2)
    conditions = {each["type"]: each["status"] for each in team.get("Pod", "pod")["status"]["conditions"]}
    assert conditions.items() >= {"PodScheduled": "True", "Initialized": "True", "Ready": "False"}.items()


def test_no_command_is_run_and_other_pods_are_left_alone(team, tmp_path):
    untouched = [team.create(pod("unbound", "exit 0", **SCRIPTED))]
    untouched.append(team.create(pod("elsewhere", "exit 0", nodeName=team.add_node("silent", simulated=False))))
    team.create(pod("server", f"touch {tmp_path}/ran"))
    team.create(pod("last", f"touch {tmp_path}/ran; sleep 1"))
    eventually(lambda: team.get("Pod", "last")["status"]["phase"] == "Succeeded")
    assert team.get("Pod", "server")["status"]["phase"] == "Running"
    assert [team.get("Pod", each["metadata"]["name"]) for each in untouched] == untouched
    assert list(tmp_path.iterdir()) == []
