import pytest

from appwrapper.api import names
from appwrapper.tools.offline.guesses import guess_pod_sets
from tests.commands import lines, printed, run, run_on
from tests.manifests import deployment, job, pod_template, service, typed

PREFIX = names.ANNOTATION_PREFIX


def with_metadata(raw, **fields):
    return {**raw, "metadata": {**raw["metadata"], **fields}}


def test_flags():
    flags = "-n team -q q --priority-class high --time-limit 1h --helper deployment"
    flags += " --retry-limit 0 --set retryGrowth=linear"
    [wrapper] = printed(run_on([service(), deployment(), job("train")], "wrap", *flags.split()))
    assert wrapper["metadata"] == {
        "name": "train",
        "namespace": "team",
        "labels": {names.QUEUE_LABEL: "q", names.PRIORITY_LABEL: "high", names.TIME_LIMIT_LABEL: "3600"},
        "annotations": {f"{PREFIX}retryLimit": "0", f"{PREFIX}retryGrowth": "linear"},
    }
    helper = {"annotations": {f"{PREFIX}helper": "true"}, "template": deployment()}
    assert wrapper["spec"]["components"] == [{"template": service()}, helper, {"template": job("train")}]


def test_a_job_that_was_written_for_kueue_and_exported():
    raw = with_metadata(
        job(suspend=True), labels={names.QUEUE_LABEL: "q"}, namespace="team", uid="1", resourceVersion="2"
    )
    raw["spec"]["selector"] = {"matchLabels": {"controller-uid": "1"}}
    raw["spec"]["template"]["metadata"] = {"labels": {"controller-uid": "1", "app": "mine"}}
    result = run_on([{**raw, "status": {"active": 1}}], "wrap")
    [wrapper] = printed(result)
    expected = with_metadata(job(), labels={})
    expected["spec"]["template"]["metadata"] = {"labels": {"app": "mine"}}
    assert wrapper["metadata"] == {"name": "job", "namespace": "team", "labels": {names.QUEUE_LABEL: "q"}}
    assert (wrapper["spec"]["components"], len(lines(result, "note"))) == ([{"template": expected}], 3)


def run_by_kueue():
    raw = with_metadata(job(command="exit 0"), labels={names.QUEUE_LABEL: "q"}, uid="1")
    labels = {"podset": "main", "cluster-queue-name": "old", "local-queue-name": "q", "tas": "true"}
    raw["spec"]["template"]["metadata"] = {
        "labels": {f"{names.KUEUE_GROUP}/{key}": value for key, value in labels.items()},
        "annotations": {f"{names.KUEUE_GROUP}/workload": "job-job-11111"},
    }
    raw["spec"]["template"]["spec"]["schedulingGates"] = [{"name": f"{names.KUEUE_GROUP}/topology"}]
    return raw


def test_what_kueue_added_to_a_pod_template_is_dropped():
    raw, request = run_by_kueue(), {f"{names.KUEUE_GROUP}/podset-required-topology": "rack"}
    own = {"schedulingGates": [{"name": "example.com/mine"}], "nodeSelector": {"pool": "a"}}
    pod = raw["spec"]["template"]
    pod["metadata"]["annotations"] |= request
    pod["spec"] |= {**own, "schedulingGates": pod["spec"]["schedulingGates"] + own["schedulingGates"]}
    result = run_on([raw], "wrap")
    [component] = printed(result)[0]["spec"]["components"]
    assert component["template"]["spec"]["template"] == {
        "metadata": {"annotations": request},
        **pod_template("exit 0", **own),
    }
    assert "nodeSelector at template.spec.template may be that of the flavor" in result.stderr
    assert lines(result, "warning") == []


def test_helm_output():
    hook = with_metadata(job("smoke"), annotations={"helm.sh/hook": "test"})
    result = run_on(
        [None, typed("rbac.authorization.k8s.io/v1", "ClusterRole", "r"), hook, job(), deployment()],
        "wrap",
        "--skip",
        "ClusterRole/r",
    )
    assert [each["template"] for each in printed(result)[0]["spec"]["components"]] == [job(), deployment()]
    assert "Job/smoke: left out" in result.stderr
    assert "add --helper Deployment/deployment" in result.stderr


