"""These are the rules for RayClusters and RayJobs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from appwrapper.api.status import PodSet
from appwrapper.formats.identifiers import is_dns_subdomain
from appwrapper.formats.problems import Problem
from appwrapper.formats.text import printable
from appwrapper.formats.trees import Json, dig, text_at
from appwrapper.kinds.base import MAX_COUNT, Inferred, Kind, Progress, Verdict, count, items, stays_suspended

_GENERATED = "xxxxx"  # It stands for the letters that are added to a generateName.


class _Group(NamedTuple):
    """A _Group is one worker group. Its counts are of replicas, each of which is `hosts` pods."""

    path: str
    kueue_count: int
    asked: int
    fewest: int
    most: int
    hosts: int

    @property
    def charged(self) -> int:
        return max(self.kueue_count, self.fewest)


@dataclass(frozen=True)
class _Cluster:
    """A _Cluster holds the rules for a Ray cluster's spec, which each of the two kinds keeps in its own place."""

    keys: tuple[str, ...]  # Where the cluster's spec is.
    longest_name: int  # KubeRay leaves room for what it adds to name the Services, and a RayJob's cluster.

    @property
    def path(self) -> str:
        return ".".join(["template", *self.keys])

    def groups(self, raw: Json) -> Iterator[_Group]:
        for path, group in items(dig(raw, *self.keys), "workerGroupSpecs", self.path):
            fewest = count(group, "minReplicas", path, default=0)
            most = count(group, "maxReplicas", path, default=MAX_COUNT)
            if dig(group, "suspend"):
                asked = 0
            else:
                replicas = count(group, "replicas", path, default=0)
                asked = min(max(replicas, fewest), most)
            hosts = max(1, count(group, "numOfHosts", path))
            kueue_count = count(group, "replicas", path, default=1)
            yield _Group(path, kueue_count, asked, fewest, most, hosts)

    def autoscales(self, raw: Json) -> bool:
        return dig(raw, *self.keys, "enableInTreeAutoscaling") is True

    def infer(self, raw: Json) -> Iterator[Inferred]:
        if dig(raw, *self.keys) is not None:  # A RayJob may select a cluster that already exists.
            yield Inferred(PodSet(f"{self.path}.headGroupSpec.template"))
        for group in self.groups(raw):
            yield Inferred(PodSet(f"{group.path}.template", group.charged * group.hosts), group.kueue_count)

    def progress(self, raw: Json) -> Progress:
        """Counts as optional the workers that are charged for but not asked for, or that the autoscaler may remove."""
        optional = 0
        for group in self.groups(raw):
            needed = min(group.asked, group.fewest) if self.autoscales(raw) else group.asked
            optional += (group.charged - needed) * group.hosts
        return Progress(optional=optional)

    def impossibilities(self, raw: Json) -> Iterator[Problem]:
        for group in self.groups(raw):
            if group.fewest > group.most:
                yield Problem(f"{group.path}.minReplicas", f"is above maxReplicas; write {group.most} or less")

    def cautions(self, raw: Json) -> Iterator[Problem]:
        yield from stays_suspended(raw, "spec")
        yield from self._name_cautions(raw)
        for group in self.groups(raw):
            if self.autoscales(raw) and group.most > group.charged:
                message = f"the autoscaler may go past the {group.charged} that Kueue charges for; set replicas to it"
                yield Problem(f"{group.path}.maxReplicas", message)

    def _name_cautions(self, raw: Json) -> Iterator[Problem]:
        """Yields a warning for a name that the API server takes and KubeRay does not. Older releases took it."""
        field, longest = "name", self.longest_name
        given = name = text_at(raw, "metadata", field)
        if not given:
            field, longest = "generateName", longest - len(_GENERATED)
            given = text_at(raw, "metadata", field)
            name = given + _GENERATED
        if not is_dns_subdomain(name):  # No kind can have it.
            return
        if len(given) > longest:
            message = f"has {len(given)} characters, so KubeRay will start no pod; use at most {longest}"
            yield Problem(f"template.metadata.{field}", message)
        elif "." in name or name[0].isdigit():
            message = "has a dot or begins with a digit, so KubeRay will start no pod; rename it"
            yield Problem(f"template.metadata.{field}", message)


def _job_verdict(job: Json) -> Verdict | None:
    """Returns a RayJob's verdict. `jobStatus` alone does not decide it: after FAILED the operator may try again."""
    state = text_at(job, "status", "jobDeploymentStatus")
    if state not in ("Complete", "Failed", "ValidationFailed"):
        return None
    succeeded = state == "Complete" and dig(job, "status", "jobStatus") == "SUCCEEDED"
    message = printable(text_at(job, "status", "message"), 300)
    return Verdict(succeeded, message, is_invalid=state == "ValidationFailed")


KINDS = [
    Kind(
        "ray.io",
        name,
        cluster.infer,
        verdict,
        progress=cluster.progress,
        impossibilities=cluster.impossibilities,
        cautions=cluster.cautions,
        outlives_success=True,
    )
    for name, cluster, verdict in (
        # A healthy RayCluster passes through `state: failed` while it starts, so it has no verdict.
        ("RayCluster", _Cluster(("spec",), longest_name=53), None),
        ("RayJob", _Cluster(("spec", "rayClusterSpec"), longest_name=47), _job_verdict),
    )
]
