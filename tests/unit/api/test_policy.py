"""The annotations that override the cluster's fault-tolerance settings."""

from dataclasses import replace

import pytest

from appwrapper.api.policy import HOUR, Policy, policy_for


@pytest.mark.parametrize(
    ("name", "text", "field", "value"),
    [
        ("admissionGracePeriodDuration", "2m", "admission_grace", 120),
        ("warmupGracePeriodDuration", "0s", "warmup_grace", 0),
        ("warmupGracePeriodDuration", "100h", "warmup_grace", 24 * HOUR),
        ("warmupGracePeriodDuration", "soon", "warmup_grace", 300),
        ("failureGracePeriodDuration", "-5s", "failure_grace", 0),
        ("retryPausePeriodDuration", "100h", "retry_pause", 24 * HOUR),
        ("retryLimit", "0", "retry_limit", 0),
        ("retryLimit", "-1", "retry_limit", 3),
        ("forcefulDeletionGracePeriodDuration", "1s", "forceful_deletion_grace", 1),
        ("deletionOnFailureGracePeriodDuration", "100h", "deletion_on_failure_grace", 24 * HOUR),
        ("successTTLDuration", "48h", "success_ttl", 48 * HOUR),
        ("successTTLDuration", "200h", "success_ttl", 168 * HOUR),
        ("successTTLDuration", "0", "success_ttl", 168 * HOUR),
        ("terminalExitCodes", "1, 42", "terminal_exit_codes", {1, 42}),
        ("retryableExitCodes", "", "retryable_exit_codes", set()),
    ],
)
def test_annotations(name, text, field, value):
    assert policy_for({name: text}, Policy()) == replace(Policy(), **{field: value})


@pytest.mark.parametrize(
    ("settings", "warmups", "pauses"),
    [
        ({}, [300, 300, 300, 300], [90, 90, 90]),
        ({"retryGrowth": "linear"}, [300, 600, 900, 1200], [90, 180, 270]),
        ({"retryGrowth": "exponential"}, [300, 600, 1200, 2400], [90, 180, 360]),
        ({"retryGrowth": "exponential", "retryGrowthCeilingDuration": "200s"}, [300] * 4, [90, 180, 200]),
    ],
)
def test_growth(settings, warmups, pauses):
    policy = policy_for(settings, Policy())
    assert ([policy.warmup(n) for n in range(4)], [policy.pause(n) for n in (1, 2, 3)]) == (warmups, pauses)
    assert policy.pause(10**6) <= 24 * HOUR


def test_the_ceiling_caps_configured_periods_too():
    assert policy_for({}, Policy(ceiling=70)) == Policy(60, 70, 60, 70, forceful_deletion_grace=70, ceiling=70)
