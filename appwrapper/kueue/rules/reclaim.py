"""How much of its quota a running attempt will never need again."""

from appwrapper.api.status import PodSet
from appwrapper.kinds import kind_of
from appwrapper.kinds.base import Progress
from appwrapper.lifecycle.draft import Draft
from appwrapper.lifecycle.facts.records import Pod


def returnable(draft: Draft) -> list[int]:
    """Returns how many pods of each pod set need no quota any more. A living pod is never among them."""
    counts = []
    for index, recorded in enumerate(draft.status.components):
        found = draft.owned.by_index.get(index)
        kind = kind_of(recorded.api_version, recorded.kind)
        # A controller that we do not know, or that outlives success, might replace a finished pod.
        is_over = recorded.succeeded and kind is not None and not kind.outlives_success
        pods = [pod for pod in draft.owned.pods_by_index[index] if not pod.gone]
        for position, pod_set in enumerate(recorded.pod_sets):
            own = [pod for pod in pods if pod.pod_set == position]
            wanted = 0 if is_over else _still_wanted(pod_set, found.progress if found else Progress(), own)
            # Inherited pods do not say which pod set they are from.
            alive = sum(not pod.finished and pod.pod_set in (position, None) for pod in pods)
            counts.append(max(0, pod_set.replicas - max(wanted, alive)))
    return counts


def _still_wanted(pod_set: PodSet, progress: Progress, pods: list[Pod]) -> int:
    most = progress.most_to_come.get(pod_set.path, pod_set.replicas)
    if pod_set.path not in progress.completions:
        return most
    return min(most, progress.completions[pod_set.path] - sum(p.phase == "Succeeded" and not p.leaving for p in pods))