def test_a_hook_does_not_name_it():
    hook = with_metadata(job("prepare"), annotations={"helm.sh/hook": "pre-install"})
    assert printed(run_on([hook, job("train")], "wrap"))[0]["metadata"]["name"] == "train"


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ({"template": pod_template()}, [("template.spec.template", 1, True)]),
        ({"replicas": 2, "groups": [{"count": 3, "pod": pod_template()}]}, [("template.spec.groups[0].pod", 6, True)]),
        ({"job": job(pods=4, completions=2)}, [("template.spec.job.spec.template", 2, True)]),
        ({"podSpec": pod_template()["spec"]}, [("template.spec.podSpec", 1, False)]),
        ({"a.b": pod_template()}, [("template.spec.a.b", 1, False)]),
        (pod_template()["spec"], [("template", 1, True)]),
        ({"containers": ["names", "only"]}, []),
    ],
)
def test_guesses(spec, expected):
    found = guess_pod_sets(typed("example.com/v1", "Sim", "s", spec=spec))
    assert [(each.pod_set.path, each.pod_set.replicas, each.declarable) for each in found] == expected


def test_it_says_what_it_assumed():
    result = run_on([typed("example.com/v1", "Sim", "s", spec={"replicas": 4, "template": pod_template()})], "wrap")
    assert printed(result)[0]["spec"]["components"][0]["podSets"] == [{"path": "template.spec.template", "replicas": 4}]
    assert "Sim/s: assumed 4 pods at template.spec.template, from template.spec.replicas" in result.stderr


def test_no_value_changes():
    data = "{a: 1:30, b: 2024-01-02, c: '1e3', d: 'y', e: '0o17', f: =}".replace("1:30,", "1:30 ,")
    text = f"apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: c}}\ndata: {data}\n---\n{job()}"
    result = run("wrap", "-f", "-", stdin=text)
    data = printed(result)[0]["spec"]["components"][0]["template"]["data"]
    assert list(data.values()) == ["1:30", "2024-01-02", "1e3", "y", "0o17", "="]
    assert 'c: "1e3"' in result.stdout


@pytest.mark.parametrize(
    ("documents", "flags", "code", "words"),
    [
        ([], "", 1, "no object to wrap"),
        ([service()], "", 1, "has no pod set"),
        ([job(), typed("v1", "Namespace", "ns")], "", 1, "add --skip Namespace"),
        ([with_metadata(job(), namespace="a")], "-n b", 1, "they must agree"),
        ([with_metadata(job(each), labels={names.QUEUE_LABEL: each}) for each in "ab"], "", 1, "choose with --queue"),
        ([job()], "--helper Job/jbo", 1, 'did you mean "Job/job"'),
        (
            [job(pod_spec={"restartPolicy": "never"})],
            "",
            1,
            "stdin:11: spec.components[0].template.spec.template.spec.restartPolicy",
        ),
        ([job()], "--rename", 2, "needs --name"),
        ([job(), service()], "--name 2nd --rename", 1, 'Service/service: cannot be named "2nd-service"'),
        ([job()], "--retry-pause 5", 2, "is not a duration"),
        ([job()], "--set retrylimt=5", 2, 'did you mean "retryLimit"'),
    ],
)
def test_refusals(documents, flags, code, words):
    result = run_on(documents, "wrap", *flags.split())
    assert (result.exit_code, result.stdout, words in result.stderr) == (code, "", True), result.stderr


def test_a_claim_is_marked_to_be_kept():
    claim = typed("v1", "PersistentVolumeClaim", "data")
    result = run_on([claim, job()], "wrap")
    assert printed(result)[0]["spec"]["components"][0] == {
        "annotations": {f"{PREFIX}keep": "forever"},
        "template": claim,
    }
    assert "marked it keep: forever" in result.output
    assert "warning" not in result.output
