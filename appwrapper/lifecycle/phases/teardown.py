"""Removing what an attempt deployed."""

from collections.abc import Sequence

from appwrapper.api.conditions import ConditionType, Reason
from appwrapper.formats.text import counted
from appwrapper.lifecycle.draft import Draft
from appwrapper.lifecycle.facts.records import Deployed, Pod
from appwrapper.lifecycle.health.disruptions import is_fenced_off, is_stranded
from appwrapper.lifecycle.keeping import survives
from appwrapper.lifecycle.ownership import inherited, kept_alive, slot_of
from appwrapper.lifecycle.plan import Delete, Live

DELETING = ConditionType.DELETING_RESOURCES

COLLECTOR_PATIENCE = 2  # By then the garbage collector has usually reached the pods.
# A kubelet that has not confirmed a pod's end so long after it was due cannot kill it, and its node is broken.
KUBELET_PATIENCE = 300
# With fast recovery, a node that was only cut off has so long to come back and stop its pods.
LOST_NODE_PATIENCE = 15
_FOREGROUND = "foregroundDeletion"  # The garbage collector's finalizer, while dependents remain.


def begin_deletion(draft: Draft) -> None:
    """Starts the forceful-deletion clock, unless it is running."""
    if not draft.conditions.holds(DELETING):
        draft.set(DELETING, True, Reason.DELETION_INITIATED, "Deleting the components and their pods")


def tear_down(draft: Draft) -> bool:
    """Plans the deletion of the attempt's objects, and returns whether a live read finds them all gone."""
    if not remove(draft, _disposable(draft), draft.owned.pods) or not draft.require_live(Live.OBJECTS):
        return False
    for index, why in draft.observed.unreadable.items():
        if draft.status.components[index].created:
            message = f"Cannot tell whether {draft.status.components[index]} is gone: {why}"
            draft.set(DELETING, True, Reason.DELETION_INITIATED, message)
            return False
    if draft.conditions.reason(DELETING) != Reason.DELETION_COMPLETE:
        draft.set(DELETING, False, Reason.DELETION_COMPLETE, _what_is_gone(draft))
    kept = kept_components(draft)
    for index, component in enumerate(draft.status.components):
        if ConditionType.RESOURCES_DEPLOYED in component.conditions and index not in kept:
            draft.mark(index, ConditionType.RESOURCES_DEPLOYED, False, Reason.DELETION_COMPLETE)
    return True


def has_leftovers(draft: Draft) -> bool:
    """Says whether something turned up after its attempt was over, as a create still in flight can."""
    pods = [pod for pod in draft.owned.pods if not pod.gone and not pod.is_only_finalizing]
    return bool(pods) or any(not each.gone and not _is_only_held(each) for each in _disposable(draft))


def kept_components(draft: Draft) -> dict[int, Deployed]:
    """Returns by index the components that stay when the others are deleted."""
    indexes = {slot_of(recorded): index for index, recorded in enumerate(draft.status.components)}
    named = [each for each in draft.owned.components if each.slot in indexes]
    standing = {indexes[each.slot]: each for each in named if not each.leaving}
    return {index: each for index, each in standing.items() if survives(draft.wrapper, index, each)}


def _disposable(draft: Draft) -> list[Deployed]:
    kept = {each.slot for each in kept_components(draft).values()}
    return [each for each in draft.owned.components if each.slot not in kept]


def remove(draft: Draft, components: Sequence[Deployed], pods: Sequence[Pod], *, directly: bool = False) -> bool:
    """Plans the deletion of these objects, and returns whether they are gone.

    Pods are left to the garbage collector unless `directly` is set.
    """
    components = [each for each in components if not each.gone]
    pods = [pod for pod in pods if not pod.gone]
    if not components and not pods:
        return True
    since = draft.conditions.since(DELETING) if draft.conditions.holds(DELETING) else int(draft.now)
    forceful_at = draft.deadline(since, draft.policy.forceful_deletion_grace)
    forceful = draft.wait_until(forceful_at)
    if forceful:
        components = [each for each in components if _is_awaited(draft, each, forceful_at)]
        pods = [pod for pod in pods if not pod.is_only_finalizing]
        if not components and not pods:
            return True

    # Components first: while one stands, its controller replaces the pods that are taken from it.
    standing = [each for each in components if not each.leaving]
    hidden = []
    if not components and not directly and kept_alive(pods) and (forceful or draft.wait_out(since, COLLECTOR_PATIENCE)):
        hidden = _look_for_hidden_parents(draft)
    if standing:
        deletions = [Delete(each, foreground=_hides_pods(draft, each)) for each in standing]
    elif hidden:
        deletions = [Delete(each) for each in hidden]
    elif forceful and pods:
        deletions = _force(draft, pods, since)
    elif forceful:
        deletions = [Delete(each, force=True) for each in components if each.deletion_grace != 0]
    else:
        deletions = [Delete(pod) for pod in pods if not pod.leaving and (directly or not pod.controller)]
    if not standing and not hidden and not forceful:
        abandoned = {pod.uid: pod for pod in pods if pod.deletion_grace != 0 and _is_abandoned(draft, pod, since)}
        deletions = [each for each in deletions if each.target.uid not in abandoned]
        deletions += [Delete(pod, force=True) for pod in abandoned.values()]
    interrupted = [pod for pod in pods if pod.deletion_grace == 0 and not pod.finalizers]
    if interrupted and draft.wait_out(since, COLLECTOR_PATIENCE):
        # The API server marks a pod and removes it in two writes. If it dies between them, nobody need ask again.
        deletions += [Delete(pod, force=True) for pod in interrupted]
    draft.actions += deletions
    message = _remainder(components, pods)
    if deletions and draft.observed.deletion_refusal:
        message += f"; the API server refuses: {draft.observed.deletion_refusal}"
    draft.set(DELETING, True, Reason.DELETION_INITIATED, message)
    return False


