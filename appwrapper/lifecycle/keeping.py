"""Which components outlive an attempt. None of them has pods, so none needs quota."""

from appwrapper.api.policy import Keep, one_of
from appwrapper.api.resource import AppWrapper, Component
from appwrapper.lifecycle.facts.records import Deployed


def keep_of(component: Component) -> Keep | None:
    """Returns how long the component is kept, or None if it is not. One that could run pods never is."""
    if "keep" not in component.settings or component.has_containers:
        return None
    try:
        keep = one_of(Keep)(component.settings["keep"])
    except ValueError:  # A slip in a later edit must not cost the data.
        return Keep.UNTIL_DELETED
    return None if keep is Keep.NEVER else keep


def survives(wrapper: AppWrapper, index: int, found: Deployed) -> bool:
    """Says whether the object of that component stays when the others are deleted."""
    if index >= len(wrapper.components) or wrapper.components[index].has_containers:
        return False
    if found.stands_alone:  # It may be an earlier AppWrapper's, so no later change of the annotation deletes it.
        return True
    keep = keep_of(wrapper.components[index])
    return keep is Keep.FOREVER or (keep is Keep.UNTIL_DELETED and not wrapper.deleting)
