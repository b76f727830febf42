"""Durations, annotations and the configuration file."""

from dataclasses import replace

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from appwrapper.api.policy import HOUR, Policy, policy_for
from appwrapper.config.loading import load_config, text_in
from appwrapper.config.settings import Address, Config, Taint
from appwrapper.formats.durations import format_duration, parse_duration
from appwrapper.formats.problems import InvalidError
from appwrapper.formats.selectors import selects


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("0", 0), ("0s", 0), ("90s", 90), ("1h30m", 5400), ("1.5h", 5400), (".5m", 30), ("250ms", 0.25), ("-1m", -60)],
)
def test_durations(text, seconds):
    assert parse_duration(text) == seconds


@pytest.mark.parametrize("text", ["", "30", "1d", "30 minutes!", "1h 30m", "s", "1s\n", "1e3s", "\u0661s", "9999999h"])
def test_not_durations(text):
    with pytest.raises(ValueError, match="duration"):
        parse_duration(text)


@given(st.integers(0, 10**9))
def test_a_formatted_duration_reads_back(milliseconds):
    assert parse_duration(format_duration(milliseconds / 1000)) == pytest.approx(milliseconds / 1000)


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


def test_cluster_defaults_for_the_opt_ins_can_be_overridden():
    text = b"appwrapper: {faultTolerance: {retryGrowth: linear, deleteAfterFinished: 1h, podsReadyWhen: Running}}"
    defaults = load_config(text, "file").config.policy
    assert defaults == Policy(growth="linear", delete_after_finished=HOUR, ready_when="Running")
    opt_out = {"retryGrowth": "none", "deleteAfterFinishedDuration": "never", "podsReadyWhen": "Ready"}
    assert policy_for(opt_out, defaults) == Policy()


def test_the_ceiling_caps_configured_periods_too():
    assert policy_for({}, Policy(ceiling=70)) == Policy(60, 70, 60, 70, forceful_deletion_grace=70, ceiling=70)


TEXT = """\
appwrapper:
  defaultQueueName: q
  schedulerName: gang
  userRBACAdmissionCheck: false
  faultTolerance:
    admissionGracePeriod: 1000000000
    warmupGracePeriod: 2s
    failureGracePeriod: 0
    resetPause: 4s
    retryLimit: 0
    deletionGracePeriod: 5s
    successTTLCeiling: 6s
    gracePeriodCeiling: 7s
controllerManager:
  health: {bindAddress: "localhost:1"}
"""
EXPECTED = Config(
    Policy(1, 2, 0, 4, 0, 5, success_ttl=6, ceiling=7),
    default_queue="q",
    scheduler_name="gang",
    check_user_rbac=False,
    health_address=Address("localhost", 1),
)
CONFIG_MAP = {"kind": "ConfigMap", "data": {"config.yaml": TEXT}}
NESTED = yaml.safe_load(TEXT) | {"appwrapper": {"Config": yaml.safe_load(TEXT)["appwrapper"]}}


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.replace("1000000000", '"1000000000"').encode(),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        f"---\n# nothing\n---\n{TEXT}---\n".encode(),
        yaml.safe_dump(NESTED).encode(),
        yaml.safe_dump_all([{"kind": "Namespace"}, CONFIG_MAP]).encode(),
        yaml.safe_dump({"kind": "List", "items": [CONFIG_MAP]}).encode(),
    ],
    ids=["plain", "bom", "quoted number", "utf-16 crlf", "empty documents", "nested", "config map", "list"],
)
def test_configuration_as_people_save_it(content):
    assert load_config(content, "file") == (EXPECTED, [])


@pytest.mark.parametrize("text", ["", "appwrapper:", "appwrapper:\n  faultTolerance:\n    retryLimit:"])
def test_empty_values_mean_the_defaults(text):
    assert load_config(text.encode(), "file") == (Config(), [])


def test_resource_taints_are_laid_over_the_default():
    text = b"appwrapper: {autopilot: {resourceTaints: {amd.com/gpu: [{key: k, value: v, effect: NoExecute}]}}}"
    taints = load_config(text, "file").config.autopilot.resource_taints
    assert taints == {**Config().autopilot.resource_taints, "amd.com/gpu": (Taint("k", "v", "NoExecute"),)}


