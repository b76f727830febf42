import copy
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from appwrapper.api import names
from appwrapper.api.resource import settings_in
from appwrapper.config.settings import Config
from appwrapper.tools.manifests import SHIPPED
from appwrapper.tools.mcad.convert import Choices, convert
from appwrapper.tools.mcad.report import Report
from appwrapper.tools.mcad.trees import Node, assemble
from appwrapper.tools.offline.validate import check
from appwrapper.tools.offline.wrap import WrapOptions, wrap
from tests.commands import lines, printed, run, run_on
from tests.manifests import (
    appwrapper,
    container,
    deployment,
    job,
    pod_template,
    ray_cluster,
    service,
    training_job,
    typed,
)
from tests.mcad import item, medal_tree, old_wrapper, subtree

WIDGET = typed("example.com/v1", "Widget", "w", spec={"head": pod_template(), "workers": pod_template()})


def migrated(*documents, flags="-q q"):
    result = run_on(documents, "migrate", *flags.split())
    return printed(result), result


def test_the_samples_lose_nothing():
    result = run("migrate", "--strict", "-f", SHIPPED / "samples" / "mcad")
    *queues, wrapper = printed(result)
    assert [each["metadata"]["name"] for each in queues] == [
        *["mcad-priority-10", "mcad", "quota-team-company", "quota-team-research", "quota-team-interns"],
        *["research", "interns"],
    ]
    assert wrapper["metadata"]["labels"] == {
        "quota_team": "research",
        names.QUEUE_LABEL: "research",
        names.PRIORITY_LABEL: "mcad-priority-10",
        names.TIME_LIMIT_LABEL: "86400",
    }
    assert settings_in(wrapper["metadata"]["annotations"]) == {
        "podsReadyWhen": "Running",
        "retryLimit": "5",
        "retryPausePeriodDuration": "20s",
        "admissionGracePeriodDuration": "120s",
        "warmupGracePeriodDuration": "120s",
        "retryGrowth": "exponential",
        "retryGrowthCeilingDuration": "1800s",
    }


@pytest.mark.parametrize(
    ("requeuing", "warmup", "growth"),
    [
        ({"growthType": "linear"}, "300s", "linear"),
        ({"timeInSeconds": 40, "initialTimeInSeconds": 10, "numRequeuings": 2}, "10s", "exponential"),
        ({"timeInSeconds": 5, "growthType": "Linear"}, "5s", "none"),
        ({}, "300s", "exponential"),
        (None, "300s", "none"),
    ],
)
def test_requeuing(requeuing, warmup, growth):
    [wrapper], _ = migrated(old_wrapper(schedulingSpec={"minAvailable": 1, "requeuing": requeuing}))
    found = settings_in(wrapper["metadata"]["annotations"])
    assert (found["warmupGracePeriodDuration"], found["retryGrowth"], found["retryLimit"]) == (
        warmup,
        growth,
        "1000000",
    )


@pytest.mark.parametrize(
    ("priority", "pod_spec", "expected"),
    [(0, {}, None), (0, {"priorityClassName": "high"}, "mcad-priority-0"), (-5, {}, "mcad-priority-minus-5")],
)
def test_priorities(priority, pod_spec, expected):
    (*classes, wrapper), _ = migrated(old_wrapper(item(job(pod_spec=pod_spec)), priority=priority))
    assert wrapper["metadata"]["labels"].get(names.PRIORITY_LABEL) == expected
    assert [(each["metadata"]["name"], each["value"]) for each in classes] == [(expected, priority)] * bool(expected)


