"""Which disruptions the attempt has yet to recover from, and which failures are put down to them."""

from typing import NamedTuple

from appwrapper.api.conditions import Reason
from appwrapper.lifecycle.draft import Draft
from appwrapper.lifecycle.facts.records import Pod
from appwrapper.lifecycle.facts.symptoms import Disruption

# For so long after a pod is lost, what else goes wrong is put down to it: peers crash when they lose a rank.
AFTERMATH = 300
# For so long a node's trouble can go unreported. Kubernetes takes 50 seconds to notice a dead node.
REPORT_LAG = 120


class Disrupted(NamedTuple):
    """A Disrupted is a pod beside its disruption."""

    pod: Pod
    disruption: Disruption
    goes_on: bool  # The pod has yet to stop, or to be given up.

    def __str__(self) -> str:
        return f"{self.pod} was disrupted: {self.disruption.cause}"

    @property
    def began_at(self) -> float:
        """Returns the earliest that its peers can have felt it."""
        return (self.disruption.at or 0) - (REPORT_LAG if self.disruption.reported_late else 0)

    @property
    def ended_at(self) -> float:
        """Returns when the pod stopped, which can be a whole grace period after it was told to."""
        return max(self.disruption.at or 0, 0 if self.disruption.survived else self.pod.ended_at)


def is_stranded(draft: Draft, pod: Pod) -> bool:
    """Says whether the pod was at work on a node that is now lost."""
    node = draft.observed.nodes.get(pod.node)
    return bool(node and node.lost) and not pod.finished


def is_fenced_off(draft: Draft, pod: Pod) -> bool:
    """Says whether the pod only seems to be at work, on a node that is deleted or declared out of service."""
    return is_stranded(draft, pod) and draft.observed.nodes[pod.node].is_fenced


def all_disruptions(draft: Draft) -> list[Disrupted]:
    """Returns every disruption that this attempt's pods show, however old."""
    found = []
    for pod in draft.owned.pods:
        if is_stranded(draft, pod) and not pod.gone:
            lost = Disruption("the node is lost", draft.observed.nodes[pod.node].lost_at or None, reported_late=True)
            # Once it is being deleted it can be replaced, although it stays for as long as its node is away.
            found.append(Disrupted(pod, pod.fatal_disruption or lost, goes_on=not pod.leaving))
        elif pod.disruption:
            is_stopping = not pod.gone and not pod.finished and not pod.disruption.survived
            found.append(Disrupted(pod, pod.disruption, goes_on=is_stopping))
    return found


def open_disruptions(draft: Draft) -> list[Disrupted]:
    """Returns the disruptions from which the attempt has not recovered, the latest first."""
    found = all_disruptions(draft)
    if not found:
        return []
    last_failure = max((each.at for pod in draft.owned.pods for each in pod.exits), default=0)
    still_open = [each for each in found if _is_open(draft, each, last_failure)]
    return sorted(still_open, key=lambda each: (-(each.disruption.at or 0), each.pod.name))


def is_collateral(moment: float, disruptions: list[Disrupted]) -> bool:
    """Says whether a failure at that moment is put down to one of the disruptions."""
    for each in disruptions:
        if each.disruption.at is None:
            return True
        if moment >= each.began_at and (each.goes_on or moment <= each.ended_at + AFTERMATH):
            return True
    return False


def _is_open(draft: Draft, disrupted: Disrupted, last_failure: float) -> bool:
    """Says whether the attempt has yet to recover from the disruption."""
    attempt, ended_at = draft.attempt, disrupted.ended_at
    if disrupted.goes_on or disrupted.disruption.at is None:
        return True
    if ended_at <= attempt.recovered_at:
        return False
    if attempt.trouble and attempt.trouble.reason == Reason.DISRUPTED:
        return True
    # A peer that failed long afterwards shows that the work went on.
    if last_failure > ended_at + AFTERMATH or (disrupted.pod.gone and draft.now > ended_at + AFTERMATH):
        return False
    if attempt.trouble:  # Other trouble came first, unless the node was slow to report this.
        was_replaced = any(ended_at < pod.created <= attempt.trouble.started_at for pod in draft.owned.pods)
        lag = REPORT_LAG if disrupted.disruption.reported_late and not was_replaced else 0
        return ended_at > attempt.trouble.started_at - lag
    # The node's clock may be behind, but the API server has stamped the pod's creation.
    return max(ended_at, disrupted.pod.created) >= attempt.started_at
