"""RayClusters and RayJobs."""

from collections.abc import Iterator

from appwrapper.api.status import PodSet
from appwrapper.api.text import printable
from appwrapper.api.trees import Json, dig, text_at
from appwrapper.kinds.base import Inferred, Kind, Verdict, count, items


def _groups(cluster: object, path: str) -> Iterator[Inferred]:
    if cluster is None:  # A RayJob may select a cluster that already exists.
        return
    yield Inferred(PodSet(f"{path}.headGroupSpec.template"))
    for group_path, group in items(cluster, "workerGroupSpecs", path):
        replicas = count(group, "replicas", group_path)
        hosts = max(1, count(group, "numOfHosts", group_path))
        yield Inferred(PodSet(f"{group_path}.template", replicas * hosts), kueue_count=replicas)


def _job_verdict(job: Json) -> Verdict | None:
    state = text_at(job, "status", "jobDeploymentStatus")
    if state not in ("Complete", "Failed"):
        return None
    succeeded = state == "Complete" and dig(job, "status", "jobStatus") == "SUCCEEDED"
    return Verdict(succeeded, printable(text_at(job, "status", "message"), 300))


KINDS = [
    # No verdict: a healthy RayCluster passes through `state: failed` while it starts.
    Kind("ray.io", "RayCluster", lambda raw: _groups(raw.get("spec"), "template.spec"), outlives_success=True),
    Kind(
        "ray.io",
        "RayJob",
        lambda raw: _groups(dig(raw, "spec", "rayClusterSpec"), "template.spec.rayClusterSpec"),
        _job_verdict,
        outlives_success=True,
    ),
]
