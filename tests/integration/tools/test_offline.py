"""The offline commands, against what the real kubectl, API server and webhook do."""

import json
import os
import random

import pytest

from appwrapper.admission.rules.schema import kind_definitions
from appwrapper.formats.documents import load_documents
from appwrapper.formats.dumping import to_yaml
from appwrapper.formats.quantities import parse_quantity
from appwrapper.kinds import kind_of
from appwrapper.tools.manifests import parse_objects
from appwrapper.tools.offline.schemas import BUILT_IN, CUSTOM_KINDS, DEFINITIONS, trimmed_custom_schema
from appwrapper.tools.sandbox.operators import OPERATORS
from tests.commands import printed, run, run_on
from tests.corpus import CORPUS, needs_corpus
from tests.manifests import appwrapper, container, job, pod
from tests.unit.tools.test_validate import REFUSED, refused


def assert_is_shipped(live, path):
    if os.environ.get("UPDATE_DEFINITIONS"):
        entries = (f"{json.dumps(name)}: {json.dumps(live[name])}" for name in sorted(live))
        path.write_text("{\n" + ",\n".join(entries) + "\n}\n")
    assert json.loads(path.read_text()) == live, "run this test again with UPDATE_DEFINITIONS=1"


def test_the_shipped_definitions_are_the_api_servers(sandbox):
    live = {}
    for (version, _), name in BUILT_IN.items():
        live |= kind_definitions(
            name, sandbox.access.get(f"/openapi/v3/{'api' if version == 'v1' else 'apis'}/{version}")
        )
    assert_is_shipped(live, DEFINITIONS)


def test_the_shipped_custom_kinds_are_the_operators(sandbox):
    live = {}
    for operator in OPERATORS.values():
        for raw in parse_objects(sandbox.site.tools.manifests(operator.tool).read_text()):
            if raw["kind"] != "CustomResourceDefinition":
                continue
            group, kind = raw["spec"]["group"], raw["spec"]["names"]["kind"]
            for version in raw["spec"]["versions"]:
                api_version = f"{group}/{version['name']}"
                if version["served"] and kind_of(api_version, kind):
                    live[f"{api_version} {kind}"] = trimmed_custom_schema(version["schema"]["openAPIV3Schema"])
    assert_is_shipped(live, CUSTOM_KINDS)


def test_scalars_are_read_and_written_as_kubectl_reads_them(team):
    def by_kubectl(text):
        return json.loads(team.kubectl("label", "--local", "-f", "-", "a=b", "-o", "json", stdin=text))["values"]

    seeded = random.Random(1)
    words = ["".join(seeded.choices("0011789+-._eExob:", k=seeded.randint(1, 6))) for _ in range(3000)]
    words = [each for each in words if each != "-" and each[-1] != ":"]
    words += [*"yYnN~=", "yes", "No", "oFF", "NULL", "nil", "2024-01-02", "2024-01-02T03:04:05Z", "1" * 19, "1e400"]
    text = "apiVersion: example.com/v1\nkind: Any\nmetadata: {name: any}\nvalues:\n" + "".join(
        f"- {each}\n" for each in words
    )
    [ours] = load_documents(text.encode(), "file")
    theirs = by_kubectl(text)
    assert [
        (word, a, b)
        for word, a, b in zip(words, ours["values"], theirs, strict=True)
        if a != b or isinstance(a, bool) != isinstance(b, bool)
    ] == []
    assert by_kubectl(to_yaml([ours])) == theirs
    words += ["a\n", " a\n b\n\n", "\n", "a\r\nb", "\t", "\u2028", "\x85", "---\n", "\ufeff", "\U0001f600", "<<"]
    assert by_kubectl(to_yaml([{**ours, "values": words}])) == words


def test_the_cluster_refuses_what_validate_does(team):
    def is_refused(raw):
        return team.is_refused(lambda: team.create(raw, dryRun="All", fieldValidation="Strict"))

    assert not is_refused(appwrapper(pod()))
    assert [words for words in REFUSED if not is_refused(refused(words))] == []


@pytest.mark.parametrize("mode", ["built-in", "own"])
def test_kueue_charges_what_validate_says(team, mode, tmp_path):
    team.add_queue()
    sidecar = container(name="sidecar", restartPolicy="Always", resources={"limits": {"cpu": 1, "memory": "1G"}})
    raw = appwrapper(job(pods=2, pod_spec={"initContainers": [sidecar], "gpus": 1}), queue="q")
    (config := tmp_path / "config.yaml").write_text(
        json.dumps({"appwrapper": {"enableKueueIntegrations": mode == "own"}})
    )
    [report] = printed(run_on([raw], "validate", "--config", config, "-o", "yaml"))
    team.create(raw)
    [charged] = team.workload(condition=lambda it: "admission" in it.get("status", {}))["status"]["admission"][
        "podSetAssignments"
    ]
    ours, theirs = report["items"][0]["resources"], charged["resourceUsage"]
    assert {name: parse_quantity(each) for name, each in ours.items()} == {
        name: parse_quantity(each) for name, each in theirs.items()
    }


@needs_corpus
@pytest.mark.parametrize("path", sorted(CORPUS.glob("v1beta1/*.yaml")), ids=lambda path: path.name)
def test_mcads_own_files(team, path):
    text = path.read_text()
    for namespace in ("default", "test1", "ns"):
        text = text.replace(f"namespace: {namespace}\n", f"namespace: {team.namespace}\n")
    result = run("migrate", "-f", "-", "-q", "q", stdin=text)
    assert run("validate", "-f", "-", stdin=result.stdout).exit_code == 0
    team.kubectl("apply", "--server-side", "-f", "-", stdin=result.stdout)
    for each in printed(result):
        if each["kind"] == "AppWrapper":
            assert team.workload(each["metadata"]["name"])["spec"]["podSets"]
