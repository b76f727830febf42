"""Failure rules say what a failure costs. A job has them in an annotation, and the cluster in `config.yaml`."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache

from appwrapper.api.conditions import DISRUPTIONS
from appwrapper.formats.documents import load_documents
from appwrapper.formats.patterns import LARGEST_PATTERN, Pattern
from appwrapper.formats.problems import InvalidError, Problem
from appwrapper.formats.schemas import TEXT, Schema, compile_schema, whole_number
from appwrapper.formats.text import quoted
from appwrapper.formats.trees import Json

_MOST_RULES = 20
_LONGEST_TEXT = 8192
_EXAMPLE = "[{message: out of memory, action: Fail}]"
_QUOTING = "put a pattern in single quotes if it has a colon, a comma or a bracket"
_CONDITIONS = ("exitCodes", "reason", "message")


class RuleAction(StrEnum):
    """A RuleAction is what follows a failure that a rule matches."""

    FAIL = "Fail"
    RETRY = "Retry"
    RETRY_FOR_FREE = "RetryForFree"


@dataclass(frozen=True, slots=True)
class FailureRule:
    """A FailureRule matches a failure that meets all the conditions that it has."""

    action: RuleAction
    exit_codes: frozenset[int] = frozenset()
    reason: str = ""
    message: Pattern | None = None
    blames_node: bool = False

    def __str__(self) -> str:
        conditions = []
        if self.exit_codes:
            conditions.append(f"exit code {' or '.join(map(str, sorted(self.exit_codes)[:5]))}")
        if self.reason:
            conditions.append(f"reason {quoted(self.reason)}")
        if self.message:
            conditions.append(f"message {quoted(self.message.text)}")
        return f"the rule for {' and '.join(conditions) or 'any failure'}"


def read_rules(text: str) -> tuple[FailureRule, ...]:
    """Returns the rules in an annotation, which is YAML or JSON. Raises ValueError with the fix."""
    if len(text) > _LONGEST_TEXT:
        raise ValueError(f"has {len(text)} characters; use at most {_LONGEST_TEXT}")
    outcome = _read_once(text)
    if isinstance(outcome, str):
        raise ValueError(outcome)
    return outcome


@lru_cache(maxsize=128)
def _read_once(text: str) -> tuple[FailureRule, ...] | str:
    """Returns the rules, or what is wrong with them. Every decision asks for them again."""
    try:
        documents = load_documents(text.encode(), "failureRules")
        if len(documents) > 1:
            return "has several documents; put all the rules in one list"
        return parse_rules(documents[0] if documents else [])
    except InvalidError as error:
        return "; ".join([*map(str, error.problems), _QUOTING])
    except ValueError as error:
        return str(error)


def parse_rules(value: object) -> tuple[FailureRule, ...]:
    """Returns the rules in a list of mappings. Raises ValueError with the fix."""
    if not isinstance(value, list):
        raise ValueError(f"must be a list of rules, not {quoted(value)}; write it like {_EXAMPLE}")
    if len(value) > _MOST_RULES:
        raise ValueError(f"has {len(value)} rules; use at most {_MOST_RULES}")
    if problem := next(_problems(value), None):
        raise ValueError(str(problem))
    rules = tuple(_rule(_schema().parse(each).values) for each in value)
    if sum(each.message.size for each in rules if each.message) > LARGEST_PATTERN:
        raise ValueError(f"its patterns are too long or too complex; use about {LARGEST_PATTERN} characters in all")
    return rules


def _problems(rules: list[object]) -> Iterator[Problem]:
    """Yields what is wrong. An unknown key is too: without its condition, a rule would match every failure."""
    for index, rule in enumerate(rules):
        if isinstance(rule, dict) and rule.get("message") and (stray := _stray_words(rule)):
            yield Problem(f"rules[{index}]", f"has the stray words {quoted(stray)}; {_QUOTING}")
        yield from _schema().violations(rule or {}, f"rules[{index}]")
        if not isinstance(rule, dict):
            continue
        for key in _CONDITIONS:
            if key in rule and not rule[key]:
                yield Problem(f"rules[{index}].{key}", "is empty; give it a value, or remove it")
        if str(rule.get("reason")).lower() in map(str.lower, DISRUPTIONS):
            yield Problem(f"rules[{index}].reason", "is a disruption, to which no rule applies; remove the rule")
        if rule.keys().isdisjoint(_CONDITIONS) and index < len(rules) - 1:
            yield Problem(f"rules[{index}]", "matches every failure, so no later rule can apply; move it to the end")


def _stray_words(rule: Json) -> str:
    """Returns what follows a comma in an unquoted pattern. YAML reads that as a key without a value."""
    fields = (*_CONDITIONS, "action", "blameNode")
    return next((key for key, value in rule.items() if value is None and key not in fields), "")


def _rule(given: Json) -> FailureRule:
    return FailureRule(
        action=RuleAction(given["action"]),
        exit_codes=frozenset(given.get("exitCodes", ())),
        reason=given.get("reason", ""),
        message=given.get("message"),
        blames_node=given.get("blameNode", False),
    )


@cache
def _schema() -> Schema:
    fields = {
        "action": {
            "enum": list(RuleAction),
            "x-ignore-case": True,
            "x-missing": "is required; write Fail, Retry or RetryForFree",
        },
        "exitCodes": {"type": "array", "items": whole_number(1, 255), "x-message": "must be a list, such as [42]"},
        "reason": TEXT,
        "message": {**TEXT, "format": "pattern"},
        "blameNode": {"type": "boolean"},
    }
    rule = {"title": "a rule", "type": "object", "required": ["action"], "properties": fields}
    return compile_schema({**rule, "additionalProperties": False}, {"pattern": lambda value: Pattern.parse(str(value))})
