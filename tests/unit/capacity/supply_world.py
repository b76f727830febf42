"""A NodeSupply in front of `decide_supply`, with its plans carried out on plain facts."""

from dataclasses import replace
from itertools import count

from appwrapper.capacity.rules.decide import decide_supply
from appwrapper.capacity.rules.facts import Facts, Host, Pool
from appwrapper.capacity.rules.jobs import Demand, Job
from appwrapper.capacity.rules.ledger import Ledger
from appwrapper.capacity.rules.supply import Group, Supply
from appwrapper.formats.durations import format_time
from appwrapper.formats.values import as_amounts
from tests.unit.scenario import T0

SIZES = {
    "small": as_amounts({"cpu": "3500m", "memory": "15Gi", "pods": 100}),
    **{each: as_amounts({"cpu": 15, "memory": "60Gi", "gpu": 4, "pods": 100}) for each in ("a", "b")},
    "big": as_amounts({"cpu": 60, "memory": "240Gi", "gpu": 8, "pods": 100}),
}
STAGES = ("ledger", "markings", "replies", "orders", "returns")


def demand(pods=1, key="key", flavor="cloud", **per_pod):
    return Demand(key, key, pods, as_amounts(per_pod or {"gpu": 4}), frozenset([flavor]))


def supply_with(*groups, **settings):
    return Supply(name="s", groups={each: Group(each, "cloud", SIZES[each]) for each in groups}, **settings)


class World:
    def __init__(self, groups=("a",), **settings):
        self.supply = supply_with(*groups, **{"max_nodes": 8, **settings})
        self.ledger, self.now, self.facts = Ledger(), T0, {}
        self.jobs, self.wishes, self.pools, self.hosts, self.occupants = {}, {}, {}, {}, {}
        self.bought, self.released, self.events = [], [], []
        self._names = (f"m{index}" for index in count())

    def reserve(self, uid, *pods, wish="", priority=0, **per_pod):
        """With a pod set for each count of pods."""
        blank = {"name": "check", "state": "Pending", "message": "", "lastTransitionTime": format_time(T0)}
        demands = tuple(demand(each, f"{uid}-{index}", **per_pod) for index, each in enumerate(pods or [1]))
        moment, checks = format_time(self.now), self.jobs[uid].checks if uid in self.jobs else (blank,)
        self.jobs[uid] = Job(
            name=uid,
            namespace="team",
            uid=uid,
            rank=(-priority, moment),
            reserved_at=moment,
            demands=demands,
            checks=checks,
        )
        self.wishes[uid] = wish
        return self

    def change(self, uid, **fields):
        self.jobs[uid] = replace(self.jobs[uid], **fields)
        return self

    def configure(self, **settings):
        self.supply = replace(self.supply, **settings)
        return self

    def boot(self, *names, **fields):
        for name in names or [name for name, pool in self.pools.items() if not pool.node and not pool.failed]:
            self.pools[name] = self.pools[name]._replace(node=name)
            self.hosts[name] = Host(**{"name": name, "allocatable": SIZES[self.pools[name].group], **fields})
        return self

    def alter(self, node, **fields):
        self.hosts[node] = replace(self.hosts[node], **fields)
        return self

    def fail(self, name):
        self.pools[name] = self.pools[name]._replace(failed=True, detail="no capacity")
        self.hosts.pop(name, None)
        return self

    def start(self, uid):
        """As Kueue and the scheduler would."""
        assert self.state(uid) == "Ready"
        keys = {each.key for each in self.jobs[uid].demands}
        self.occupants |= {each.node: frozenset([each.holder]) for each in self.ledger.machines if each.holder in keys}
        return self.change(uid, admitted=True)

    def running(self, uid, *pods, **options):
        return self.reserve(uid, *pods, **options).settle().boot().settle().start(uid)

    def vacate(self, uid):
        keys = {each.key for each in self.jobs[uid].demands}
        self.occupants = {node: holders - keys for node, holders in self.occupants.items()}
        return self

    def finish(self, uid):
        return self.vacate(uid).change(uid, over=True)

    def evict(self, uid):
        [entry] = self.jobs[uid].checks
        retries = entry.get("retryCount", 0) + 1 if entry["state"] == "Retry" else 0
        reset = {**entry, "state": "Pending", "message": "Reset", "retryCount": retries}
        return self.vacate(uid).change(uid, reserved_at="", admitted=False, checks=(reset,))

    def decide(self):
        known = {key: getattr(self, key) for key in ("jobs", "wishes", "pools", "hosts", "occupants")}
        facts = Facts(**{"checks": frozenset(["check"]), **known, **self.facts})
        return decide_supply(self.supply, self.ledger, facts, self.now, self._names)

    def step(self, only=STAGES):
        """Whether it did anything. `only` names the stages that are reached before a kill."""
        plan, before = self.decide(), self.ledger
        self.ledger, self.wake_at = Ledger.parse(plan.ledger.to_json()), plan.wake_at
        assert self.ledger == plan.ledger
        self.events += [each.event for each in plan.notes]
        for host, patch in plan.markings if "markings" in only else ():
            labels = {**host.labels, **patch.get("metadata", {}).get("labels", {})}
            taints = tuple(patch.get("spec", {}).get("taints", host.taints))
            self.alter(host.name, labels={key: value for key, value in labels.items() if value}, taints=taints)
        for reply in plan.replies if "replies" in only else ():
            self.change(reply.job.uid, checks=tuple(reply.checks))
        for machine in plan.orders if "orders" in only else ():
            self.pools[machine.name] = Pool(machine.group)
            self.bought.append(machine.name)
        for machine in plan.returns if "returns" in only else ():
            host = self.hosts.pop(machine.name, None)
            assert not (host and host.ready and self.occupants.get(machine.name)), "released under its pods"
            del self.pools[machine.name]
            self.released.append(machine.name)
        return self.ledger != before or bool(plan.markings or plan.replies or plan.orders or plan.returns)

    def settle(self, after=0):
        self.now += after
        assert not all(self.step() for _ in range(20)), "it never comes to rest"
        return self

    def entry(self, uid):
        return self.jobs[uid].checks[0]

    def state(self, uid):
        return self.entry(uid)["state"]

    def held(self, uid):
        return {each.name: each.group for each in self.ledger.machines if each.holder.rpartition("-")[0] == uid}
