"""This module decides where the logs that a query asks for are, and reads them."""

import asyncio
from functools import partial

from appwrapper.api.conditions import Phase, Reason
from appwrapper.api.resource import AppWrapper
from appwrapper.api.status import Status
from appwrapper.client.cluster import Cluster
from appwrapper.client.errors import NotFoundError
from appwrapper.client.logs.containers import ContainerLog, error_of, pods_scope, started_containers
from appwrapper.client.logs.following import Follower
from appwrapper.client.logs.lines import EVERYTHING, LogLine, LogQuery, Notice, Selection
from appwrapper.client.logs.saved import saved_lines
from appwrapper.client.portal import Emit
from appwrapper.formats.trees import Json
from appwrapper.kinds.ranks import rank_of
from appwrapper.kube.client import PODS
from appwrapper.kube.logs import despite_a_reboot
from appwrapper.lifecycle.facts.records import Pod


async def read_logs(cluster: Cluster, raws: list[Json], query: LogQuery, emit: Emit[LogLine | Notice]) -> None:
    """Emits the jobs' logs. Raises NotFoundError if none of the jobs has any that the query asks for."""
    lacks: list[NotFoundError] = []
    async with asyncio.TaskGroup() as followers:
        for raw in raws:
            wrapper = AppWrapper.parse(raw)
            try:
                if not wrapper.is_ours:
                    raise NotFoundError(f"{wrapper.name} is run by {wrapper.managed_by}; `why` says where its logs are")
                selection = Selection.of(wrapper, query)
                if query.follow and wrapper.status.phase not in (Phase.SUCCEEDED, Phase.FAILED):
                    followers.create_task(Follower(cluster, raw, selection, query.tail, emit).run())
                else:
                    await _read_once(cluster, wrapper, query, selection, emit)
            except NotFoundError as error:
                lacks.append(error)
                if len(raws) > 1:
                    await emit(Notice(str(error)))
    if lacks and len(lacks) == len(raws):
        raise lacks[0] if len(raws) == 1 else NotFoundError("none of these jobs has such logs", map(str, lacks))


def attempt_asked_for(name: str, status: Status, query: LogQuery) -> int:
    """Returns the number of the attempt whose logs the query asks for, or raises NotFoundError."""
    latest = status.attempt.number
    if not latest:
        raise NotFoundError(f"{name} has not started, so it has no logs yet")
    if query.previous:
        stopped = [number for number, each in status.numbered_attempts.items() if each.reason != Phase.SUCCEEDED]
        if not stopped:
            raise NotFoundError(f"{name} has no previous attempt")
        return stopped[-1]
    if query.attempt is None:
        return latest
    earliest = min(status.numbered_attempts, default=latest)
    if not earliest <= query.attempt <= latest:
        raise NotFoundError(f"{name} has no attempt {query.attempt} on record; choose from {earliest} to {latest}")
    return query.attempt


async def _read_once(
    cluster: Cluster, wrapper: AppWrapper, query: LogQuery, selection: Selection, emit: Emit[LogLine | Notice]
) -> None:
    """Emits one attempt's logs: those of the pods that still exist, and then what was saved of the others."""
    number = attempt_asked_for(wrapper.name, wrapper.status, query)
    pods = []
    if number == wrapper.status.attempt.number:
        pods = await cluster.client.list_all(PODS, wrapper.namespace, **pods_scope(wrapper).query)
    errors: dict[tuple[str, str], str] = {}  # By pod and container. Empty for a log that was read.
    for pod in sorted(pods, key=_order):
        for status in started_containers(wrapper, pod, selection):
            log = ContainerLog(cluster, wrapper, pod, status["name"], query.tail)
            errors[log.pod, log.container] = await error_of(despite_a_reboot(partial(log.read, emit, follow=False)))
    shown = {source for source, error in errors.items() if not error}

    if number in wrapper.status.numbered_attempts:
        saved = await saved_lines(cluster, wrapper, number, selection, query.tail)
        if lines := [line for line in saved if (line.pod, line.container) not in shown]:
            await emit(Notice(f"attempt {number} of {wrapper.name} has ended; this is what was saved of its logs"))
        for line in lines:
            shown.add((line.pod, line.container))
            await emit(line)
    unread = [
        f"cannot read the log of {pod_name}/{container}: {error}"
        for (pod_name, container), error in errors.items()
        if (pod_name, container) not in shown
    ]
    for complaint in unread:
        await emit(Notice(complaint))
    if unread and not shown:
        raise NotFoundError(f"no log of {wrapper.name} could be read; its nodes may be down, or simulated", unread)
    if not shown and query.tail != 0:
        raise NotFoundError(_why_there_is_none(wrapper, number, pods, selection))


def _why_there_is_none(wrapper: AppWrapper, number: int, pods: list[Json], selection: Selection) -> str:
    """Says why an attempt has no log that the selection includes."""
    containers = {each["name"] for pod in pods for each in started_containers(wrapper, pod, EVERYTHING)}
    if containers:
        ranks = sorted({rank for pod in pods if (rank := rank_of(pod)) is not None})
        about_ranks = f"its ranks are {ranks[0]} to {ranks[-1]}" if ranks else "its pods have no ranks"
        choices = f"{about_ranks}, and its containers are {', '.join(sorted(containers))}"
        return f"nothing that you selected has started in {wrapper.name}; {choices}"
    ended = wrapper.status.numbered_attempts.get(number)
    if ended is None:
        return f"no container of {wrapper.name} has started yet; `why` says what holds up its pods"
    if ended.reason in (Phase.SUSPENDED, Reason.RESTART_REQUESTED):
        return f"attempt {number} of {wrapper.name} was paused, preempted or restarted, and that saves no log"
    such = "" if selection == EVERYTHING else " that you selected"
    return (
        f"attempt {number} of {wrapper.name} has ended ({ended.reason}), and no log{such} is left of it; "
        "logs are saved only for the first pods to fail, if they were not deleted, in the latest three failures"
    )


def _order(raw: Json) -> tuple[int, int, float, str]:
    pod = Pod.parse(raw)
    return pod.component or 0, pod.rank or 0, pod.created, pod.name
