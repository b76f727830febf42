"""The pods that may have caused an attempt's end, and what they said last."""

from typing import NamedTuple

from appwrapper.api.conditions import Reason
from appwrapper.lifecycle.draft import Draft
from appwrapper.lifecycle.facts.containers import Exit
from appwrapper.lifecycle.facts.logs import LogSource
from appwrapper.lifecycle.facts.records import Pod
from appwrapper.lifecycle.health.disruptions import is_stranded
from appwrapper.lifecycle.health.failures import STATUS_LAG, Failure, failures_of, precedence
from appwrapper.lifecycle.health.findings import Trouble
from appwrapper.lifecycle.health.hangs import running_pods

_MOST_SUSPECTS = 20
_MOST_LOGS = 3
_PEERS_LAST_SECONDS = 30


class Suspect(NamedTuple):
    """A Suspect is a pod with its failure, if it has reported one, and with the tail of its log, if that was read."""

    pod: Pod
    exit: Exit | None
    source: LogSource | None
    log: str

    @property
    def termination_message(self) -> str:
        """Returns what the kubelet has kept of the container's end."""
        return self.exit.message if self.exit else ""


def find_suspects(draft: Draft, trouble: Trouble) -> list[Suspect] | None:
    """Returns the suspects, the likeliest first, or None if the logs of the first few have yet to be read."""
    failures = _likeliest(draft, trouble)[:_MOST_SUSPECTS]
    sources = {}
    needs_logs = draft.policy.keeps_evidence or draft.policy.matches_messages
    if needs_logs and not trouble.is_disruption:
        readable = [each for each in failures if _has_log(draft, each.pod)]
        sources = {each.pod.uid: _source(each, trouble) for each in readable[:_MOST_LOGS]}
        # Patterns are matched only after this request, so that the caller knows which decision may take long.
        if (sources or draft.policy.matches_messages) and not draft.require_logs(tuple(sources.values())):
            return None
    logs = {uid: draft.observed.logs.get(source, "") for uid, source in sources.items()}
    return [Suspect(pod, exit_, sources.get(pod.uid), logs.get(pod.uid, "")) for pod, exit_ in failures]


def _likeliest(draft: Draft, trouble: Trouble) -> list[Failure]:
    """Returns the first failure and its peers. A fault reaches all ranks within a second, so any may be the cause."""
    if trouble.reason is Reason.HUNG:
        return [Failure(pod) for pod in running_pods(draft)]
    if trouble.pod is None:
        return []
    first = Failure(trouble.pod, next(iter(trouble.pod.exits), None))
    if first.exit is None or trouble.is_disruption:
        return [first]
    found = {first.pod.uid: first}
    for each in sorted(failures_of(draft.owned.pods), key=precedence):
        if abs(each.at - first.at) <= STATUS_LAG:
            found.setdefault(each.pod.uid, each)
    if draft.policy.matches_messages:  # The culprit's own kubelet may have yet to report it.
        for pod in sorted(draft.owned.pods, key=lambda pod: pod.name):
            if pod.component == first.pod.component and (pod.phase == "Running" or pod.interruption):
                found.setdefault(pod.uid, Failure(pod))
    return list(found.values())


def _has_log(draft: Draft, pod: Pod) -> bool:
    return bool(pod.node and pod.containers and pod.reported) and not pod.gone and not is_stranded(draft, pod)


def _source(failure: Failure, trouble: Trouble) -> LogSource:
    pod, exit_ = failure
    if exit_:
        return LogSource(pod.name, exit_.container, previous=exit_.restarted and exit_.overcome)
    # A peer that has not failed may have logged, long ago, an error that it got over.
    is_only_peer = trouble.pod is not None and pod.uid != trouble.pod.uid
    return LogSource(pod.name, pod.containers[0], last_seconds=_PEERS_LAST_SECONDS if is_only_peer else 0)
