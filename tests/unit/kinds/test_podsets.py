import pytest

from appwrapper.api import names
from appwrapper.api.resource import Component
from appwrapper.kinds.podsets import resolve
from tests.manifests import (
    declared,
    deployment,
    job,
    leader_worker_set,
    pod,
    pod_template,
    ray_cluster,
    service,
    training_job,
    typed,
)

PLAIN = "template.spec.template"
HEAD, WORKERS = "template.spec.headGroupSpec.template", "template.spec.workerGroupSpecs[0].template"
JOBSET = typed(
    "jobset.x-k8s.io/v1alpha2",
    "JobSet",
    "j",
    spec={"replicatedJobs": [{"replicas": 3, "template": job(pods=2)}, {"template": job()}]},
)
ROLES = {"Worker": {"replicas": 4, "template": pod_template()}, "Master": {"template": pod_template()}}
PYTORCH = typed("kubeflow.org/v1", "PyTorchJob", "p", spec={"pytorchReplicaSpecs": ROLES})
GROUP = "template.spec.leaderWorkerTemplate"
WIDGET = typed("example.com/v1", "Widget", "w", spec={"pods": [pod_template()]})


def resolved(component):
    return resolve(Component.parse(component if "template" in component else {"template": component}))


@pytest.mark.parametrize(
    ("component", "expected"),
    [
        (pod(), [("template", 1)]),
        (service(), []),
        (WIDGET, []),
        (deployment(replicas=3), [(PLAIN, 3)]),
        (deployment(replicas=0), [(PLAIN, 0)]),
        (deployment(replicas=None, kind="StatefulSet"), [(PLAIN, 1)]),
        (job(parallelism=None, completions=5), [(PLAIN, 1)]),
        (job(parallelism=4, completions=None), [(PLAIN, 4)]),
        (job(parallelism=4, completions=2), [(PLAIN, 2)]),
        (JOBSET, [(f"template.spec.replicatedJobs[{i}].template.spec.template", n) for i, n in enumerate([6, 1])]),
        (PYTORCH, [(f"template.spec.pytorchReplicaSpecs.{r}.template", n) for r, n in [("Master", 1), ("Worker", 4)]]),
        (ray_cluster(), [(HEAD, 1), (WORKERS, 1)]),
        (ray_cluster(replicas=3, numOfHosts=2), [(HEAD, 1), (WORKERS, 6)]),
        (
            typed("ray.io/v1", "RayJob", "r", spec={"rayClusterSpec": ray_cluster(replicas=2)["spec"]}),
            [(path.replace("spec.", "spec.rayClusterSpec.", 1), n) for path, n in [(HEAD, 1), (WORKERS, 2)]],
        ),
        (ray_cluster(replicas=1, minReplicas=3), [(HEAD, 1), (WORKERS, 3)]),
        (
            training_job("TFJob", {"worker": (2, ""), "PS": (None, "")}),
            [(f"template.spec.tfReplicaSpecs.{role}.template", n) for role, n in [("PS", 1), ("worker", 2)]],
        ),
        (
            training_job("MPIJob", {"Worker": (None, ""), "Launcher": (None, "")}),
            [(f"template.spec.mpiReplicaSpecs.{role}.template", n) for role, n in [("Launcher", 1), ("Worker", 0)]],
        ),
        (leader_worker_set(2, 3), [(f"{GROUP}.leaderTemplate", 2), (f"{GROUP}.workerTemplate", 4)]),
        (leader_worker_set(2, 3, leader=False), [(f"{GROUP}.workerTemplate", 6)]),
        (declared(WIDGET, ("template.spec.pods[0]", 5)), [("template.spec.pods[0]", 5)]),
        (declared(ray_cluster(replicas=2), (WORKERS, 2), HEAD), [(WORKERS, 2), (HEAD, 1)]),
    ],
)
def test_pod_sets(component, expected):
    result = resolved(component)
    assert [(each.path, each.replicas) for each in result.pod_sets] == expected
    assert result.problems == result.warnings == []


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        (job(), {"tas-pod-index-label": "batch.kubernetes.io/job-completion-index"}),
        (PYTORCH, {"tas-pod-index-label": "training.kubeflow.org/replica-index"}),
        (
            JOBSET,
            {
                "tas-pod-index-label": "batch.kubernetes.io/job-completion-index",
                "tas-sub-group-index-label": "jobset.sigs.k8s.io/job-index",
                "tas-sub-group-count": "3",
            },
        ),
    ],
)
def test_topology_annotations(template, expected):
    prefixed = {names.ANNOTATION_PREFIX + key: value for key, value in expected.items()}
    assert resolved(template).pod_sets[0].annotations == prefixed


def test_a_miscounted_kind_that_kueue_does_not_know_is_charged_in_full():
    result = resolved(declared(leader_worker_set(2, 3), (f"{GROUP}.workerTemplate", 3)))
    assert [(each.path, each.replicas) for each in result.pod_sets] == [
        (f"{GROUP}.workerTemplate", 4),
        (f"{GROUP}.leaderTemplate", 2),
    ]
    assert (result.problems, len(result.warnings)) == ([], 2)


def test_kueues_own_undercount_is_accepted_and_raised():
    result = resolved(declared(ray_cluster(replicas=1, numOfHosts=2), HEAD, (WORKERS, 1)))
    assert ([each.replicas for each in result.pod_sets], result.problems) == ([1, 2], [])
    assert "2 will be charged" in str(result.warnings[0])


@pytest.mark.parametrize(
    ("component", "problem"),
    [
        (declared(job(pods=2), PLAIN), "podSets[0].replicas: is 1, but this Job runs 2 pods there; write 2"),
        (declared(job(), (PLAIN, 5)), "podSets[0].replicas: is 5"),
        (declared(ray_cluster(), HEAD), f"podSets: lacks {WORKERS}"),
        (declared(job(extra=pod_template()), PLAIN, "template.spec.extra"), "podSets[1].path: a Job runs no pods"),
        (declared(WIDGET, "template.spec.pods[0]", "template.spec.pods[00]"), "podSets[1].path: repeats podSets[0]"),
        (declared(WIDGET, ("template.spec.pods[0]", -1)), "podSets[0].replicas: must not be negative"),
        (declared(WIDGET, "spec.pods[0]"), 'podSets[0].path: "spec.pods[0]" is not a path'),
        (declared(WIDGET, "template..spec"), 'podSets[0].path: "template..spec" is not a path'),
        (declared(WIDGET, "template.spec.pods[1]"), "podSets[0].path: template.spec.pods has no item [1]"),
        (declared(WIDGET, "template.spec.pod"), 'podSets[0].path: template.spec has no field "pod"; did you mean'),
        (declared(WIDGET, "template.spec"), "podSets[0].path: template.spec is not a pod template"),
        (job(parallelism="2"), "template.spec.parallelism: must be a whole number"),
        (deployment(replicas=True), "template.spec.replicas: must be a whole number"),
        (deployment(replicas=-1), "template.spec.replicas: must be a whole number"),
        (ray_cluster(replicas=2**30, numOfHosts=4), f"{WORKERS}: would run 4294967296 pods"),
        (pod(containers=[]), "template: template is not a pod template"),
        ({**JOBSET, "spec": {"replicatedJobs": "x"}}, "template.spec.replicatedJobs: must be a list"),
    ],
)
def test_problems(component, problem):
    [found] = resolved(component).problems
    assert str(found).startswith(problem)
