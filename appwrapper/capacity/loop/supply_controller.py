"""One NodeSupply's turn: gather, decide, store the ledger, and then act."""

import asyncio
import logging
import secrets
import time
from collections import Counter
from collections.abc import Awaitable, Iterator
from dataclasses import dataclass, replace

from appwrapper.api import names
from appwrapper.capacity.loop import metrics
from appwrapper.capacity.loop.activity import ACTIVE, Activity, inactive, with_activity
from appwrapper.capacity.loop.broker import Broker
from appwrapper.capacity.loop.sources import SUPPLIES, WORKLOADS, Sources, Unstructured, supply_of
from appwrapper.capacity.providers import provider_for
from appwrapper.capacity.providers.base import Access
from appwrapper.capacity.rules.decide import decide_supply
from appwrapper.capacity.rules.facts import Facts, Host
from appwrapper.capacity.rules.jobs import Job
from appwrapper.capacity.rules.ledger import STATES, Ledger
from appwrapper.capacity.rules.plan import Note, Plan, Reply
from appwrapper.capacity.rules.supply import Supply
from appwrapper.capacity.rules.wishes import wished_in
from appwrapper.controller.cache import Cache
from appwrapper.formats.trees import Json, mapping_at, text_at
from appwrapper.kube.client import NODES, ApiError
from appwrapper.kube.events import EventSender, Subject
from appwrapper.kueue.rules.statuses import evicted_by_a_check

log = logging.getLogger(__name__)

_WRITES_AT_ONCE = 8
_WRAPPER_PATIENCE = 1


@dataclass(frozen=True, slots=True)
class Surroundings:
    access: Access
    sources: Sources
    cache: Cache
    events: EventSender


def machine_names() -> Iterator[str]:
    """A hosted node pool's id has at most 15 characters, and starts with a letter."""
    while True:
        yield f"aw-{secrets.token_hex(6)}"


