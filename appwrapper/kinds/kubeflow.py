"""The Kubeflow training jobs, and the MPI operator's."""

from collections.abc import Iterator
from dataclasses import dataclass

from appwrapper.api import names
from appwrapper.api.status import PodSet
from appwrapper.formats.problems import Problem
from appwrapper.formats.trees import Json, dig, mapping_at, number_at
from appwrapper.kinds.base import Inferred, Kind, Progress, count, stays_suspended, verdict_by_conditions

_INDEX_ANNOTATION = {names.POD_INDEX_ANNOTATION: "training.kubeflow.org/replica-index"}


@dataclass(frozen=True)
class _Framework:
    kind: str
    field: str
    roles: tuple[str, ...]  # In the order of their pod sets.
    single: tuple[str, ...] = ()  # Roles of which there can be only one pod.

    def replicas(self, job: Json) -> Iterator[tuple[str, str, int]]:
        """Each role with its path and count. The operators read a role's name in any case."""
        specs = mapping_at(job, "spec", self.field)
        known = [role.lower() for role in self.roles]
        for name in sorted(specs, key=lambda name: (known.index(name.lower()) if name.lower() in known else 99, name)):
            if specs[name] is not None:
                role, path = name.lower(), f"template.spec.{self.field}.{name}"
                default = 0 if (self.kind, role) == ("MPIJob", "worker") else 1
                yield role, path, count(specs[name], "replicas", path, default)

    def infer(self, job: Json) -> Iterator[Inferred]:
        for _, path, pods in self.replicas(job):
            yield Inferred(PodSet(f"{path}.template", pods, _INDEX_ANNOTATION))

    def progress(self, job: Json) -> Progress:
        statuses = {role.lower(): each for role, each in mapping_at(job, "status", "replicaStatuses").items()}
        fewest = number_at(job, "spec", "elasticPolicy", "minReplicas")
        optional = sum(max(0, pods - fewest) for role, _, pods in self.replicas(job) if fewest and role == "worker")
        return Progress(
            finished={
                f"{path}.template": number_at(statuses, role, "succeeded") for role, path, _ in self.replicas(job)
            },
            optional=optional,
            ordered=self.kind == "MPIJob",  # The launcher may wait for its workers.
        )

    def impossibilities(self, job: Json) -> Iterator[Problem]:
        for role, path, pods in self.replicas(job):
            if role not in map(str.lower, self.roles):
                yield Problem(path, f"is not a role of a {self.kind}; write {' or '.join(self.roles)}")
            elif role in self.single and pods != 1:
                yield Problem(f"{path}.replicas", f"is {pods}, but a {self.kind} needs exactly one there; write 1")

    def cautions(self, job: Json) -> Iterator[Problem]:
        yield from stays_suspended(job, "spec", "runPolicy")
        most = number_at(job, "spec", "elasticPolicy", "maxReplicas")
        for role, _, pods in self.replicas(job):
            if role == "worker" and most > pods and dig(job, "spec", "elasticPolicy", "metrics"):
                message = (
                    f"lets it grow to {most} workers, but Kueue charges for {pods}; set the workers' replicas to it"
                )
                yield Problem("template.spec.elasticPolicy.maxReplicas", message)


KINDS = [
    Kind(
        "kubeflow.org",
        each.kind,
        each.infer,
        verdict_by_conditions(["Succeeded"], ["Failed"]),
        progress=each.progress,
        impossibilities=each.impossibilities,
        cautions=each.cautions,
        known_to_kueue=each.kind == "PyTorchJob",
    )
    for each in (
        _Framework("PyTorchJob", "pytorchReplicaSpecs", ("Master", "Worker"), single=("master",)),
        _Framework("TFJob", "tfReplicaSpecs", ("Chief", "Master", "PS", "Worker", "Evaluator")),
        _Framework("XGBoostJob", "xgbReplicaSpecs", ("Master", "Worker"), single=("master",)),
        _Framework("PaddleJob", "paddleReplicaSpecs", ("Master", "Worker")),
        _Framework("JAXJob", "jaxReplicaSpecs", ("Worker",)),
        _Framework("MPIJob", "mpiReplicaSpecs", ("Launcher", "Worker"), single=("launcher",)),
    )
]
