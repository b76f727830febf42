import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from appwrapper.cli import as_kubectl_reads
from appwrapper.tools.manifests import SHIPPED
from tests.commands import lines, run, run_on
from tests.corpus import CORPUS, needs_corpus
from tests.manifests import GPU, appwrapper, container, job, pod, ray_cluster, training_job, typed
from tests.mcad import old_wrapper


def changed(raw, path, value):
    *steps, last = path
    owner = raw
    for step in steps:
        owner = owner[step]
    owner[last] = value
    return raw


def pytorch_job(**spec):
    return training_job("PyTorchJob", {"Master": (1, "exit 0"), "Worker": (1, "exit 0")}, **spec)


def misspelt_replicas():
    return changed(pytorch_job(), ("spec", "pytorchReplicaSpecs", "Worker", "replica"), 4)


TEMPLATE = ("spec", "components", 0, "template")

# The API server or the webhook refuses each of these too: see the integration test.
REFUSED = {
    "spec.componentz: is not a field of an AppWrapper; did you": (("spec", "componentz"), []),
    "spec.suspend: must be true or false": (("spec", "suspend"), "yes"),
    "spec.components: is required": (("spec",), {}),
    'metadata.name: "A_b" cannot be a name': (("metadata", "name"), "A_b"),
    "cannot be a queue's name": (("metadata", "labels"), {"kueue.x-k8s.io/queue-name": "gpu_queue"}),
    'aaaAx" cannot be a name': (("metadata",), {"generateName": "a" * 60 + "A"}),
    "metadata.labels[a b]: cannot be a key": (("metadata", "labels"), {"a b": "c"}),
    'metadata.labels[a]: "b c" cannot be a label': (("metadata", "labels"), {"a": "b c"}),
    "metadata.labels[a]: must be a string": (("metadata", "labels"), {"a": 1}),
    "metadata.label: is not a field of ObjectMeta": (("metadata", "label"), {"a": "b"}),
    'retryLimit]: "x" is not a count': (
        ("metadata", "annotations"),
        {"workload.codeflare.dev.appwrapper/retryLimit": "x"},
    ),
    "template.metadata.labels[a]: must be a string": ((*TEMPLATE, "metadata", "labels"), {"a": True}),
    "template.spec.backoffLimit: must be a whole number": (TEMPLATE, job(backoffLimit="3")),
    "template.spec.nprocPerNode: must be a string": (TEMPLATE, pytorch_job(nprocPerNode=8)),
    "template.kind: Namespace is cluster-scoped": (TEMPLATE, typed("v1", "Namespace", "ns")),
    'containers[0].imagePullPolicy: "always" is not a choice': (
        (*TEMPLATE, "spec", "containers", 0, "imagePullPolicy"),
        "always",
    ),
}


def refused(words):
    return changed(appwrapper(pod()), *REFUSED[words])


@pytest.mark.parametrize("words", REFUSED)
def test_refusals(words):
    result = run_on([refused(words)], "validate")
    assert (result.exit_code, result.stdout) == (1, "")
    assert any(words in line and line.startswith("stdin:") for line in lines(result, "error")), result.stderr


@pytest.mark.parametrize(
    ("template", "words"),
    [
        (misspelt_replicas(), 'Specs[Worker].replica: is not a field of PyTorchJob; did you mean "replicas"?'),
        (ray_cluster(maxReplica=2), "workerGroupSpecs[0].maxReplica: is not a field of RayCluster"),
        (typed("v1", "ConfigMap", "c", date={}), "template.date: is not a field of ConfigMap"),
        ({**pod("other"), "specs": {}}, "template.specs: is not a field of Pod"),
    ],
    ids=lambda value: value[-25:] if isinstance(value, str) else "",
)
def test_a_field_that_does_not_fit_its_kind_is_one_warning(template, words):
    result = run_on([appwrapper(pod(), template)], "validate")
    [warning] = lines(result, "warning")
    assert (result.exit_code, words in warning) == (0, True), warning


@pytest.mark.parametrize(("choice", "errors"), [("indexed", 1), ("Indexed", 0), ("", 0)])
def test_a_wrong_choice_in_a_built_in_kind_is_an_error(choice, errors):
    result = run_on([appwrapper(job(completionMode=choice))], "validate")
    assert (result.exit_code, len(lines(result, "error"))) == (errors, errors), result.stderr


@pytest.mark.parametrize(
    "template", [job(parallelism="two"), job(pod_spec={"hostNetwork": "yes"}), pod(hostNetwork="yes"), job(template=1)]
)
def test_a_mistake_that_two_rules_find_is_told_once(template):
    result = run_on([appwrapper(template)], "validate")
    assert len(lines(result, "error")) == 1, result.stderr


def test_a_mistake_that_two_webhooks_refuse_is_told_once(tmp_path):
    (config := tmp_path / "config.yaml").write_text("appwrapper: {enableKueueIntegrations: true}")
    [error] = lines(run_on([appwrapper(pod(), queue="Bad_Q")], "validate", "--config", config), "error")
    assert "cannot be a queue's name" in error