@pytest.mark.parametrize(
    ("completion", "requeuing", "retry_limit", "strict_exit_code"),
    [
        ("Succeeded,Failed", None, None, 1),
        ("Succeeded,Failed", {"maxNumRequeuings": 0}, None, 1),
        ("Succeeded,Failed", {"maxNumRequeuings": 2}, "2", 0),
        ("Succeeded", None, "1000000", 0),
    ],
)
def test_a_job_that_ended_on_failure_is_not_retried_without_end(completion, requeuing, retry_limit, strict_exit_code):
    training = item(training_job("PyTorchJob", {"Master": (1, "")}), completionstatus=completion)
    old = old_wrapper(training, schedulingSpec={"minAvailable": 1, "requeuing": requeuing})
    [wrapper], result = migrated(old)
    assert settings_in(wrapper["metadata"]["annotations"]).get("retryLimit") == retry_limit
    assert len(lines(result, "lost")) == strict_exit_code
    assert run_on([old], "migrate", "-q", "q", "--strict").exit_code == strict_exit_code


def test_completion_and_unknown_kinds():
    widget = item(WIDGET, [(1, {"cpu": "10m"}), (3, {"cpu": "10m"})], completionstatus="complete, Failed")
    scheduling = {"minAvailable": 6, "requeuing": {"maxNumRequeuings": 2}}
    [wrapper], result = migrated(
        old_wrapper(widget, item(deployment()), item(job()), item(service()), schedulingSpec=scheduling)
    )
    components = wrapper["spec"]["components"]
    assert [settings_in(each.get("annotations", {})) for each in components] == [
        {"successCondition": "complete,Complete,Completed", "failureCondition": "Failed"},
        {"helper": "true"},
        {},
        {},
    ]
    assert [each["replicas"] for each in components[0]["podSets"]] == [1, 3]
    assert lines(result, "lost") == []


@pytest.mark.parametrize(
    ("counts", "declared", "expected"),
    [
        ({}, [(1, {"cpu": 1}), (4, {"cpu": 8})], [4, 1]),
        ({}, [(4, {"cpu": 9}), (2, {"cpu": 9})], [4, 2]),
        ({}, [(0, {"cpu": 8}), (2, {"cpu": 1})], [1, 2]),
        ({"replicas": 3}, [(1, {"cpu": 1}), (4, {"cpu": 8})], [3, 1]),
    ],
)
def test_counts_in_an_unknown_kind(counts, declared, expected):
    def role(cpu):
        return {"template": pod_template(containers=[container(resources={"requests": {"cpu": cpu}})])}

    raw = typed("example.com/v1", "Sim", "sim", spec={"executor": {**role(8), **counts}, "master": role(1)})
    [wrapper], _ = migrated(old_wrapper(item(raw, declared)))
    assert [each["replicas"] for each in wrapper["spec"]["components"][0]["podSets"]] == expected


def test_legacy_items():
    pods = {"type": "Pod", "replicas": 2, "template": {"metadata": {"labels": {"a": "b"}}, "template": pod_template()}}
    bare = {"type": "Service", "template": {key: service()[key] for key in ("metadata", "spec")}}
    [wrapper], _ = migrated(old_wrapper(resources={"Items": [pods, bare]}))
    templates = [each["template"] for each in wrapper["spec"]["components"]]
    assert [each["metadata"] for each in templates[:2]] == [{"labels": {"a": "b"}, "name": f"aw-0-{n}"} for n in (0, 1)]
    assert templates[2] == service()


def test_orderedinstance_follows_the_pod_sets_and_its_affinity_goes():
    def requiring(*expressions):
        terms = [{"matchExpressions": [{"key": each, "operator": "In", "values": [each]} for each in expressions]}]
        return {
            "affinity": {
                "nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": terms}}
            }
        }

    one = [(1, {"cpu": "10m"})]
    items = (
        item(service()),
        item(job("a", pod_spec=requiring("aw")), one),
        item(job("b", pod_spec=requiring("aw", "zone")), one),
    )
    [wrapper], _ = migrated(old_wrapper(*items, labels={"orderedinstance": "unused_small_large"}))
    assert wrapper["metadata"]["labels"]["orderedinstance"] == "small_large"
    assert [each["template"] for each in wrapper["spec"]["components"][1:]] == [
        job("a"),
        job("b", pod_spec=requiring("zone")),
    ]