def _is_abandoned(draft: Draft, pod: Pod, since: float) -> bool:
    """Says whether a pod on a lost node may be forced before the forceful period is over."""
    if is_fenced_off(draft, pod):
        return True
    if not draft.policy.fast_recovery or not is_stranded(draft, pod):
        return False
    return draft.wait_until(draft.deadline(since, LOST_NODE_PATIENCE))


def _force(draft: Draft, pods: Sequence[Pod], since: float) -> list[Delete]:
    """Plans the deletions after the forceful period.

    Force removes only a pod's record. On a live node its containers would run on without quota, so they are awaited.
    """
    deletions = []
    for pod in pods:
        if pod.deletion_grace == 0:
            continue
        due = max(since + draft.policy.forceful_deletion_grace, pod.deletion_deadline)
        due = min(due, since + draft.policy.ceiling)
        may_be_running = pod.node and pod.reported and not pod.finished and not is_stranded(draft, pod)
        if not may_be_running or draft.wait_out(due, KUBELET_PATIENCE):
            deletions.append(Delete(pod, force=True))
        elif not pod.leaving:
            deletions.append(Delete(pod))
    return deletions


def _look_for_hidden_parents(draft: Draft) -> list[Deployed]:
    """Returns what keeps pods alive although no watch shows it.

    That is a component whose label was removed, or a ReplicaSet or a Job that the garbage collector spares: after an
    orphan deletion, or because a finalizer keeps its owner.
    """
    draft.require_live(Live.PARENTS)
    uid = draft.wrapper.uid
    owners = {uid, *(each.uid for each in draft.owned.components if _is_only_held(each))}
    return [
        each
        for each in draft.observed.parents
        if not each.leaving and (each.controller in owners or (each.stamp == uid and not each.controller))
    ]


def _is_only_held(component: Deployed) -> bool:
    """Says whether only someone's finalizer keeps a deleted component. Its pods are counted by themselves."""
    return component.leaving and bool(component.finalizers)


def _is_awaited(draft: Draft, component: Deployed, forceful_at: float) -> bool:
    """Says whether a component still holds up the deletion after the forceful period.

    One that waits for pods which we cannot see gets as long as a kubelet does.
    """
    if _FOREGROUND in component.finalizers and _hides_pods(draft, component):
        return not draft.wait_out(forceful_at, KUBELET_PATIENCE)
    return not _is_only_held(component)


def _hides_pods(draft: Draft, component: Deployed) -> bool:
    """Says whether the component may have pods without our labels. Only the garbage collector can wait for those."""
    is_ours_by_label = component.is_marked and component.stamp == draft.wrapper.uid
    return not is_ours_by_label and not inherited(draft.wrapper)


def _what_is_gone(draft: Draft) -> str:
    """Says that the deletion is complete, and names an object that a finalizer still keeps."""
    held = [each for each in (*draft.owned.components, *draft.owned.pods) if not each.gone and each.held_by]
    if held:
        return f"Nothing runs any more, but {held[0]} remains{held[0].held_by}"
    if kept := kept_components(draft):
        return f"The components and their pods are gone, except for {', '.join(map(str, kept.values()))}"
    return "The components and their pods are gone"


def _remainder(components: Sequence[Deployed], pods: Sequence[Pod]) -> str:
    pod_uids = {pod.uid for pod in pods}
    parts = [f"{each}{each.held_by}" for each in components if each.uid not in pod_uids]
    if len(parts) > 3:
        parts[3:] = [counted(len(parts) - 3, "more component")]
    if pods:
        example = min(pods, key=lambda pod: (not pod.held_by, pod.name))
        where = f" on node {example.node}" if example.node else ""
        parts.append(f"{counted(len(pods), 'pod')} ({example.name}{where}{example.held_by})")
    return f"Waiting for the deletion of {'; '.join(parts)}"
