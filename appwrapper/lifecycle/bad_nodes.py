"""Which nodes a job avoids after its own failures, and which nodes several jobs' failures show to be bad."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from appwrapper.api.attempts import Attempt, NodeBlame
from appwrapper.api.conditions import Phase, Reason
from appwrapper.api.status import Status
from appwrapper.config.settings import BadNodes

# A job that fails everywhere has usually done so on a second node by then.
_TIME_TO_FAIL_ELSEWHERE = 300
_MOST_BLAMED_BY_RULE = 3
_MOST_AVOIDED_BY_ALL = 100  # Each adds to every pod.


class Blame(NamedTuple):
    """A Blame is one job's failure on a node, with the span in which it counts against that node."""

    node: str
    since: float
    until: float


def avoided_by_job(attempts: Sequence[Attempt], limit: int, expiry: float, now: float) -> list[str]:
    """Returns the nodes on which the job has lately failed first or been disrupted, the latest first."""
    nodes = [
        each.node
        for each in reversed(attempts)
        if each.node and (each.node_blame or each.reason == Reason.DISRUPTED) and now < each.end + expiry
    ]
    return list(dict.fromkeys(nodes))[:limit]


def blames_of(status: Status, expiry: float, now: float) -> list[Blame]:
    """Returns what one job holds against nodes. A job that fails on several is more likely at fault itself."""
    failures = [each for each in status.attempts if each.node and each.node_blame and now < each.end + expiry]
    by_rule = [each for each in failures if each.node_blame == NodeBlame.BY_RULE]
    suspected = [each for each in failures if each.node_blame != NodeBlame.BY_RULE]
    blames = []
    if len({each.node for each in by_rule}) <= _MOST_BLAMED_BY_RULE:
        blames += [Blame(each.node, each.end, each.end + expiry) for each in by_rule]
    if len({each.node for each in suspected}) == 1:
        is_over = status.phase in (Phase.SUCCEEDED, Phase.FAILED)
        delay = 0 if is_over else _TIME_TO_FAIL_ELSEWHERE
        blames += [Blame(each.node, each.end + delay, each.end + expiry) for each in suspected]
    return blames


def bad_nodes(jobs: Iterable[Sequence[Blame]], settings: BadNodes, now: float) -> dict[str, int]:
    """Returns each bad node with the number of jobs that blame it, the worst first."""
    counts = Counter[str]()
    for blames in jobs:
        counts.update({each.node for each in blames if each.since <= now < each.until})
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return {node: count for node, count in ranked if count >= settings.jobs}


def avoided_by_all(bad: Mapping[str, int], settings: BadNodes, cluster_size: int) -> tuple[str, ...]:
    """Returns the worst of the bad nodes, up to the administrator's share of the cluster."""
    most = min(cluster_size * settings.avoid_percent // 100, _MOST_AVOIDED_BY_ALL)
    return tuple(bad)[:most]