def test_an_error_has_its_line(tmp_path):
    text = (SHIPPED / "samples" / "job.yaml").read_text().replace("restartPolicy", "restartpolicy")
    (path := tmp_path / "job.yaml").write_text(f"# one\n---\n{text}")
    line = next(n for n, each in enumerate(path.read_text().splitlines(), 1) if "restartpolicy" in each)
    field = "spec.components[0].template.spec.template.spec.restartpolicy"
    assert lines(run("validate", "-f", path), "error")[0].startswith(
        f"{path}:{line}: {field}: is not a field of PodSpec"
    )


def test_the_charge(tmp_path):
    def asking(name, cpu, **fields):
        return container(name=name, resources={"requests": {"cpu": cpu}}, **fields)

    spec = {
        "initContainers": [asking("sidecar", 1, restartPolicy="Always")],
        "containers": [asking("a", "1500m"), container(gpus=2)],
    }
    raw = appwrapper(job(pods=3, pod_spec=spec), queue="q")
    result = run_on([raw], "validate")
    assert f"queue q will be charged 3 pods: cpu 4530m, {GPU} 6\n" in result.stdout
    assert (result.exit_code, run_on([raw], "validate", "--strict").exit_code) == (0, 1)
    (config := tmp_path / "config.yaml").write_text("appwrapper: {enableKueueIntegrations: true}")
    [found] = json.loads(run_on([raw], "validate", "--config", config, "--strict", "-ojson").stdout)["items"]
    assert (found["pods"], found["resources"]) == (3, {"cpu": "7530m", GPU: "6"})


def test_an_unknown_key_in_the_configuration_is_a_warning(tmp_path):
    (config := tmp_path / "config.yaml").write_text("appwrapper: {queueName: q}")
    result = run_on([appwrapper(pod())], "validate", "--config", config)
    [warning] = lines(result, "warning")
    assert warning.startswith(f"{config}: appwrapper.queueName: unknown key")
    assert result.exit_code == 0
    assert run_on([appwrapper(pod())], "validate", "--config", config, "--strict").exit_code == 1


def test_many_unknown_settings_are_counted():
    warnings = lines(run_on([appwrapper(pod(), **{f"s{n}": 1 for n in range(1000)})], "validate"), "warning")
    assert len(warnings) == 11
    assert warnings[-1].endswith("metadata.annotations: has 990 more settings that are ignored")


@pytest.mark.parametrize(
    ("documents", "code", "words"),
    [
        ([old_wrapper()], 1, "convert it with: appwrapper migrate"),
        ([{**old_wrapper(), "apiVersion": "mcad.ibm.com/v1beta1"}], 1, "appwrapper migrate"),
        ([{**appwrapper(pod()), "kind": "Appwrapper"}], 1, "write AppWrapper"),
        ([pod(), appwrapper(pod())], 0, "passed over 1 object"),
        ([appwrapper(pod(), typed("v1", "Secret", "s"))], 0, "may not create a Secret"),
        ([pod()], 0, "warning: the input has no AppWrapper"),
        ([appwrapper(pod())] * 2, 0, 'metadata.name: "aw" is also the name at stdin:4'),
        ([appwrapper(job(paralelism=4))], 0, 'spec.paralelism: is not a field of JobSpec; did you mean "parallelism"'),
        ([appwrapper(pod(), typed("batch/v1", "CronJob", "c"))], 0, "CronJob of batch/v1; an administrator"),
        ([None], 1, "the input is empty"),
        (["\x1b[2Jtext"], 1, 'holds " [2Jtext"'),
    ],
)
def test_other_input(documents, code, words):
    result = run_on(documents, "validate")
    assert (result.exit_code, words in result.stderr, "\x1b" in result.output) == (code, True, False), result.stderr


@pytest.mark.parametrize("folder", [SHIPPED / "samples", pytest.param(CORPUS / "v1beta2", marks=needs_corpus)])
def test_real_files_pass(folder):
    result = run("validate", "-f", folder)
    assert (result.exit_code, result.stdout.count(" is valid") > 9) == (0, True), result.stderr


@pytest.mark.parametrize(
    ("typed_in", "read"),
    [
        ("-n a --context=b why x", "why -n a --context=b x"),
        ("why x -n=a -o=json", "why x -na -ojson"),
        ("-A why", "why -A"),
        ("--as why --as-group=a --as-group b wait x", "wait --as why --as-group=a --as-group b x"),
        ("-nteam --as", "-nteam --as"),
        ("--help", "--help"),
    ],
)
def test_flags_as_kubectl_takes_them(typed_in, read):
    assert as_kubectl_reads(typed_in.split()) == read.split()


def test_help_loads_nothing_heavy():
    script = "import sys, appwrapper.cli; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"aiohttp", "asyncio", "jsonschema", "kopf", "kubernetes", "requests", "yaml"} & set(loaded)


def test_completion():
    env = {**os.environ, "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    script = """
        source <(appwrapper completion bash)
        COMP_WORDS=(appwrapper wa) COMP_CWORD=1; _appwrapper_completion appwrapper; echo "${COMPREPLY[@]}"
        kubectl_complete-appwrapper -n team wait --ti
    """
    assert subprocess.run(
        ["bash", "-c", script], env=env, capture_output=True, text=True, check=True
    ).stdout.split() == ["wait", "--timeout"]


def test_files_with_commas_between_them():
    result = run("validate", "-f", f"{SHIPPED}/samples/pod.yaml,{SHIPPED}/samples/job.yaml")
    assert (result.exit_code, result.stdout.count(" is valid")) == (0, 2)
