"""These rules check Kueue's labels, where Kueue's own webhook leaves them to us."""

from collections.abc import Iterator

from appwrapper.api import names
from appwrapper.api.conditions import Conditions, ConditionType
from appwrapper.formats.identifiers import DNS_SUBDOMAIN_RULE, is_dns_subdomain
from appwrapper.formats.problems import Problem
from appwrapper.formats.text import quoted
from appwrapper.formats.trees import Json, dig, mapping_at
from appwrapper.kueue.workload import LONGEST_TIME_LIMIT, time_limit_in

_PREBUILT_LABEL = f"{names.KUEUE_GROUP}/prebuilt-workload-name"


def queue_problems(labels: Json) -> Iterator[Problem]:
    """Yields a problem if the queue label holds what cannot name a LocalQueue."""
    queue = labels.get(names.QUEUE_LABEL)
    if queue and not is_dns_subdomain(str(queue)):
        yield _problem(names.QUEUE_LABEL, f"{quoted(queue)} cannot be a queue's name; use {DNS_SUBDOMAIN_RULE}")


def label_problems(labels: Json) -> Iterator[Problem]:
    """Yields a problem for a malformed queue name or time limit, and for a label that needs Kueue's integration."""
    yield from queue_problems(labels)
    limit = labels.get(names.TIME_LIMIT_LABEL)
    if limit is not None and time_limit_in(str(limit)) is None:
        message = f'is {quoted(limit)}; write seconds from 1 to {LONGEST_TIME_LIMIT}, like "3600"'
        yield _problem(names.TIME_LIMIT_LABEL, message)
    if _PREBUILT_LABEL in labels:
        yield _problem(_PREBUILT_LABEL, "needs Kueue's built-in AppWrapper integration, which is off; remove it")


def relabelling_problems(old: Json, new: Json, default_queue: str) -> Iterator[Problem]:
    """Yields a problem for each change to Kueue's labels that is malformed, or not allowed in the present state."""
    before = mapping_at(old, "metadata", "labels")
    after = mapping_at(new, "metadata", "labels")
    changed = {key for key in before | after if before.get(key) != after.get(key)}
    yield from label_problems({key: after[key] for key in changed & after.keys()})
    has_quota = Conditions.parse(mapping_at(old, "status")).holds(ConditionType.QUOTA_RESERVED)
    stays_suspended = dig(old, "spec", "suspend") is True and dig(new, "spec", "suspend") is True
    if has_quota or not stays_suspended:
        for label in sorted(changed & {names.QUEUE_LABEL, names.TIME_LIMIT_LABEL}):
            yield _problem(label, "can change only while the AppWrapper waits in a queue, and keeps suspend: true")
        if bool(before.get(names.PRIORITY_LABEL)) != bool(after.get(names.PRIORITY_LABEL)):
            yield _problem(names.PRIORITY_LABEL, "can be added or removed only while the AppWrapper waits in a queue")
    elif default_queue and before.get(names.QUEUE_LABEL) and not after.get(names.QUEUE_LABEL):
        yield _problem(names.QUEUE_LABEL, "cannot be removed, because this cluster queues every job; name a queue")


def _problem(label: str, message: str) -> Problem:
    return Problem(f"metadata.labels[{label}]", message)
