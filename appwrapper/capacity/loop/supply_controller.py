"""This module reconciles one NodeSupply: it gathers facts, decides, stores the ledger, and only then acts."""

import asyncio
import logging
import secrets
import time
from collections import Counter
from collections.abc import Awaitable, Iterator
from dataclasses import dataclass, replace

from appwrapper.api import names
from appwrapper.api.events import Event
from appwrapper.capacity.loop import metrics
from appwrapper.capacity.loop.cache import SUPPLIES, WORKLOADS, CapacityCache, Unstructured, supply_of, workload_info
from appwrapper.capacity.loop.conditions import ACTIVE, ActiveCondition, inactive, updated_conditions
from appwrapper.capacity.loop.provider_client import ProviderClient
from appwrapper.capacity.providers import provider_for
from appwrapper.capacity.providers.base import ClusterAccess
from appwrapper.capacity.rules.decide import decide_supply
from appwrapper.capacity.rules.facts import Facts, NodeInfo
from appwrapper.capacity.rules.ledger import STATES, Ledger
from appwrapper.capacity.rules.node_requests import requested_nodes
from appwrapper.capacity.rules.plan import CheckUpdate, Plan
from appwrapper.capacity.rules.supply import Supply
from appwrapper.capacity.rules.workloads import WorkloadInfo
from appwrapper.controller.cache import Cache
from appwrapper.formats.trees import Json, mapping_at, text_at
from appwrapper.kube.client import NODES, ApiError
from appwrapper.kube.events import EventSender, Subject
from appwrapper.kueue.rules.statuses import evicted_by_a_check

log = logging.getLogger(__name__)

_CONCURRENT_WRITES = 8
_WRAPPER_RETRY_SECONDS = 1  # An AppWrapper's arrival in its cache does not wake this loop.


@dataclass(frozen=True, slots=True)
class Dependencies:
    """Dependencies are what all SupplyControllers share."""

    access: ClusterAccess
    cache: CapacityCache
    wrapper_cache: Cache
    events: EventSender


def machine_names() -> Iterator[str]:
    """Yields random names that suit a hosted node pool, whose id has at most 15 characters and starts with a letter."""
    while True:
        yield f"aw-{secrets.token_hex(6)}"