class SupplyController:
    def __init__(self, supply: Supply, around: Surroundings) -> None:
        self.uid = supply.uid
        self.settings = supply.provider
        self._name = supply.name
        self._around = around
        self._sources = around.sources
        self._reader, self._writer = around.access.reader, around.access.writer
        self._broker = Broker(provider_for(supply, around.access, lambda: around.sources.hosts))
        self._is_current = False

    async def close(self) -> None:
        await self._broker.provider.close()
        for gauge in (metrics.NODES, metrics.SUPPLY_ACTIVE):
            gauge.remove_by_labels({"supply": self._name})

    async def take_turn(self, stored: Unstructured) -> float | None:
        """Returns when to look again if no event comes first."""
        if not self._is_current:  # The last leader may have written what our watch has not brought yet.
            stored = self._note(await self._reader.call("GET", SUPPLIES.path(name=self._name)))
            self._is_current = True
        supply, ledger = Supply.parse(stored.raw), Ledger.parse(mapping_at(stored.raw, "status"))
        finalizers = stored.raw["metadata"].get("finalizers") or []
        if names.FINALIZER not in finalizers:
            if not supply.deleting:
                await self._set_finalizers(stored, [*finalizers, names.FINALIZER])
            return None
        await self._broker.look(supply, ledger)
        facts = self._facts(supply, ledger)
        plan = decide_supply(supply, ledger, facts, time.time(), machine_names())
        if _gives_up_something(ledger, plan.ledger):
            facts = await self._confirmed(supply, ledger, plan.ledger)
            plan = decide_supply(supply, ledger, facts, time.time(), machine_names())
        stored = await self._store(stored, supply, ledger, plan)
        if supply.deleting and not plan.ledger.machines and (facts.pools is not None or self._broker.fault):
            await self._set_finalizers(stored, [each for each in finalizers if each != names.FINALIZER])
            return None
        await self._act(supply, plan)
        lacks_wrapper = any(job.has_quota and uid not in facts.wishes for uid, job in facts.jobs.items())
        soon = time.time() + _WRAPPER_PATIENCE if lacks_wrapper else None
        return min(
            each for each in (plan.wake_at, soon, self._broker.next_look(supply, plan.ledger)) if each is not None
        )

    def _activity(self, supply: Supply) -> Activity | None:
        """None while an outage keeps us from knowing."""
        if supply.deleting:
            return inactive("Deleting", "It is being deleted, and goes when its last machine has gone")
        if supply.problems:
            return inactive("InvalidSpec", "; ".join(map(str, supply.problems)))
        for group in supply.groups.values():
            if not self._sources.flavors.group(group.flavor):
                return inactive(
                    "FlavorMissing", f"ResourceFlavor {group.flavor}, of group {group.name}, does not exist"
                )
        if fault := self._broker.fault:
            return inactive("ProviderUnusable", fault)
        return None if self._broker.types is None else ACTIVE

    def _facts(self, supply: Supply, ledger: Ledger) -> Facts:
        sources, broker = self._sources, self._broker
        checks = frozenset(each.name for each in sources.checks.group(self._name))
        claimed = filter(None, (sources.jobs.get(each.uid) for each in ledger.claims))
        jobs = {each.uid: each for each in (*claimed, *(it for it in sources.jobs.group(False) if it.entries(checks)))}
        nodes = {each.node for each in ledger.machines} | {each.node for each in (broker.pools or {}).values()}
        wrappers = {uid: self._around.cache.wrappers.get(job.wrapper_uid) for uid, job in jobs.items()}
        return Facts(
            checks=checks,
            earlier_checks=frozenset(each.name for each in sources.checks if supply_of(each) < self._name),
            active=self._activity(supply) == ACTIVE,
            jobs=jobs,
            wishes={
                uid: wished_in(it) if it else "" for uid, it in wrappers.items() if it or not jobs[uid].wrapper_uid
            },
            undeployed=frozenset(uid for uid, each in wrappers.items() if each and not each.status.deployed),
            hosts={host.name: host for node in nodes for host in sources.hosts.group(node)},
            occupants={node: frozenset(each.holder for each in sources.occupants.group(node)) for node in nodes},
            flavors={each.name: mapping_at(each.raw, "spec", "nodeLabels") for each in sources.flavors},
            types=broker.types or {},
            pools=broker.pools,
            refusals=broker.refusals,
            outage=broker.outage,
        )

    async def _confirmed(self, supply: Supply, old: Ledger, new: Ledger) -> Facts:
        """With a live read of whatever would be given up, since a cache can be behind."""
        await self._broker.look(supply, old, anyway=True)
        jobs, hosts = dict[str, Job | None](), dict[str, Host | None]()
        for claim in (each for each in old.claims if each.shares and each not in new.claims):
            raw = await self._reader.get(WORKLOADS.path(claim.namespace, claim.name))
            jobs[claim.uid] = Job.parse(raw) if raw and text_at(raw, "metadata", "uid") == claim.uid else None
        for node in _retired_from_work(old, new):
            raw = await self._reader.get(NODES.path(name=node))
            hosts[node] = self._sources.parse_host(raw) if raw else None
        facts = self._facts(supply, old)
        return replace(
            facts,
            jobs={uid: each for uid, each in {**facts.jobs, **jobs}.items() if each},
            hosts={name: each for name, each in {**facts.hosts, **hosts}.items() if each},
        )

    async def _store(self, stored: Unstructured, supply: Supply, old: Ledger, plan: Plan) -> Unstructured:
        status = plan.ledger.to_json() if plan.ledger != old or "status" not in stored.raw else {}
        activity = self._activity(supply) or Activity.of(stored.raw)
        activity = activity or inactive("ProviderUnreachable", self._broker.outage)
        if conditions := with_activity(stored.raw, activity, time.time()):
            status["conditions"] = conditions
        if status:
            patch = {"metadata": {"resourceVersion": str(stored.version)}, "status": status}
            stored = self._note(await self._writer.merge(SUPPLIES.path(name=self._name) + "/status", patch))
        for note in plan.notes:
            self._report(note)
        metrics.SUPPLY_ACTIVE.labels(self._name).set(activity.holds)
        tally = Counter((each.group, each.state) for each in plan.ledger.machines)
        for group in {*supply.groups, *(each.group for each in (*old.machines, *plan.ledger.machines))}:
            for state in STATES:
                metrics.NODES.labels(self._name, group, state).set(tally[group, state])
        return stored

    async def _act(self, supply: Supply, plan: Plan) -> None:
        """No part waits for another, and none that fails stops the rest."""
        turns = asyncio.Semaphore(_WRITES_AT_ONCE)

        async def in_turn(write: Awaitable[None]) -> None:
            async with turns:
                await write

        writes = [*(self._mark(*each) for each in plan.markings), *map(self._reply, plan.replies)]
        writes += map(self._evict, plan.evictions)
        results = await asyncio.gather(
            self._broker.carry_out(supply, plan), *map(in_turn, writes), return_exceptions=True
        )
        errors = [each for each in results if isinstance(each, BaseException)]
        if errors:
            raise next((each for each in errors if not isinstance(each, ApiError)), errors[0])

    async def _mark(self, host: Host, patch: Json) -> None:
        metadata = {**mapping_at(patch, "metadata"), "resourceVersion": str(host.version)}
        raw = await self._writer.merge(NODES.path(name=host.name), {**patch, "metadata": metadata})
        self._sources.hosts.refresh(self._sources.parse_host(raw))

    async def _reply(self, reply: Reply) -> None:
        await self._write_status(reply.job, {"admissionChecks": reply.checks})
        if reply.event:
            self._report(Note(reply.job, reply.event))

    async def _evict(self, job: Job) -> None:
        if raw := await self._reader.get(WORKLOADS.path(job.namespace, job.name)):
            await self._write_status(job, evicted_by_a_check(raw, time.time()))

    async def _write_status(self, job: Job, status: Json) -> None:
        """With the version, or a late Ready could overwrite an eviction."""
        patch = {"metadata": {"resourceVersion": str(job.version)}, "status": status}
        raw = await self._writer.merge(WORKLOADS.path(job.namespace, job.name) + "/status", patch)
        self._sources.jobs.refresh(Job.parse(raw))

    def _report(self, note: Note) -> None:
        job, event = note
        metrics.NODE_EVENTS.labels(self._name, event.reason).inc()
        if job and (wrapper := self._around.cache.wrappers.get(job.wrapper_uid)):
            self._around.events.send(wrapper, event)
            return
        subject = Subject(SUPPLIES.api_version, SUPPLIES.kind, "", self._name, self.uid)
        if job:
            subject = Subject(WORKLOADS.api_version, WORKLOADS.kind, job.namespace, job.name, job.uid)
        level = logging.WARNING if event.warning else logging.INFO
        log.log(level, "%s %s %s: %s", subject.kind, subject.name, event.reason, event.message)
        self._around.events.post(subject, event)

    async def _set_finalizers(self, stored: Unstructured, finalizers: list[str]) -> None:
        patch = {"metadata": {"resourceVersion": str(stored.version), "finalizers": finalizers}}
        self._note(await self._writer.merge(SUPPLIES.path(name=self._name), patch))

    def _note(self, raw: Json) -> Unstructured:
        self._sources.supplies.refresh(whole := Unstructured.parse(raw))
        return whole


def _retired_from_work(old: Ledger, new: Ledger) -> list[str]:
    """Their nodes."""
    leaving = {each.name for each in new.machines if each.leaving}
    return [each.node for each in old.machines if each.node and not each.leaving and each.name in leaving]


def _gives_up_something(old: Ledger, new: Ledger) -> bool:
    still_held = {(each.name, each.holder) for each in new.machines}
    return bool(_retired_from_work(old, new)) or any(
        each.holder and (each.name, each.holder) not in still_held for each in old.machines
    )
