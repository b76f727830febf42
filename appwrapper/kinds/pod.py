"""These are the rules for a bare Pod, which is its own pod template."""

from appwrapper.api.status import PodSet
from appwrapper.formats.objects import true_conditions
from appwrapper.formats.paths import ROOT
from appwrapper.formats.trees import Json, dig
from appwrapper.kinds.base import Inferred, Kind, Verdict


def _verdict(pod: Json) -> Verdict | None:
    """Returns success or nothing: a failed Pod gets the failure grace period like any other pod."""
    # A process that exits 0 on SIGTERM has not done its work.
    was_stopped = dig(pod, "metadata", "deletionTimestamp") or "DisruptionTarget" in true_conditions(pod)
    if dig(pod, "status", "phase") == "Succeeded" and not was_stopped:
        return Verdict(succeeded=True)
    return None


KINDS = [Kind("", "Pod", lambda _: [Inferred(PodSet(ROOT))], _verdict)]
