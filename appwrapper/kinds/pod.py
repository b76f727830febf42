"""A bare Pod."""

from appwrapper.api.status import PodSet
from appwrapper.formats.objects import true_conditions
from appwrapper.formats.paths import ROOT
from appwrapper.formats.trees import Json, dig
from appwrapper.kinds.base import Inferred, Kind, Verdict


def _verdict(pod: Json) -> Verdict | None:
    """Only success: a failed Pod gets the failure grace period like any other pod."""
    # A process that exits 0 on SIGTERM has not done its work.
    stopped = dig(pod, "metadata", "deletionTimestamp") or "DisruptionTarget" in true_conditions(pod)
    return Verdict(True) if dig(pod, "status", "phase") == "Succeeded" and not stopped else None


KINDS = [Kind("", "Pod", lambda _: [Inferred(PodSet(ROOT))], _verdict)]
