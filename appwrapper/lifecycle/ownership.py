"""Which of the objects that carry an AppWrapper's name are really its own."""

from collections.abc import Iterable
from dataclasses import dataclass

from appwrapper.api.names import group_of
from appwrapper.api.resource import AppWrapper
from appwrapper.api.status import ComponentStatus
from appwrapper.lifecycle.facts.records import Deployed, Pod
from appwrapper.lifecycle.keeping import keep_of
from appwrapper.lifecycle.plan import Observed

_CLOCK_SKEW = 5  # An attempt's start is by our clock, and an AppWrapper's creation by the API server's.


def slot_of(component: ComponentStatus) -> tuple[str, str, str]:
    """Returns the group, kind and name, under which only one object can exist at a time."""
    return group_of(component.api_version), component.kind, component.name


def inherited(wrapper: AppWrapper) -> bool:
    """Says whether the Go controller began this attempt, so that its pods have only the name label."""
    return wrapper.status.deployed and any(each.made_by_go for each in wrapper.status.components)


def is_restored(wrapper: AppWrapper) -> bool:
    """Says whether the status tells of an attempt from before the AppWrapper was created, as a backup's does."""
    return 0 < wrapper.status.attempt.started_at < wrapper.created - _CLOCK_SKEW


def owns_component(wrapper: AppWrapper, found: Deployed) -> bool:
    """Says whether the object is this AppWrapper's component."""
    if found.controller == wrapper.uid:
        return True
    recorded = next((each for each in wrapper.status.components if slot_of(each) == found.slot), None)
    if recorded is None:
        return False
    if recorded.uid == found.uid:  # We made it, whatever has been done to its labels and its owners since.
        return True
    if found.stands_alone and _is_kept(wrapper, recorded):  # An earlier run has left it. It is used, and never deleted.
        return True
    if is_restored(wrapper) and found.wrapper == wrapper.key and found.stamp:  # A copy from the same backup.
        return found.controller in ("", found.stamp)
    if found.controller or recorded.uid:
        return False
    # An older CRD has pruned the UID, and an orphan deletion has stripped the owner reference.
    if found.stamp:
        return found.stamp == wrapper.uid
    return wrapper.deleting and recorded.created and inherited(wrapper) and found.wrapper == wrapper.key


def _is_kept(wrapper: AppWrapper, recorded: ComponentStatus) -> bool:
    pairs = zip(wrapper.components, wrapper.status.components, strict=False)
    return any(keep_of(component) for component, each in pairs if each is recorded)


@dataclass(frozen=True, slots=True)
class Owned:
    """Owned holds an AppWrapper's own objects, with those that are gone but remembered."""

    components: list[Deployed]
    pods: list[Pod]
    by_index: dict[int, Deployed]
    pods_by_index: dict[int, list[Pod]]


def owned_by(wrapper: AppWrapper, observed: Observed) -> Owned:
    """Returns the AppWrapper's own among the objects that carry its name."""
    components = [found for found in observed.components if owns_component(wrapper, found)]
    indexes = {slot_of(recorded): index for index, recorded in enumerate(wrapper.status.components)}
    by_index = {
        indexes[found.slot]: found
        for found in sorted(components, key=lambda each: (not each.gone, each.version))  # The latest wins.
        if found.slot in indexes and wrapper.status.components[indexes[found.slot]].uid in ("", found.uid)
    }
    stamps = (wrapper.uid, "") if inherited(wrapper) else (wrapper.uid,)
    pods = [pod for pod in observed.pods if pod.stamp in stamps]
    pods_by_index: dict[int, list[Pod]] = {index: [] for index in range(len(wrapper.status.components))}
    for pod in pods:
        index = pod.component if pod.component is not None else _likely_component(wrapper, by_index, pod)
        if index in pods_by_index:
            pods_by_index[index].append(pod)
    return Owned(components, pods, by_index, pods_by_index)


def kept_alive(pods: Iterable[Pod]) -> list[Pod]:
    """Returns the pods that nobody is deleting, and that some controller would replace."""
    return [pod for pod in pods if not pod.leaving and pod.controller]


def _likely_component(wrapper: AppWrapper, by_index: dict[int, Deployed], pod: Pod) -> int:
    """Returns the component of an inherited pod: its owner, or else the one that it is named after."""

    def likelihood(index: int) -> tuple[bool, bool, int]:
        recorded = wrapper.status.components[index]
        related = index in by_index and by_index[index].uid in (pod.uid, pod.controller)
        shared_prefix = len(recorded.name) if pod.name.startswith(recorded.name) else 0
        return related, bool(recorded.pod_sets), shared_prefix

    return max(range(len(wrapper.status.components)), key=likelihood, default=0)
