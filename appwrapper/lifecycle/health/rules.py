"""Which failure rule decides what an attempt's end costs."""

from collections.abc import Sequence
from typing import NamedTuple

from appwrapper.api.failure_rules import FailureRule, RuleAction
from appwrapper.lifecycle.health.findings import Trouble
from appwrapper.lifecycle.health.suspects import Suspect


class Ruling(NamedTuple):
    """A Ruling is the rule that matched, with the pod that it matched, if any."""

    rule: FailureRule
    culprit: Suspect | None
    by_own_words: bool  # The rule's message is in what that pod said.


def first_ruling(rules: Sequence[FailureRule], trouble: Trouble, suspects: Sequence[Suspect]) -> Ruling | None:
    """Returns the first rule that matches. No rule applies to a disruption, or to trouble that is final already."""
    if trouble.is_disruption or not trouble.retryable:
        return None
    for rule in rules:
        # Peers exit with codes of their own when they lose a rank. Only a message can single out a later one.
        candidates: Sequence[Suspect | None] = suspects if rule.message else suspects[:1]
        for suspect in candidates or [None]:
            if not _fits_code_and_reason(rule, trouble, suspect):
                continue
            by_own_words = suspect is not None and _has_said(suspect, rule)
            if by_own_words or rule.message is None or rule.message.is_in(trouble.message):
                return Ruling(rule, suspect, by_own_words)
    return None


def _fits_code_and_reason(rule: FailureRule, trouble: Trouble, suspect: Suspect | None) -> bool:
    reasons, code = [str(trouble.reason)], None
    if suspect:
        reasons.append(suspect.pod.failure.partition(":")[0])
    if suspect and suspect.exit:
        reasons.append(suspect.exit.reason)
        code = None if suspect.exit.start_error else suspect.exit.code
    if rule.exit_codes and code not in rule.exit_codes:
        return False
    return not rule.reason or rule.reason.lower() in map(str.lower, reasons)


def _has_said(suspect: Suspect, rule: FailureRule) -> bool:
    """Says whether the rule's message is in the pod's last words. No job is failed over a line that may be old."""
    return rule.message is not None and rule.message.is_in(suspect.recent_words(surely=rule.action is RuleAction.FAIL))
