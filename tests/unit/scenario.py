"""Putting one AppWrapper in front of `decide`."""

from dataclasses import replace

from appwrapper.api import names
from appwrapper.api.resource import AppWrapper
from appwrapper.api.status import Status
from appwrapper.config.settings import Config
from appwrapper.formats.objects import Key
from appwrapper.lifecycle.facts.records import Deployed, Pod
from appwrapper.lifecycle.facts.symptoms import Exit
from appwrapper.lifecycle.machine import decide
from appwrapper.lifecycle.plan import Create, Delete, Observed

UID = "aw-uid"
KEY = Key("team", "aw")
T0 = 1_800_000_000


def stored(raw, **metadata):
    defaults = {"namespace": KEY.namespace, "uid": UID, "generation": 1, "finalizers": [names.FINALIZER]}
    return AppWrapper.parse({**raw, "metadata": {**raw["metadata"], **defaults, "resourceVersion": "1", **metadata}})


def pod_record(name="p", phase="Running", *, code=None, **fields):
    defaults = {"uid": f"{name}-uid", "stamp": UID, "controller": "parent", "component": 0, "ready": phase == "Running"}
    exits = (Exit("main", code or 1),) if phase == "Failed" else ()
    return Pod(name=name, wrapper=KEY, phase=phase, **{**defaults, "exits": exits, **fields})


def created(body):
    return Deployed.parse({**body, "metadata": {**body["metadata"], "uid": f"{body['metadata']['name']}-uid"}})


class Scenario:
    """Its facts are attributes, for a test to set between steps. Live reads find what the cache has."""

    def __init__(self, raw, config=None, now=T0, **metadata):
        self.wrapper = stored(raw, **metadata)
        self.config = config or Config()
        self.now = now
        self.pods, self.components, self.facts = [], [], {}
        self.plan, self.confirmed = None, None

    @classmethod
    def running(cls, raw, pods=(), **options):
        scenario = cls(raw, **options).step().step()
        scenario.components = [created(each.body) for each in scenario.plan.actions if isinstance(each, Create)]
        scenario.step(creations=dict(enumerate(scenario.components)))
        assert scenario.phase == "Running"
        return scenario.step(pods=pods) if pods else scenario

    def step(self, after=0, *, pods=None, components=None, rules=decide, **facts):
        self.now += after
        self.pods = self.pods if pods is None else list(pods)
        self.components = self.components if components is None else list(components)
        observed = Observed(pods=self.pods, components=self.components, **{**self.facts, **facts})
        while (plan := rules(self.wrapper, observed, self.config, self.now)).confirm:
            assert not plan.status
            assert not plan.actions
            observed = replace(observed, live=observed.live | plan.confirm)
        self.plan, self.confirmed = plan, observed.live
        if plan.status:  # Through JSON, as through the API server.
            self.change(status=Status.parse(plan.status.to_json()), version=self.wrapper.version + 1)
        return self

    def change(self, **fields):
        self.wrapper = replace(self.wrapper, **fields)
        return self

    def suspend(self, value=True):
        return self.change(suspend=value, generation=self.wrapper.generation + 1)

    def update(self, index=0, **fields):
        self.components[index] = replace(self.components[index], **fields)
        return self

    def vanish(self):
        return self.step(pods=[], components=[])

    @property
    def status(self):
        return self.wrapper.status

    @property
    def phase(self):
        return self.status.phase

    def condition(self, type_):
        condition = self.status.conditions[type_]
        return condition.status, condition.reason

    def message(self, type_):
        return self.status.conditions[type_].message

    @property
    def deletions(self):
        return [(each.target.name, each.force) for each in self.plan.actions if isinstance(each, Delete)]

    @property
    def holds_quota(self):
        return self.status.conditions.holds("QuotaReserved")