class SupplyController:
    """A SupplyController reconciles one NodeSupply, for as long as that keeps its provider."""

    def __init__(self, supply: Supply, dependencies: Dependencies) -> None:
        self._name = supply.name
        self._uid = supply.uid
        self._provider_settings = supply.provider
        self._cache = dependencies.cache
        self._wrappers = dependencies.wrapper_cache.wrappers
        self._events = dependencies.events
        self._reader = dependencies.access.reader
        self._writer = dependencies.access.writer
        self._client = ProviderClient(provider_for(supply, dependencies.access, lambda: self._cache.nodes))
        self._has_read_live = False

    def serves(self, supply: Supply) -> bool:
        """Says whether it was made for this very NodeSupply, with these provider settings."""
        return supply.uid == self._uid and supply.provider == self._provider_settings

    async def close(self) -> None:
        """Closes the provider and removes the NodeSupply's gauges."""
        await self._client.provider.close()
        for gauge in (metrics.NODES, metrics.SUPPLY_ACTIVE):
            gauge.remove_by_labels({"supply": self._name})

    async def reconcile(self, stored: Unstructured) -> float | None:
        """Reconciles the NodeSupply once, and returns when to do so again if no event comes first."""
        if not self._has_read_live:  # The last leader may have written what our watch has not brought yet.
            stored = self._remember(await self._reader.call("GET", SUPPLIES.path(name=self._name)))
            self._has_read_live = True
        supply = Supply.parse(stored.raw)
        ledger = Ledger.parse(mapping_at(stored.raw, "status"))
        finalizers = stored.raw["metadata"].get("finalizers") or []
        if names.FINALIZER not in finalizers:
            if not supply.deleting:
                await self._set_finalizers(stored, [*finalizers, names.FINALIZER])
            return None

        await self._client.poll(supply, ledger)
        facts = self._cached_facts(supply, ledger)
        plan = decide_supply(supply, ledger, facts, time.time(), machine_names())
        if _takes_machines_away(ledger, plan.ledger):
            facts = await self._live_facts(supply, ledger, plan.ledger)
            plan = decide_supply(supply, ledger, facts, time.time(), machine_names())

        stored = await self._store(stored, supply, ledger, plan)
        is_outage = facts.machine_statuses is None and not self._client.permanent_error
        if supply.deleting and not plan.ledger.machines and not is_outage:
            await self._set_finalizers(stored, [each for each in finalizers if each != names.FINALIZER])
            return None
        await self._execute(supply, plan)
        return self._next_reconcile_at(supply, facts, plan)

    def _next_reconcile_at(self, supply: Supply, facts: Facts, plan: Plan) -> float:
        moments = [self._client.next_poll_at(supply, plan.ledger)]
        if plan.wake_at is not None:
            moments.append(plan.wake_at)
        if any(each.has_quota and uid not in facts.node_requests for uid, each in facts.workloads.items()):
            moments.append(time.time() + _WRAPPER_RETRY_SECONDS)
        return min(moments)

    def _active_condition(self, supply: Supply) -> ActiveCondition | None:
        """Returns the NodeSupply's condition Active, or None while an outage keeps us from knowing it."""
        if supply.deleting:
            return inactive("Deleting", "It is being deleted, and goes when its last machine has gone")
        if supply.problems:
            return inactive("InvalidSpec", "; ".join(map(str, supply.problems)))
        for group in supply.groups.values():
            if not self._cache.flavors.group(group.flavor):
                message = f"ResourceFlavor {group.flavor}, of group {group.name}, does not exist"
                return inactive("FlavorMissing", message)
        if error := self._client.permanent_error:
            return inactive("ProviderUnusable", error)
        return None if self._client.instance_types is None else ACTIVE

    def _cached_facts(self, supply: Supply, ledger: Ledger) -> Facts:
        cache = self._cache
        checks = frozenset(each.name for each in cache.checks.group(self._name))
        claimed = filter(None, (cache.workloads.get(each.uid) for each in ledger.claims))
        checked = (each for each in cache.active_workloads() if each.checks_named(checks))
        workloads = {each.uid: each for each in (*claimed, *checked)}

        node_requests = {}
        undeployed = set()
        for uid, workload in workloads.items():
            if wrapper := self._wrappers.get(workload.wrapper_uid):
                node_requests[uid] = requested_nodes(wrapper)
                if not wrapper.status.deployed:
                    undeployed.add(uid)
            elif not workload.wrapper_uid:  # Another kind of job has no way to ask.
                node_requests[uid] = ""

        statuses = self._client.machine_statuses
        node_names = {each.node for each in ledger.machines} | {each.node for each in (statuses or {}).values()}
        return Facts(
            checks=checks,
            earlier_checks=frozenset(each.name for each in cache.checks if supply_of(each) < self._name),
            active=self._active_condition(supply) == ACTIVE,
            workloads=workloads,
            node_requests=node_requests,
            undeployed=frozenset(undeployed),
            nodes={node.name: node for name in node_names for node in cache.nodes.group(name)},
            pod_holders={name: frozenset(each.holder for each in cache.pods.group(name)) for name in node_names},
            flavor_labels={each.name: mapping_at(each.raw, "spec", "nodeLabels") for each in cache.flavors},
            instance_types=self._client.instance_types or {},
            machine_statuses=statuses,
            refusals=self._client.refusals,
            outage=self._client.outage,
        )

    async def _live_facts(self, supply: Supply, old: Ledger, new: Ledger) -> Facts:
        """Returns the facts with a live read of whatever the new ledger would give up, since a cache can be behind."""
        await self._client.poll(supply, old, force=True)
        workloads: dict[str, WorkloadInfo | None] = {}
        for claim in old.claims:
            if claim.shares and claim not in new.claims:
                raw = await self._reader.get(WORKLOADS.path(claim.namespace, claim.name))
                is_same_object = text_at(raw, "metadata", "uid") == claim.uid
                workloads[claim.uid] = workload_info(raw) if raw and is_same_object else None
        nodes: dict[str, NodeInfo | None] = {}
        for name in _newly_retired_nodes(old, new):
            raw = await self._reader.get(NODES.path(name=name))
            nodes[name] = self._cache.parse_node(raw) if raw else None
        facts = self._cached_facts(supply, old)
        return replace(
            facts,
            workloads={uid: each for uid, each in {**facts.workloads, **workloads}.items() if each},
            nodes={name: each for name, each in {**facts.nodes, **nodes}.items() if each},
        )

    async def _store(self, stored: Unstructured, supply: Supply, old: Ledger, plan: Plan) -> Unstructured:
        """Writes the NodeSupply's status if it has changed, reports the plan's Events, and returns the new object."""
        status = plan.ledger.to_json() if plan.ledger != old or "status" not in stored.raw else {}
        active = self._active_condition(supply) or ActiveCondition.of(stored.raw)
        if active is None:
            active = inactive("ProviderUnreachable", self._client.outage)
        if conditions := updated_conditions(stored.raw, active, time.time()):
            status["conditions"] = conditions
        if status:
            patch = {"metadata": {"resourceVersion": str(stored.version)}, "status": status}
            stored = self._remember(await self._writer.merge(SUPPLIES.path(name=self._name) + "/status", patch))
        for workload, event in plan.events:
            self._report(workload, event)
        self._set_gauges(supply, active, old, plan.ledger)
        return stored

    def _set_gauges(self, supply: Supply, active: ActiveCondition, old: Ledger, new: Ledger) -> None:
        metrics.SUPPLY_ACTIVE.labels(self._name).set(active.is_true)
        counts = Counter((each.group, each.state) for each in new.machines)
        for group in {*supply.groups, *(each.group for each in (*old.machines, *new.machines))}:
            for state in STATES:
                metrics.NODES.labels(self._name, group, state).set(counts[group, state])

    async def _execute(self, supply: Supply, plan: Plan) -> None:
        """Makes a plan's calls and writes. None waits for another, and none that fails stops the rest."""
        slots = asyncio.Semaphore(_CONCURRENT_WRITES)

        async def limited(write: Awaitable[None]) -> None:
            async with slots:
                await write

        writes = [self._patch_node(node, patch) for node, patch in plan.node_patches]
        writes += [self._update_checks(each) for each in plan.check_updates]
        writes += [self._evict(each) for each in plan.evictions]
        results = await asyncio.gather(
            self._client.execute(supply, plan), *map(limited, writes), return_exceptions=True
        )
        errors = [each for each in results if isinstance(each, BaseException)]
        unexpected = [each for each in errors if not isinstance(each, ApiError)]
        if errors:
            raise (unexpected or errors)[0]

    async def _patch_node(self, node: NodeInfo, patch: Json) -> None:
        metadata = {**mapping_at(patch, "metadata"), "resourceVersion": str(node.version)}
        raw = await self._writer.merge(NODES.path(name=node.name), {**patch, "metadata": metadata})
        self._cache.nodes.refresh(self._cache.parse_node(raw))

    async def _update_checks(self, update: CheckUpdate) -> None:
        await self._patch_workload_status(update.workload, {"admissionChecks": update.checks})
        if update.event:
            self._report(update.workload, update.event)

    async def _evict(self, workload: WorkloadInfo) -> None:
        if raw := await self._reader.get(WORKLOADS.path(workload.namespace, workload.name)):
            await self._patch_workload_status(workload, evicted_by_a_check(raw, time.time()))

    async def _patch_workload_status(self, workload: WorkloadInfo, status: Json) -> None:
        """Patches a status only at the version that was decided on, or a late Ready could overwrite an eviction."""
        patch = {"metadata": {"resourceVersion": str(workload.version)}, "status": status}
        raw = await self._writer.merge(WORKLOADS.path(workload.namespace, workload.name) + "/status", patch)
        self._cache.workloads.refresh(workload_info(raw))

    def _report(self, workload: WorkloadInfo | None, event: Event) -> None:
        """Sends an Event to the Workload's AppWrapper, or else to the Workload, or else to the NodeSupply."""
        metrics.NODE_EVENTS.labels(self._name, event.reason).inc()
        if workload and (wrapper := self._wrappers.get(workload.wrapper_uid)):
            self._events.send(wrapper, event)
            return
        if workload:
            subject = Subject(WORKLOADS.api_version, WORKLOADS.kind, workload.namespace, workload.name, workload.uid)
        else:
            subject = Subject(SUPPLIES.api_version, SUPPLIES.kind, "", self._name, self._uid)
        level = logging.WARNING if event.warning else logging.INFO
        log.log(level, "%s %s %s: %s", subject.kind, subject.name, event.reason, event.message)
        self._events.post(subject, event)

    async def _set_finalizers(self, stored: Unstructured, finalizers: list[str]) -> None:
        patch = {"metadata": {"resourceVersion": str(stored.version), "finalizers": finalizers}}
        self._remember(await self._writer.merge(SUPPLIES.path(name=self._name), patch))

    def _remember(self, raw: Json) -> Unstructured:
        """Puts the NodeSupply from an API response into the cache, ahead of the watch, and returns its record."""
        stored = Unstructured.parse(raw)
        self._cache.supplies.refresh(stored)
        return stored


def _newly_retired_nodes(old: Ledger, new: Ledger) -> list[str]:
    """Returns the names of the Nodes whose machines are leaving in the new ledger but not in the old."""
    leaving = {each.name for each in new.machines if each.leaving}
    return [each.node for each in old.machines if each.node and not each.leaving and each.name in leaving]


def _takes_machines_away(old: Ledger, new: Ledger) -> bool:
    """Says whether the new ledger retires a Node or takes a machine from its holder."""
    still_held = {(each.name, each.holder) for each in new.machines}
    ends_a_hold = any(each.holder and (each.name, each.holder) not in still_held for each in old.machines)
    return ends_a_hold or bool(_newly_retired_nodes(old, new))
