"""Starting on a cluster that holds what the Go controller stored."""

import json
import re
import time

import pytest
import yaml

from appwrapper.formats.durations import format_time
from tests.corpus import CORPUS, needs_corpus
from tests.integration.harness import eventually

pytestmark = [needs_corpus, pytest.mark.exclusive]

STATES = ("running", "resetting", "succeeded")


def restore(team, state):
    """Under the state's name and with its clocks set to now. Kueue admits it afresh, since UIDs cannot be restored."""
    text = (CORPUS / "go-written" / f"{state}.yaml").read_text().replace("train", state)
    text = re.sub(r"\d{4}-\d\d-\d\dT[\d:]{8}Z", format_time(time.time()), text)
    stored = {each["kind"]: each for each in yaml.safe_load_all(text)}

    def create(raw, **metadata):
        kept = {key: raw["metadata"].get(key) for key in ("name", "labels", "annotations", "finalizers")}
        return team.create({**raw, "metadata": {**kept, **metadata}})

    for component in stored["AppWrapper"]["spec"]["components"]:
        del component["podSetInfos"]
    uid = create(stored["AppWrapper"])["metadata"]["uid"]
    eventually(lambda: not team.get("AppWrapper", state)["spec"].get("suspend"))
    team.patch("AppWrapper", state, status=stored["AppWrapper"]["status"])
    if state == "running":
        job = stored["Job"]
        del job["spec"]["selector"], job["spec"]["template"]["spec"]["nodeSelector"]
        labels = job["spec"]["template"]["metadata"]["labels"]
        job["spec"]["template"]["metadata"]["labels"] = {k: v for k, v in labels.items() if "controller-uid" not in k}
        create(job, ownerReferences=[{**job["metadata"]["ownerReferences"][0], "uid": uid}])
        eventually(lambda: [each["status"]["phase"] for each in team.pods(name=state)] == ["Running"] * 2)


def test_no_pod_restarts_and_no_retry_count_changes(team):
    team.add_queue()
    with team.sandbox.without_webhooks(), team.sandbox.stopped("controller"):
        for state in STATES:
            restore(team, state)
        before = {state: team.status(state).retries for state in STATES}
        pods = json.dumps(team.pods(name="running"))
    team.ready("resetting")
    assert [team.status(state).phase for state in STATES] == ["Running", "Running", "Succeeded"]
    assert {state: team.status(state).retries for state in STATES} == before
    assert json.dumps(team.pods(name="running")) == pods

    for each in team.pods(name="running"):
        team.play(each, "Succeeded", container="c")
    team.finished("Succeeded", "running")
