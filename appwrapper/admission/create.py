"""The rules for a new AppWrapper."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from appwrapper.admission.limits import MAX_COMPONENTS, MAX_POD_SETS, size_problems
from appwrapper.api import names
from appwrapper.api.problems import Problem
from appwrapper.api.resource import AppWrapper, Component
from appwrapper.api.text import quoted
from appwrapper.api.trees import Json, dig, mappings_at
from appwrapper.kinds.podsets import resolve

_API_VERSION = re.compile(r"([a-z0-9][-a-z0-9.]{0,252}/)?[a-z0-9][-a-z0-9]{0,62}")


@dataclass(frozen=True, slots=True)
class KindFacts:
    """What the cluster says about one wrapped kind."""

    resource: str | None  # None if it is not installed.
    namespaced: bool = True
    caller_may_create: bool = False


@dataclass(slots=True)
class Findings:
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)


def wrapped_kinds(wrapper: AppWrapper) -> set[tuple[str, str]]:
    """The apiVersions and kinds that `check_create` needs facts about."""
    return {(each.api_version, each.kind) for each in wrapper.components[:MAX_COMPONENTS] if _is_typed(each)}


def check_create(raw: Json, wrapper: AppWrapper, caller: str, facts: Mapping[tuple[str, str], KindFacts]) -> Findings:
    findings = Findings([*_shape_problems(raw), *size_problems(raw)])
    pod_sets, countable = 0, True
    named: dict[tuple[str, str, str], int] = {}
    for index, component in enumerate(wrapper.components[:MAX_COMPONENTS]):
        resolved = resolve(component)
        pod_sets += len(resolved.pod_sets)
        countable &= not resolved.problems
        problems = [*_identity_problems(component, wrapper.namespace), *resolved.problems]
        if _is_typed(component):
            problems += _access_problems(component, wrapper, caller, facts[component.api_version, component.kind])
        first = named.setdefault((names.group_of(component.api_version), component.kind, component.name), index)
        if component.name and first != index:
            problems.append(Problem("template.metadata.name", f"repeats spec.components[{first}]; rename one"))
        findings.problems += (each.under(f"spec.components[{index}]") for each in problems)
        findings.warnings += (each.under(f"spec.components[{index}]") for each in resolved.warnings)
    if pod_sets > MAX_POD_SETS:
        message = f"has {pod_sets} pod sets, and Kueue allows at most {MAX_POD_SETS}; merge some, or split it"
        findings.problems.append(Problem("spec.components", message))
    elif pod_sets == 0 and countable:
        message = "has no pod set; wrap a kind that runs pods, or declare podSets for a kind that we do not know"
        findings.problems.append(Problem("spec.components", message))
    return findings


def _shape_problems(raw: Json) -> Iterator[Problem]:
    """The CRD's schema rules these out. But parsing skips what it cannot read, and that must never be a way in."""
    components = mappings_at(raw, "spec", "components")
    if components != (dig(raw, "spec", "components") or []):
        yield Problem("spec.components", "must be a list of mappings, each with a template")
    for index, component in enumerate(components):
        if mappings_at(component, "podSets") != (component.get("podSets") or []):
            yield Problem(f"spec.components[{index}].podSets", "must be a list of mappings, each with a path")


def _is_typed(component: Component) -> bool:
    return bool(component.kind and _API_VERSION.fullmatch(component.api_version))


def _identity_problems(component: Component, namespace: str) -> Iterator[Problem]:
    if not _API_VERSION.fullmatch(component.api_version):
        yield Problem("template.apiVersion", f'is {quoted(component.api_version)}; write it like "v1" or "batch/v1"')
    if not component.kind:
        yield Problem("template.kind", "is missing; name the kind of the wrapped object")
    if (names.group_of(component.api_version), component.kind) == (names.GROUP, names.KIND):
        yield Problem("template", "is a nested AppWrapper; list its components here instead")
    if not component.name and not component.generate_name:
        yield Problem("template.metadata.name", "is missing; give a name or a generateName")
    given = dig(component.template(), "metadata", "namespace")
    if given and given != namespace:
        message = f"is {quoted(given)}, but components are created in the AppWrapper's namespace {quoted(namespace)}"
        yield Problem("template.metadata.namespace", f"{message}; remove it")


def _access_problems(component: Component, wrapper: AppWrapper, caller: str, facts: KindFacts) -> Iterator[Problem]:
    group = names.group_of(component.api_version)
    if not facts.namespaced:
        yield Problem("template.kind", f"{component.kind} is cluster-scoped; create it outside the AppWrapper")
    elif not facts.caller_may_create:
        what = f"{facts.resource or '*'}{'.' * bool(group)}{group}"
        fix = "ask an administrator for that permission"
        if facts.resource is None:
            fix = f"{component.kind} is not installed, so all of its API group is asked for: install it, or {fix}"
        refusal = f"user {quoted(caller)} may not create {what} in namespace {quoted(wrapper.namespace)}"
        yield Problem("template", f"{refusal}; {fix}")
