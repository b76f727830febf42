import json

import pytest

from appwrapper.api.failure_rules import FailureRule, RuleAction, read_rules
from appwrapper.config.loading import load_config
from appwrapper.formats.patterns import Pattern
from appwrapper.formats.problems import InvalidError

RULE = FailureRule(RuleAction.RETRY_FOR_FREE, frozenset({1}), "Error", Pattern.parse("ECC"), blames_node=True)
FIELDS = {"action": "RetryForFree", "exitCodes": [1], "reason": "Error", "message": "ECC", "blameNode": True}


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([FIELDS]),
        "\ufeff- action: retryforfree\r\n  exitCodes: [1]\r\n  reason: Error\r\n  message: ECC\r\n  blameNode: true",
        f"---\n# A comment.\n- {json.dumps(FIELDS)}\n",
    ],
)
def test_rules_as_people_write_them(text):
    assert read_rules(text) == (RULE,)


@pytest.mark.parametrize("text", ["", "\n", "[]", "# None yet."])
def test_no_rules(text):
    assert read_rules(text) == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{action: Fail}", "must be a list of rules, not a mapping"),
        ("[{action: Fail}", "is not YAML"),
        ("[]\n---\n[]", "several documents"),
        ("[Fail]", r"rules\[0\]: must be a mapping"),
        ("[null]", r"rules\[0\].action: is required"),
        ("[{message: x}]", r"rules\[0\].action: is required; write Fail"),
        ("[{action: Ignore}]", 'write "Fail" or "Retry" or "RetryForFree"'),
        (
            "[{action: Fail, reason: a}, {action: Fail, exitCode: 1}]",
            r'rules\[1\].exitCode: .*did you mean "exitCodes"',
        ),
        ("[{action: Fail, exitCodes: 1}]", r"must be a list, such as \[42\]"),
        ("[{message: CUDA error: out of memory, action: Fail}]", "is not YAML.*in single quotes"),
        ("[{message: out of memory, tried, action: Fail}]", 'stray words "tried"; put a pattern in single quotes'),
        ("[{reason: disrupted, action: Fail}]", "no rule applies"),
        ("[{action: Retry}, {exitCodes: [1], action: Fail}]", r"rules\[0\]: matches every failure"),
        ("[{action: Fail, exitCodes: [0]}]", "from 1 to 255"),
        ("[{action: Fail, exitCodes: []}]", "is empty"),
        ("[{action: Fail, message: }]", "is empty"),
        ("[{action: Fail, message: 404}]", "put it in quotes"),
        ("[{action: Fail, message: 'a('}]", r"rules\[0\].message: .*not a regular expression \(missing \)"),
        (r"[{action: Fail, message: '(a)\1'}]", "not a regular expression"),
        ("[{action: Fail, message: '.{900}'}]", "too complex"),
        ("[{action: Fail, message: '((a{100}){100}){100}'}]", "not a regular expression"),
        (json.dumps([{"action": "Fail", "message": "x" * 501}]), "too long a pattern"),
        (json.dumps([{"action": "Fail", "message": "x" * 300}] * 2), "500 characters in all"),
        (json.dumps([{"action": "Fail"}] * 21), "use at most 20"),
        ("[" * 5000, "nest"),
        (" " * 9000, "use at most 8192"),
    ],
    ids=lambda value: value[:40],
)
def test_wrong_rules(text, message):
    with pytest.raises(ValueError, match=message):
        read_rules(text)


def test_the_clusters_rules_are_read_alike():
    def loaded(rule):
        return load_config(json.dumps({"appwrapper": {"faultTolerance": {"failureRules": [rule]}}}).encode(), "file")

    assert loaded(FIELDS).config.policy.failure_rules == (RULE,)
    with pytest.raises(InvalidError, match=r"faultTolerance.failureRules: rules\[0\].mesage"):
        loaded({"action": "Fail", "mesage": "x"})


@pytest.mark.parametrize(
    ("pattern", "text", "matches"),
    [
        (r"^step \d+$", "loading\nstep 12\nloss", True),
        ("(?i)cuda", "CUDA error", True),
        ("cuda", "CUDA error", False),
        ("a.*b", "a\nb", False),
        ("é", "caf\udce9 é", True),
        ("(a+)+$", "a" * 100_000 + "!", False),  # A backtracking engine would not finish.
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_patterns(pattern, text, matches):
    assert Pattern.parse(pattern).is_in(text) is matches
