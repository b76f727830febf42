"""Reading `config.yaml`, in the Go controller's spelling and in ours."""

from dataclasses import replace
from typing import NamedTuple

from appwrapper.api import names
from appwrapper.api.policy import NEVER, Growth, Policy, ReadyWhen, one_of
from appwrapper.config.settings import Address, Autopilot, Certificates, Config, OwnWorkloads, Taint
from appwrapper.formats.documents import load_documents
from appwrapper.formats.problems import InvalidError, Problem
from appwrapper.formats.sections import Section
from appwrapper.formats.selectors import OPERATORS, Requirement
from appwrapper.formats.text import quoted
from appwrapper.formats.trees import dig, mapping_at, text_at
from appwrapper.formats.values import as_boolean, as_name, as_period, as_text, as_texts, between


class Loaded(NamedTuple):
    config: Config
    warnings: list[Problem]


def config_text(content: bytes, source: str) -> bytes:
    """The configuration in a file that holds either it or the ConfigMap around it."""
    maps = [each for each in load_documents(content, source) if dig(each, "kind") == "ConfigMap"]
    ours = [each for each in maps if names.CONFIG_KEY in mapping_at(each, "data")]
    ours += (each for each in maps if dig(each, "metadata", "name") == names.CONFIG_MAP)
    return text_in(ours[0], source) if ours else content


def text_in(config_map: object, source: str) -> bytes:
    """The Go controller reads the only key, whatever its name."""
    data = mapping_at(config_map, "data")
    key = next(iter(data)) if len(data) == 1 else names.CONFIG_KEY
    if data and key not in data:
        raise InvalidError([Problem(f"{source}: data", f"has {len(data)} keys; name the one to read {key}")])
    text = data.get(key)
    if not isinstance(text, str | None):
        fix = f'must be text, not {quoted(text)}; write "{key}: |" above it'
        raise InvalidError([Problem(f"{source}: data[{key}]", fix)])
    return (text or "").encode()


def load_config(content: bytes, source: str) -> Loaded:
    """Raises InvalidError with every wrong value. An unknown key is only a warning."""
    documents = load_documents(config_text(content, source), source)
    if len(documents) > 1 or dig(next(iter(documents), None), "kind"):
        fix = f"must hold one configuration, or a ConfigMap that has it under the key {names.CONFIG_KEY}"
        raise InvalidError([Problem(source, fix)])
    root = Section(documents[0] if documents else None, "", [])
    config = _config(root)
    if root.problems:
        raise InvalidError(root.problems)
    return Loaded(config, list(root.warnings()))


def _config(root: Section) -> Config:
    default = Config()
    main = root.section("appwrapper")
    if "Config" in main.values:  # OpenShift AI nests the same keys one level deeper.
        main.get("enabled", as_boolean, True)
        main = main.section("Config")
    manager = root.section("controllerManager")
    manager.accept_without_effect("enableHTTP2")
    if not manager.get("leaderElection", as_boolean, True):
        manager.warn("leaderElection", "is ignored, or both replicas would lead; see --no-leader-election")
    return Config(
        policy=_policy(main.section("faultTolerance")),
        autopilot=_autopilot(main.section("autopilot")),
        certificates=_certificates(root.section("certManagement")),
        own_workloads=_own_workloads(main),
        slack_queue=main.get("slackQueueName", as_name, default.slack_queue),
        nodes_on_demand=main.get("nodesOnDemand", as_boolean, default.nodes_on_demand),
        default_queue=main.get("defaultQueueName", as_text, default.default_queue),
        scheduler_name=main.get("schedulerName", as_text, default.scheduler_name),
        check_user_rbac=main.get("userRBACAdmissionCheck", as_boolean, default.check_user_rbac),
        webhooks_enabled=root.get("webhooksEnabled", as_boolean, default.webhooks_enabled),
        health_address=manager.section("health").get("bindAddress", _address, default.health_address),
        metrics_address=manager.section("metrics").get("bindAddress", _address, default.metrics_address),
    )


def _policy(section: Section) -> Policy:
    default = Policy()
    return replace(
        default,
        admission_grace=section.get("admissionGracePeriod", as_period, default.admission_grace),
        warmup_grace=section.get("warmupGracePeriod", as_period, default.warmup_grace),
        failure_grace=section.get("failureGracePeriod", as_period, default.failure_grace),
        retry_pause=section.get("resetPause", as_period, default.retry_pause),
        retry_limit=section.get("retryLimit", between(0, 2**31 - 1), default.retry_limit),
        forceful_deletion_grace=section.get("deletionGracePeriod", as_period, default.forceful_deletion_grace),
        success_ttl=section.get("successTTLCeiling", as_period, 0.0) or default.success_ttl,
        ceiling=section.get("gracePeriodCeiling", as_period, default.ceiling),
        disruption_limit=section.get("disruptionLimit", between(0, 2**31 - 1), default.disruption_limit),
        ready_when=section.get("podsReadyWhen", one_of(ReadyWhen), default.ready_when),
        growth=section.get("retryGrowth", one_of(Growth), default.growth),
        growth_ceiling=section.get("retryGrowthCeiling", as_period, default.growth_ceiling),
        delete_after_finished=section.get("deleteAfterFinished", _period_or_never, default.delete_after_finished),
    )