def exported(state):
    raw = old_wrapper(
        item(job(), metadata={}, allocated=0, priorityslope=0),
        service={"spec": {}},
        schedulingSpec={"minAvailable": 1, "dispatchDuration": {}},
    )
    raw["metadata"] |= {"uid": "1", "resourceVersion": "2", "finalizers": ["instascale.codeflare.dev/finalizer"]}
    return {"apiVersion": "v1", "kind": "List", "items": [{**raw, "status": {"state": state}}]}


def scheduled(**fields):
    return old_wrapper(schedulingSpec={"minAvailable": 1, **fields})


def test_an_export():
    [wrapper], _ = migrated(exported("Running"), flags="-q q --strict")
    assert (list(wrapper), list(wrapper["metadata"])) == (
        ["apiVersion", "kind", "metadata", "spec"],
        ["name", "labels", "annotations"],
    )
    assert migrated(exported("Completed"), flags="--skip-finished --strict")[0] == []


@pytest.mark.parametrize(
    ("raw", "words"),
    [
        (exported("Completed"), "will run again"),
        (old_wrapper(priorityslope=0.5), "spec.priorityslope: is dropped; the priority no longer grows"),
        (old_wrapper(prioirty=5), 'did you mean "priority"'),
        (old_wrapper(item(job(), replicas=3)), "one object is created"),
        (
            old_wrapper(item(job(), [(2, {"cpu": 1})])),
            "declares cpu 2, but Kueue charges what the pods ask for: cpu 10m",
        ),
        (old_wrapper(item(job(), completionstatus="Running")), "is done when it has itself succeeded"),
        (old_wrapper(item(deployment(), completionstatus="Progressing")), "never finishes"),
        (old_wrapper(schedulingSpec={"minAvailable": 3}), "is 3, but the job has 1 pod"),
        (old_wrapper(schedulingSpec={}), "MCAD never checked the pods"),
        (scheduled(nodeSelector={"a": "b"}), "never passed it to a pod"),
        (scheduled(clusterScheduling={"clusters": [{"name": "a"}]}), "MultiKueue"),
        (scheduled(requeuing={"timeInSeconds": 90000}), "timeInSeconds: 90000 is cut to 24h"),
        (scheduled(requeuing={"maxTimeInSeconds": 90000}), "maxTimeInSeconds: 90000 is cut to 24h"),
        (old_wrapper(labels={"quota_a": "x", names.QUEUE_LABEL: "q"}), "[quota_a]: no longer limits the job"),
        (old_wrapper(labels={"quota_a": "x", "quota_b": "z"}), "[quota_b]: no longer limits the job"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_lost_is_named_and_fails_strict(raw, words):
    [lost] = lines(migrated(raw)[1], "lost")
    assert (lost.startswith("stdin:"), words in lost) == (True, True), lost
    strict = run_on([raw], "migrate", "-q", "q", "--strict")
    assert (strict.exit_code, strict.stdout) == (1, "")


def quotas(raw, field):
    return [each.get(field) for each in raw["spec"]["resourceGroups"][0]["flavors"][0]["resources"]][:3]


def test_an_oversubscribed_tree():
    objects, result = migrated(
        *medal_tree(), subtree("", "tiers", all={"cpu": 1}), old_wrapper(), flags="-n a --queues-in b"
    )
    by_name = {each["metadata"]["name"]: each for each in objects if each["kind"] in ("Cohort", "ClusterQueue")}
    assert {name: quotas(each, "nominalQuota") for name, each in by_name.items()} == {
        "quota-root": ["2m", "2Mi", "1"],
        "quota-gold": ["378m", "408Mi", "5"],
        "quota-silver": ["378m", "363Mi", "5"],
        "quota-bronze": ["317m", "272Mi", "5"],
        "quota-default": ["0", "0", "0"],
    }
    assert quotas(by_name["quota-bronze"], "borrowingLimit") == ["583m", "28Mi", "3"]
    assert [each["metadata"]["namespace"] for each in objects if each["kind"] == "LocalQueue"] == [*"aaaabbbb"]
    assert objects[-1]["metadata"]["labels"][names.QUEUE_LABEL] == "default"
    assert [line.split('"')[1] for line in lines(result, "lost")] == ["tiers", "gold", "silver", "bronze"]


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(0, 5000)), min_size=1, max_size=12))
def test_no_node_is_promised_more_than_its_quota_or_its_parent_has(shape):
    nodes = [Node(str(n), str(up % n) if n else "", {"cpu": Decimal(cpu) / 1000}) for n, (up, cpu) in enumerate(shape)]
    for node in assemble("tree", nodes, Report()).nodes:
        assert sum(each.share["cpu"] for each in node.children) <= node.share["cpu"] <= node.quota["cpu"]


