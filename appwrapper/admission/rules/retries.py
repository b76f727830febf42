"""This rule finds what a Job takes to be final, but its AppWrapper would try again."""

from collections.abc import Iterator

from appwrapper.admission.rules.limits import HIGHEST_POD_SET_LIMIT
from appwrapper.api import names
from appwrapper.api.policy import Policy
from appwrapper.api.resource import Component
from appwrapper.formats.problems import Problem
from appwrapper.formats.trees import Json, dig, is_integer, mapping_at, mappings_at

_FAILURE_CODES = frozenset(range(1, 256))
_MOST_RULES = 20  # The API server's limit for one Job.


def retried_fail_job_rules(component: Component, template: Json, policy: Policy) -> Iterator[Problem]:
    """Yields a warning for each FailJob rule after which the AppWrapper would start another attempt.

    Such a rule may be meant to restart the whole group, so it does not end the AppWrapper by itself.
    """
    if policy.retry_limit == 0:
        return
    for path, job in _jobs(component, template):
        undecided = _FAILURE_CODES  # The first rule that matches a code decides it.
        for index, rule in enumerate(mappings_at(job, "spec", "podFailurePolicy", "rules")[:_MOST_RULES]):
            codes = _codes_of(rule) & undecided
            if not dig(rule, "onExitCodes", "containerName"):
                undecided -= codes
            if rule.get("action") != "FailJob":
                continue
            is_covered = bool(rule.get("onExitCodes")) and all(map(policy.forbids_retry, codes))
            if not is_covered:
                message = f"FailJob ends only one attempt, and the AppWrapper tries again; {_fix(codes, policy)}"
                yield Problem(f"{path}.spec.podFailurePolicy.rules[{index}]", message)


def _jobs(component: Component, template: Json) -> Iterator[tuple[str, Json]]:
    """Yields the component if it is a Job, or else a JobSet's Jobs, each after its path."""
    kind = (names.group_of(component.api_version), component.kind)
    if kind == ("batch", "Job"):
        yield "template", template
    elif kind == ("jobset.x-k8s.io", "JobSet"):
        for index, replicated in enumerate(mappings_at(template, "spec", "replicatedJobs")[:HIGHEST_POD_SET_LIMIT]):
            yield f"template.spec.replicatedJobs[{index}].template", mapping_at(replicated, "template")


def _codes_of(rule: Json) -> frozenset[int]:
    """Returns the exit codes that a rule matches. A rule on a pod's conditions matches none."""
    values = dig(rule, "onExitCodes", "values")
    listed = frozenset(filter(is_integer, values)) if isinstance(values, list) else frozenset()
    if dig(rule, "onExitCodes", "operator") == "NotIn":
        return _FAILURE_CODES - listed
    return _FAILURE_CODES & listed


def _fix(codes: frozenset[int], policy: Policy) -> str:
    """Returns a clause with the shortest setting that makes a failure with one of the codes final."""
    others = _FAILURE_CODES - codes
    advice = f"to make it final, set the annotation {names.ANNOTATION_PREFIX}"
    if not codes or not others:
        return f'{advice}retryLimit to "0", or list the exit codes in terminalExitCodes'
    if len(others) < len(codes):
        return f'{advice}retryableExitCodes to "{_listed(others)}", or list the other codes in terminalExitCodes'
    return f'{advice}terminalExitCodes to "{_listed(codes | policy.terminal_exit_codes)}"'


def _listed(codes: frozenset[int]) -> str:
    return ",".join(map(str, sorted(codes)))
