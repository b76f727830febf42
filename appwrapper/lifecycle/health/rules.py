"""Which failure rule decides what an attempt's end costs."""

from collections.abc import Sequence
from typing import NamedTuple

from appwrapper.api.failure_rules import FailureRule
from appwrapper.lifecycle.health.findings import Trouble
from appwrapper.lifecycle.health.suspects import Suspect


class Ruling(NamedTuple):
    """A Ruling is the rule that matched, with the pod that it matched, if any."""

    rule: FailureRule
    culprit: Suspect | None


def first_ruling(rules: Sequence[FailureRule], trouble: Trouble, suspects: Sequence[Suspect]) -> Ruling | None:
    """Returns the first rule that matches. No rule applies to a disruption, or to trouble that is final already."""
    if trouble.is_disruption or not trouble.retryable:
        return None
    for rule in rules:
        # Peers exit with codes of their own when they lose a rank. Only a message can single out a later one.
        candidates: Sequence[Suspect | None] = suspects if rule.message else suspects[:1]
        for suspect in candidates or [None]:
            if _matches(rule, trouble, suspect):
                return Ruling(rule, suspect)
    return None


def _matches(rule: FailureRule, trouble: Trouble, suspect: Suspect | None) -> bool:
    reasons, texts, code = [str(trouble.reason)], [trouble.message], None
    if suspect:
        reasons.append(suspect.pod.failure.partition(":")[0])
        texts.append(suspect.recent_words)
    if suspect and suspect.exit:
        reasons.append(suspect.exit.reason)
        code = None if suspect.exit.start_error else suspect.exit.code
    if rule.exit_codes and code not in rule.exit_codes:
        return False
    if rule.reason and rule.reason not in reasons:
        return False
    return rule.message is None or any(map(rule.message.is_in, texts))
