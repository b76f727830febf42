"""Objects as the Go controller stored them."""

from dataclasses import replace

import pytest
import yaml

from appwrapper.kueue.workload import Workload
from appwrapper.lifecycle.facts.records import Deployed
from tests.corpus import CORPUS, needs_corpus
from tests.unit.scenario import Scenario, pod_record

pytestmark = needs_corpus


@pytest.mark.parametrize(
    ("state", "pods", "phase", "retries"),
    [
        ("running", "Running", "Running", 0),
        ("succeeded", "Succeeded", "Succeeded", 1),
        ("resetting", None, "Resuming", 1),
    ],
)
def test_it_goes_on_from_where_it_stood(state, pods, phase, retries):
    stored = {each["kind"]: each for each in yaml.safe_load_all((CORPUS / "go-written" / f"{state}.yaml").read_text())}
    scenario = Scenario(stored["AppWrapper"], **stored["AppWrapper"]["metadata"])
    scenario.now = scenario.status.attempt.started_at + 3600
    scenario.step(
        pods=[replace(pod_record(f"train-{i}", pods), stamp="", component=None) for i in range(2)] if pods else [],
        components=[Deployed.parse(stored["Job"])] if "Job" in stored else [],
        workload=Workload.parse(stored["Workload"]),
    )
    assert (scenario.phase, scenario.status.retries, scenario.plan.actions) == (phase, retries, ())
    assert scenario.condition("Unhealthy")[0] == "False"
