"""The pods that may have caused an attempt's end, and what they said last."""

from typing import NamedTuple

from appwrapper.api.conditions import Reason
from appwrapper.lifecycle.draft import Draft
from appwrapper.lifecycle.facts.containers import Exit
from appwrapper.lifecycle.facts.logs import LogSource, LogTail
from appwrapper.lifecycle.facts.records import Pod
from appwrapper.lifecycle.health.disruptions import AFTERMATH, is_stranded
from appwrapper.lifecycle.health.failures import STATUS_LAG, Failure, failures_of, precedence
from appwrapper.lifecycle.health.findings import Trouble
from appwrapper.lifecycle.health.hangs import earliest_silence, running_pods

_MOST_SUSPECTS = 20
_MOST_LOGS = 3
# An older line may tell of an error that the job got over, as when it halves its batch after running out of memory.
_RECENT_SECONDS = 120
_RECENT_LINES = 5  # Where the lines have no times.


class Suspect(NamedTuple):
    """A Suspect is a pod with its failure, if it has reported one, and with the tail of its log, if that was read."""

    pod: Pod
    exit: Exit | None
    source: LogSource | None
    tail: LogTail
    failed_at: float
    may_have_failed_at: float  # This is earlier if the start of a hang is not known.

    @property
    def termination_message(self) -> str:
        """Returns what the kubelet has kept of the container's end."""
        return self.exit.message.strip() if self.exit else ""

    @property
    def log(self) -> str:
        """Returns the tail of its log as one text."""
        return "\n".join(line for _, line in self.tail)

    def recent_words(self, *, surely: bool) -> str:
        """Returns what it said as it failed. Unless that must be sure, lines of unknown age are included."""
        message = self.termination_message
        if not self.tail:
            return "\n".join(message.splitlines()[-_RECENT_LINES:]) if surely else message
        failed_at = self.failed_at if surely else self.may_have_failed_at
        lines = [line for at, line in self.tail if at >= failed_at - _RECENT_SECONDS]
        is_copy = self.log.rstrip().endswith(message[-200:])  # The kubelet falls back on the log's end.
        return "\n".join(lines if is_copy else [*lines, message])


def find_suspects(draft: Draft, trouble: Trouble) -> list[Suspect] | None:
    """Returns the suspects, the likeliest first, or None if the logs of the first few have yet to be read."""
    policy = draft.policy
    failures = _likeliest(draft, trouble)[:_MOST_SUSPECTS]
    readable = [each for each in failures if _has_log(draft, each.pod)][:_MOST_LOGS]
    # Rules ask even without a log to read: by this request, the caller knows which decision matches patterns.
    asks_for_logs = not trouble.is_disruption and (policy.matches_messages or (policy.keeps_evidence and readable))
    sources = {each.pod.uid: _source(each) for each in readable} if asks_for_logs else {}
    if asks_for_logs and not draft.require_logs(tuple(sources.values())):
        return None
    tails = {uid: draft.observed.logs.get(source, ()) for uid, source in sources.items()}
    failed_at = next((each.exit.at for each in failures if each.exit), _trouble_began_at(draft))
    may_have_failed_at = failed_at
    if trouble.reason is Reason.HUNG:
        may_have_failed_at = max(earliest_silence(draft), draft.attempt.ready_at)
    return [
        Suspect(pod, exit_, sources.get(pod.uid), tails.get(pod.uid, ()), failed_at, may_have_failed_at)
        for pod, exit_ in failures
    ]


def _trouble_began_at(draft: Draft) -> float:
    return draft.attempt.trouble.started_at if draft.attempt.trouble else min(draft.lost_since, draft.now)


def _likeliest(draft: Draft, trouble: Trouble) -> list[Failure]:
    """Returns the first failure and its peers. A fault reaches all ranks within a second, so any may be the cause."""
    if trouble.reason is Reason.HUNG:
        return [Failure(pod) for pod in running_pods(draft)]
    if trouble.pod is None:
        return []
    long_ago = _trouble_began_at(draft) - 2 * AFTERMATH
    exits = (each for each in trouble.pod.exits if not each.overcome or each.at > long_ago)
    first = Failure(trouble.pod, next(exits, None))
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


def _source(failure: Failure) -> LogSource:
    pod, exit_ = failure
    if exit_ is None:
        return LogSource(pod.name, pod.containers[0])
    return LogSource(pod.name, exit_.container, previous=exit_.restarted and exit_.overcome)
