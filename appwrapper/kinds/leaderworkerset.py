"""A LeaderWorkerSet runs `replicas` groups of `size` pods, the leader among them."""

from collections.abc import Iterator

from appwrapper.api.status import PodSet
from appwrapper.formats.problems import InvalidError, Problem
from appwrapper.formats.trees import Json, dig
from appwrapper.kinds.base import Inferred, Kind, Progress, count

_GROUP = "template.spec.leaderWorkerTemplate"


def _infer(lws: Json) -> Iterator[Inferred]:
    group = dig(lws, "spec", "leaderWorkerTemplate")
    groups = count(lws.get("spec"), "replicas", "template.spec")
    size = count(group, "size", _GROUP)
    if size == 0:
        raise InvalidError([Problem(f"{_GROUP}.size", "is 0, but it counts the leader too; write 1 or more")])
    if dig(group, "leaderTemplate") is None:  # The leader is made from the workers' template.
        yield Inferred(PodSet(f"{_GROUP}.workerTemplate", groups * size))
    else:
        yield Inferred(PodSet(f"{_GROUP}.leaderTemplate", groups))
        yield Inferred(PodSet(f"{_GROUP}.workerTemplate", groups * (size - 1)))


KINDS = [
    Kind(
        "leaderworkerset.x-k8s.io",
        "LeaderWorkerSet",
        _infer,
        progress=lambda lws: Progress(ordered=dig(lws, "spec", "startupPolicy") == "LeaderReady"),
        known_to_kueue=False,
        outlives_success=True,
    )
]
