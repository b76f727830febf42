"""From a component's template to the object that is created."""

import hashlib
from typing import Any

from appwrapper.api import names
from appwrapper.api.policy import DEFAULT_TERMINATION_GRACE, Policy, policy_for
from appwrapper.api.resource import AppWrapper
from appwrapper.api.status import ComponentStatus
from appwrapper.config.settings import Autopilot, Config
from appwrapper.formats.paths import pod_template_at
from appwrapper.formats.quantities import quote_fractions, requested_resources
from appwrapper.formats.text import quoted
from appwrapper.formats.trees import Json, is_integer

# Left over in a template that was exported from a cluster; the API server refuses or replaces them.
_SERVER_METADATA = ("uid", "resourceVersion", "creationTimestamp", "generation", "managedFields")
_NAME_ALPHABET = "bcdfghjklmnpqrstvwxz2456789"  # The API server's: no vowels, so no words.


def name_for(wrapper: AppWrapper, index: int) -> str:
    """Returns a component's name. We expand `generateName` ourselves, so that a create can be repeated."""
    component = wrapper.components[index]
    if component.name or not component.generate_name:
        return component.name
    digest = hashlib.sha256(f"{wrapper.uid}/{wrapper.version}/{index}".encode()).digest()
    return component.generate_name[:58] + "".join(_NAME_ALPHABET[b % len(_NAME_ALPHABET)] for b in digest[:5])


def render(wrapper: AppWrapper, index: int, recorded: ComponentStatus, config: Config) -> Json:
    """Returns the object to create for a component.

    It raises ValueError where the template contradicts what is injected.
    """
    component = wrapper.components[index]
    body = component.template()
    policy = policy_for(wrapper.settings, config.policy)
    for position, pod_set in enumerate(recorded.pod_sets):
        pod = pod_template_at(body, pod_set.path)
        pod["spec"] = quote_fractions(pod["spec"])
        try:
            if position < len(component.assignments):
                _assign(pod, component.assignments[position])
            _label(pod, wrapper, index)
            pod["metadata"]["labels"][names.POD_SET_LABEL] = str(position)
            _fit_termination_grace(pod["spec"], policy)
            if config.scheduler_name and not pod["spec"].get("schedulerName"):
                pod["spec"]["schedulerName"] = config.scheduler_name
            if config.autopilot.inject_anti_affinities:
                _avoid_flagged_nodes(pod["spec"], config.autopilot)
        except ValueError as error:
            raise ValueError(f"{pod_set.path}: {error}") from error
    _label(body, wrapper, index)
    metadata = body["metadata"]
    for field in _SERVER_METADATA:
        metadata.pop(field, None)
    metadata.update(name=recorded.name, namespace=wrapper.namespace)
    owners = _child(metadata, "ownerReferences", list)
    if any(isinstance(owner, dict) and owner.get("controller") for owner in owners):
        raise ValueError("template.metadata.ownerReferences names another controller; remove it")
    owners.append(owner_reference(wrapper))
    return body


def owner_reference(wrapper: AppWrapper) -> Json:
    """Returns the reference that makes the AppWrapper an object's controller."""
    return {
        "apiVersion": names.API_VERSION,
        "kind": names.KIND,
        "name": wrapper.name,
        "uid": wrapper.uid,
        "controller": True,
        "blockOwnerDeletion": True,
    }


def termination_grace_in(spec: Json) -> int:
    """Returns the grace period that a pod's spec asks for."""
    given = spec.get("terminationGracePeriodSeconds")
    return int(given) if given is not None and is_integer(given) else DEFAULT_TERMINATION_GRACE


def _fit_termination_grace(spec: Json, policy: Policy) -> None:
    wanted = termination_grace_in(spec)
    allowed = policy.termination_grace(wanted)
    if allowed != wanted:
        spec["terminationGracePeriodSeconds"] = allowed


def _child(parent: Any, field: str, shape: type = dict) -> Any:
    """Returns the mapping or list in a field, and makes it if it is absent or null."""
    if not isinstance(parent, dict):
        raise ValueError(f"what holds {field} must be a mapping, not {quoted(parent)}")
    if parent.get(field) is None:
        parent[field] = shape()
    if not isinstance(parent[field], shape):
        raise ValueError(f"{field} must be {quoted(shape())}, not {quoted(parent[field])}")
    return parent[field]


def _label(target: Json, wrapper: AppWrapper, index: int) -> None:
    labels = {names.NAME_LABEL: wrapper.name, names.UID_LABEL: wrapper.uid, names.COMPONENT_LABEL: str(index)}
    _child(_child(target, "metadata"), "labels").update(labels)


def _assign(pod: Json, assignment: Json) -> None:
    for section, field in (("metadata", "labels"), ("metadata", "annotations"), ("spec", "nodeSelector")):
        for key, value in (assignment.get(field) or {}).items():
            present = _child(_child(pod, section), field).setdefault(key, value)
            if present != value:
                raise ValueError(
                    f"{section}.{field} has {key}={quoted(present)}, but Kueue assigned {quoted(value)}; "
                    "remove it from the template"
                )
    for field, identity in (("tolerations", _toleration_identity), ("schedulingGates", dict)):
        for item in assignment.get(field) or ():
            present = _child(pod["spec"], field, list)
            if identity(item) not in [identity(each) for each in present if isinstance(each, dict)]:
                present.append(item)


def _toleration_identity(toleration: Json) -> object:
    operator = toleration.get("operator") or "Equal"
    return operator, *(toleration.get(field) or "" for field in ("key", "value", "effect"))


def _avoid_flagged_nodes(spec: Json, autopilot: Autopilot) -> None:
    forbidden: dict[str, list[str]] = {}
    avoided: dict[str, list[str]] = {}
    for resource in sorted(requested_resources(spec) & autopilot.resource_taints.keys()):
        for key, value, effect in autopilot.resource_taints[resource]:
            values = (avoided if effect == "PreferNoSchedule" else forbidden).setdefault(key, [])
            if value not in values:
                values.append(value)
    if not forbidden and not avoided:
        return
    affinity = _child(_child(spec, "affinity"), "nodeAffinity")
    if forbidden:
        required = _child(affinity, "requiredDuringSchedulingIgnoredDuringExecution")
        terms = _child(required, "nodeSelectorTerms", list)
        if not terms:
            terms.append({})
        for term in terms:  # Terms are alternatives: one left out would be a way onto a flagged node.
            _child(term, "matchExpressions", list).extend(_not_in(forbidden))
    for expression in _not_in(avoided):
        preference = {
            "weight": autopilot.prefer_no_schedule_weight,
            "preference": {"matchExpressions": [expression]},
        }
        _child(affinity, "preferredDuringSchedulingIgnoredDuringExecution", list).append(preference)


def _not_in(values_by_key: dict[str, list[str]]) -> list[Json]:
    return [{"key": key, "operator": "NotIn", "values": list(values)} for key, values in values_by_key.items()]
