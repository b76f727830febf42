import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from appwrapper.admission.create import KindFacts, check_create, wrapped_kinds
from appwrapper.admission.defaults import create_defaults, label_value
from appwrapper.admission.update import check_update
from appwrapper.api import names
from appwrapper.api.config import Config
from appwrapper.kinds import KINDS
from tests.manifests import appwrapper, declared, job, pod, service
from tests.unit.scenario import stored

ALLOWED = KindFacts("things", caller_may_create=True)


def findings(raw, facts=ALLOWED):
    wrapper = stored(raw)
    return check_create(raw, wrapper, "ann", dict.fromkeys(wrapped_kinds(wrapper), facts))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("system:serviceaccount:ns:sa", "system_serviceaccount_ns_sa"),
        ("ann@example.com", "ann_example.com"),
        ("-\u00e9a\u00e9b\u00e9.", "a_b"),
        ("a" * 62 + "-tail", "a" * 62),
        ("", ""),
    ],
)
def test_label_values(text, value):
    assert label_value(text) == value


@pytest.mark.parametrize(
    ("given_queue", "default", "queue"), [(None, "", None), (None, "d", "d"), ("mine", "d", "mine")]
)
def test_defaults(given_queue, default, queue):
    raw = appwrapper(pod(), queue=given_queue, labels={names.USER_LABEL: "forged"})
    [patch] = create_defaults(raw, {"username": "ann", "uid": "7"}, Config(default_queue=default))
    expected = {names.USER_LABEL: "ann", names.USER_ID_LABEL: "7", **({names.QUEUE_LABEL: queue} if queue else {})}
    assert patch["value"] == expected


def nested(depth):
    return {"a": nested(depth - 1)} if depth else 1


@pytest.mark.parametrize(
    ("components", "problem"),
    [
        ([], "spec.components: has no pod set"),
        ([service()], "spec.components: has no pod set"),
        ([pod(f"p{i}") for i in range(9)], "spec.components: has 9 pod sets"),
        ([pod(), *(service(f"s{i}") for i in range(100))], "spec.components: has 101 components"),
        ([pod(command="x" * 1_500_000)], "spec.components: the AppWrapper takes 1465 KiB"),
        ([pod(command="<" * 250_000)], "spec.components: the AppWrapper takes 1465 KiB"),
        ([pod(extra=nested(100))], "spec.components[0].template: nests deeper than 100"),
        ([pod(), appwrapper(pod())], "spec.components[1].template: is a nested AppWrapper"),
        ([pod(), pod()], "spec.components[1].template.metadata.name: repeats spec.components[0]"),
        ([{**pod(), "metadata": {}}], "spec.components[0].template.metadata.name: is missing"),
        ([{**pod(), "metadata": {"name": "p", "namespace": "x"}}], "spec.components[0].template.metadata.namespace"),
        ([pod(), {**service(), "apiVersion": "../v1?x"}], "spec.components[1].template.apiVersion"),
    ],
)
def test_refused_on_create(components, problem):
    [found] = findings(appwrapper(*components)).problems
    assert str(found).startswith(problem)


def test_eight_pod_sets_in_the_appwrappers_own_namespace_are_accepted():
    pods = [{**pod(), "metadata": {"generateName": "p", "namespace": "team"}} for _ in range(8)]
    assert findings(appwrapper(*pods)).problems == []


@pytest.mark.parametrize(
    ("facts", "problem"),
    [
        (KindFacts("jobs"), 'user "ann" may not create jobs.batch in namespace "team"'),
        (KindFacts(None), 'user "ann" may not create *.batch in namespace "team"; Job is not installed'),
        (KindFacts("jobs", namespaced=False, caller_may_create=True), "Job is cluster-scoped"),
    ],
)
def test_refused_for_what_the_cluster_says(facts, problem):
    [found] = findings(appwrapper(job()), facts).problems
    assert found.message.startswith(problem)


@pytest.mark.parametrize(
    ("new", "fields"),
    [
        (appwrapper(job(), spec={"suspend": True}, queue="q", retryLimit=1), []),
        (appwrapper({"template": job(), "podSetInfos": [{}], "podSets": [], "annotations": {"a": "b"}}), []),
        (appwrapper(job(selector=None)), []),
        (appwrapper(job(backoffLimit=False)), ["spec.components[0].template.spec.backoffLimit"]),
        (appwrapper(job(command="x")), ["spec.components[0].template.spec.template.spec.containers[0].command[2]"]),
        (appwrapper(declared(job(), "template.spec.template")), ["spec.components[0].podSets"]),
        (appwrapper(job(), service()), ["spec.components"]),
        (appwrapper(job(), spec={"managedBy": "x"}), ["spec.managedBy"]),
        (appwrapper(job(), labels={names.USER_ID_LABEL: "x"}), [f"metadata.labels[{names.USER_ID_LABEL}]"]),
    ],
)
def test_updates(new, fields):
    assert [each.field for each in check_update(appwrapper(job()), new)] == fields


FIELDS = (
    "spec template containers replicas parallelism completions replicatedJobs pytorchReplicaSpecs Worker "
    "headGroupSpec workerGroupSpecs rayClusterSpec numOfHosts metadata name resources"
)
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(FIELDS.split()), inner, max_size=4),
)


@settings(max_examples=300)
@given(st.sampled_from(sorted(KINDS)), JUNK, JUNK)
def test_junk_is_refused_in_printable_words(kind, spec, metadata):
    template = {"apiVersion": f"{kind[0]}/v1".lstrip("/"), "kind": kind[1], "spec": spec, "metadata": metadata}
    problems = findings(appwrapper({"template": template})).problems
    assert problems
    assert all(str(each).isprintable() for each in problems)
