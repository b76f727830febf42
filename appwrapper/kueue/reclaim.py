"""How much of its quota a running attempt will never need again."""

from appwrapper.kinds import kind_of
from appwrapper.lifecycle.draft import Draft


def returnable(draft: Draft) -> list[int]:
    """Pods, by pod set. Never one that is still alive."""
    counts = []
    for index, recorded in enumerate(draft.status.components):
        found, kind = draft.owned.by_index.get(index), kind_of(recorded.api_version, recorded.kind)
        # A controller that we do not know, or that outlives success, might replace a finished pod.
        is_over = recorded.succeeded and kind is not None and not kind.outlives_success
        alive = [pod for pod in draft.owned.pods_by_index[index] if not pod.finished and not pod.gone]
        for position, (path, charged) in enumerate((each.path, each.replicas) for each in recorded.pod_sets):
            wanted = 0 if is_over else found.progress.most_to_come.get(path, charged) if found else charged
            running = sum(pod.pod_set in (position, None) for pod in alive)  # An inherited pod may be of any.
            counts.append(max(0, charged - max(wanted, running)))
    return counts