def _autopilot(section: Section) -> Autopilot:
    default = Autopilot()
    taints = section.section("resourceTaints")
    # Entries are laid over the default one, as in the Go controller; an empty list removes it.
    given: dict[str, tuple[Taint, ...]] = {
        str(resource): taints.get(resource, _taints, ()) for resource in taints.values
    }
    return Autopilot(
        inject_anti_affinities=section.get("injectAntiAffinities", as_boolean, default.inject_anti_affinities),
        monitor_nodes=section.get("monitorNodes", as_boolean, default.monitor_nodes),
        prefer_no_schedule_weight=section.get(
            "preferNoScheduleWeight", between(1, 100), default.prefer_no_schedule_weight
        ),
        resource_taints={**default.resource_taints, **given},
    )


def _own_workloads(main: Section) -> OwnWorkloads | None:
    if not main.get("enableKueueIntegrations", as_boolean, False):
        main.accept_without_effect("kueueJobReconciller", why="without enableKueueIntegrations")
        return None
    default, section = OwnWorkloads(), main.section("kueueJobReconciller")
    selector, readiness = section.section("manageJobsNamespaceSelector"), section.section("waitForPodsReady")
    kueues = ("timeout", "blockAdmission", "requeuingStrategy", "recoveryTimeout")
    readiness.accept_without_effect(*kueues, why="here; set it in Kueue's own configuration")
    labels = selector.section("matchLabels")
    matched = [Requirement(str(key), "In", (labels.get(key, as_text, ""),)) for key in labels.values]
    return OwnWorkloads(
        manage_unlabelled=section.get("manageJobsWithoutQueueName", as_boolean, default.manage_unlabelled),
        namespaces=(*matched, *selector.get("matchExpressions", _requirements, default.namespaces)),
        report_pods_ready=readiness.get("enable", as_boolean, default.report_pods_ready),
        labels_to_copy=section.get("labelKeysToCopy", as_texts, default.labels_to_copy),
    )


def _certificates(section: Section) -> Certificates:
    section.accept_without_effect("certificateDir", "certificateOrg")
    keys = {
        "namespace": "namespace",
        "authority_name": "certificateName",
        "secret": "webhookSecretName",
        "service": "webhookServiceName",
        "mutating_configuration": "mutatingWebhookConfigName",
        "validating_configuration": "validatingWebhookConfigName",
    }
    given = {field: section.get(key, as_text, "") for field, key in keys.items()}
    return Certificates(**{field: value for field, value in given.items() if value})


def _requirements(value: object) -> tuple[Requirement, ...]:
    if not isinstance(value, list):
        raise ValueError(f"must be a list of {{key, operator, values}}, not {quoted(value)}")
    for index, raw in enumerate(value):
        operator, values = text_at(raw, "operator"), dig(raw, "values") or []
        if not text_at(raw, "key") or operator not in OPERATORS:
            raise ValueError(f"item [{index}] needs a key, and one of the operators {', '.join(OPERATORS)}")
        if not isinstance(values, list) or not all(isinstance(each, str) for each in values):
            raise ValueError(f"item [{index}] needs its values as a list of strings; put each in quotes")
        if bool(values) != operator.endswith("In"):
            raise ValueError(f"item [{index}] {'takes no' if values else 'needs'} values with {operator}")
    return tuple(Requirement(raw["key"], raw["operator"], tuple(raw.get("values") or ())) for raw in value)


def _period_or_never(value: object) -> float:
    return NEVER if value == "never" else as_period(value)


def _address(value: object) -> Address | None:
    return None if value in ("", "0", 0) else Address.parse(as_text(value))


def _taints(value: object) -> tuple[Taint, ...]:
    if not isinstance(value, list):
        raise ValueError(f"must be a list of {{key, value, effect}}, not {quoted(value)}")
    taints = tuple(Taint(text_at(raw, "key"), dig(raw, "value") or "", text_at(raw, "effect")) for raw in value)
    for index, taint in enumerate(taints):
        if not taint.key or not isinstance(dig(value[index], "value"), str | None):
            raise ValueError(f"item [{index}] needs a key and a value, both strings")
        if taint.effect not in ("PreferNoSchedule", "NoSchedule", "NoExecute"):
            raise ValueError(f"item [{index}] needs the effect PreferNoSchedule, NoSchedule or NoExecute")
    return taints