def test_an_unknown_key_is_a_warning_with_the_nearest():
    [warning] = load_config(b"appwrapper: {faultTolerance: {retrylimit: 1}}", "file").warnings
    assert str(warning) == 'appwrapper.faultTolerance.retrylimit: unknown key, ignored; did you mean "retryLimit"?'


OWN = "appwrapper: {enableKueueIntegrations: true, kueueJobReconciller: {%s}}"


@pytest.mark.parametrize(
    ("selector", "selected"),
    [
        ("", ["team", "other"]),
        ("{matchLabels: {queued: 'true'}}", ["team"]),
        ("{matchExpressions: []}", ["team", "other", "kube-system"]),
        ("{matchExpressions: [{key: queued, operator: Exists}]}", ["team"]),
        ("{matchExpressions: [{key: queued, operator: DoesNotExist}]}", ["other", "kube-system"]),
        ("{matchExpressions: [{key: queued, operator: NotIn, values: ['true']}]}", ["other", "kube-system"]),
    ],
)
def test_the_namespace_selector(selector, selected):
    config, warnings = load_config((OWN % f"manageJobsNamespaceSelector: {selector}").encode(), "file")
    labels = {"team": {"queued": "true"}, "other": {}, "kube-system": {"kubernetes.io/metadata.name": "kube-system"}}
    assert ([name for name in labels if selects(config.own_workloads.namespaces, labels[name])], warnings) == (
        selected,
        [],
    )


def test_the_reconcilers_keys_alone_are_only_a_warning():
    config, [warning] = load_config(b"appwrapper: {kueueJobReconciller: {labelKeysToCopy: 5}}", "file")
    assert (config.own_workloads, warning.message) == (None, "has no effect without enableKueueIntegrations")


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{i}: &a{i} [*a{i - 1}, *a{i - 1}]\n" for i in range(1, 40))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("appwrapper: {faultTolerance: {resetPause: 90}}", 'resetPause: a bare number counts nanoseconds.*"90s"'),
        ("appwrapper: {faultTolerance: {resetPause: -1s, retryLimit: x}}", "resetPause: must not.*retryLimit: must"),
        ("appwrapper: {slackQueueName: 'a,b=c'}", "slackQueueName: .* cannot be a name"),
        (OWN % "labelKeysToCopy: team", "labelKeysToCopy: must be a list"),
        (OWN % "manageJobsNamespaceSelector: {matchLabels: {a: true}}", "matchLabels.a: must be a string"),
        (OWN % "manageJobsNamespaceSelector: {matchExpressions: [{key: a, operator: in}]}", "one of the operators"),
        (OWN % "manageJobsNamespaceSelector: {matchExpressions: [{key: a, operator: In}]}", "needs values with In"),
        ("webhooksEnabled: 'false'", "webhooksEnabled: must be true or false"),
        ("appwrapper: [1]", "appwrapper: must be a mapping"),
        ("appwrapper: {autopilot: {resourceTaints: {gpu: [{key: k}]}}}", r"resourceTaints.gpu: item \[0\] needs"),
        ("kind: ConfigMap\ndata: 5", "must hold one configuration"),
        ("kind: ConfigMap\ndata:\n  config.yaml:\n    webhooksEnabled: false", "must be text, not a mapping"),
        ("a: 1\n---\nb: 2", "must hold one configuration"),
        ("a: b\n c: d", "file:2: is not YAML"),
        ("[" * 101 + "]" * 101, "nests deeper"),
        ("[" * 100_000, "nest"),
        ("#" * 2**21, "larger than the limit"),
        (BOMB, "aliases that expand"),
    ],
    ids=lambda text: text[:30],
)
def test_wrong_configuration(text, message):
    with pytest.raises(InvalidError, match=message):
        load_config(text.encode(), "file")


def test_a_config_map_may_call_its_only_key_anything():
    assert text_in({"data": {"operator.yaml": "a"}}, "map") == text_in({"data": {"config.yaml": "a", "b": ""}}, "map")
    with pytest.raises(InvalidError, match="has 2 keys; name the one to read config"):
        text_in({"data": {"a": "", "b": ""}}, "map")