@pytest.mark.parametrize(
    ("documents", "words"),
    [
        ([subtree("", a={}), subtree("", b={})], "is a second root"),
        ([subtree("", root={}), subtree("rot", a={})], 'did you mean "root"'),
        ([subtree("a", b={}), subtree("b", a={})], "never leads to a root"),
        ([subtree("", root={}), subtree("root", team_a={}, Team_A={})], "would both become team-a"),
        ([subtree("", **{"": {}})], "name the node"),
        ([subtree("", root={"cpu": "lots"})], '"lots" is not a quantity'),
        ([old_wrapper(), old_wrapper()], '"aw" is also the name at stdin:4'),
        ([{**old_wrapper(), "kind": "Appwrapper"}], "is nearly MCAD's"),
        ([{**old_wrapper(), "apiVersion": "mcad.ibm.com/v1alpha1"}], "is nearly MCAD's"),
        ([old_wrapper(resources={"genericItems": []})], "spec.resources: has no item"),
        ([old_wrapper(priority="high")], "spec.priority: must be a whole number"),
        ([old_wrapper(item(service()))], "has no pod set"),
        ([old_wrapper({"replicas": 1})], "generictemplate: is missing"),
        (
            [old_wrapper(resources={"Items": [{"type": "Pod", "replicas": 10**9, "template": pod_template()}]})],
            "make them a Job",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(documents, words):
    result = run_on(documents, "migrate")
    assert (result.exit_code, result.stdout, words in "".join(lines(result, "error"))) == (1, "", True), result.stderr


def slots(tree):
    for key, child in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield tree, key
        if isinstance(child, dict | list):
            yield from slots(child)


@pytest.mark.long
@settings(max_examples=300)
@given(st.data(), st.sampled_from([None, "", "x", -1, 1.5, True, [], [None], [[]], {}, {"a": {}}]))
def test_no_misshapen_value_causes_a_crash(data, value):
    scheduling = {"minAvailable": 1, "requeuing": {"timeInSeconds": 1}, "dispatchDuration": {"limit": 1}}
    items = item(ray_cluster(), [(1, {"cpu": 1})]), item(WIDGET, completionstatus="Done")
    old = old_wrapper(*items, labels={"quota": "gold", "orderedinstance": "a_b"}, schedulingSpec=scheduling)
    for documents, act in (
        ([old, *medal_tree()], lambda given: convert(given, Choices(), Report())),
        ([job(), WIDGET, service()], lambda given: wrap(given, WrapOptions(name="two", rename=True))),
        ([appwrapper(job(), queue="q", retryLimit=1)], lambda given: check(given[0], Config())),
    ):
        documents = copy.deepcopy(documents)
        below = [each[key] for each in documents for key in ("metadata", "spec")]  # Reading a file checks the top.
        found = [slot for each in below for slot in slots(each)]
        owner, key = found[data.draw(st.sampled_from(range(len(found))))]
        owner[key] = copy.deepcopy(value)
        assert act(documents) is not None


def test_a_tree_alone_gets_queues_in_each_namespace_that_is_named():
    objects, _ = migrated(subtree("", root={}), flags="-n a --queues-in b")
    assert [each["metadata"]["namespace"] for each in objects if each["kind"] == "LocalQueue"] == ["a", "b"]
