"""`decide` in a hostile little world: stale caches, failed and half-failed writes, restarts, and users who meddle."""

from collections import Counter
from dataclasses import replace
from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from appwrapper.api import names
from appwrapper.api.status import Status
from appwrapper.config.settings import Config
from appwrapper.kinds.base import Verdict
from appwrapper.lifecycle.facts.records import Deployed
from appwrapper.lifecycle.facts.symptoms import Disruption, Exit
from appwrapper.lifecycle.machine import decide
from appwrapper.lifecycle.plan import Create, Delete, Live, Observed, Refusal, SetFinalizers
from tests.manifests import appwrapper, deployment, helper, job, service
from tests.unit.scenario import T0, UID, created, pod_record, stored

PAUSE, RETRIES = 30, 2
JOB = 1  # The component whose verdict counts.
FAULTS = [None, None, None, "status fails", "status answer lost", "action fails", "action answer lost"]


class InterruptedPlanError(Exception):
    pass


class World(RuleBasedStateMachine):
    @initialize(name_taken=st.sampled_from([False] * 7 + [True]), head_start=st.integers(0, 8))
    def begin(self, name_taken, head_start):
        work = {**job(pods=2), "metadata": {"generateName": "job-"}}
        raw = appwrapper(
            service(), work, helper(deployment()), retryLimit=RETRIES, retryPausePeriodDuration=f"{PAUSE}s"
        )
        self.now, self.serial = T0, count(2)
        self.wrapper = stored(raw, finalizers=[])  # As the API server has it.
        self.foreign = [pod_record("theirs", stamp="an-earlier-appwrapper")]
        self.foreign += [replace(created(service()), uid="theirs", wrapper=self.wrapper.key)] * name_taken
        self.objects = {each.uid: each for each in self.foreign}
        self.departed = {}  # What the watches have said goodbye to.
        self.attempt, self.attempt_of, self.creates, self.emptied_at = 0, {}, Counter(), 0
        self.faults = Counter()  # By attempt.
        self.restart()
        for _ in range(head_start):
            self.all_goes_well(finish=False)

    # What is true.

    def ours(self, type_):
        return [each for each in self.objects.values() if isinstance(each, type_) and each not in self.foreign]

    @property
    def components(self):
        return self.ours(Deployed)

    @property
    def pods(self):
        return [each for each in self.ours(object) if not isinstance(each, Deployed)]

    @property
    def job(self):
        return next((each for each in self.components if each.kind == "Job"), None)

    def change(self, record, **fields):
        self.objects[record.uid] = replace(record, version=next(self.serial), **fields)

    def erase(self, record):
        del self.objects[record.uid]
        self.departed[record.uid] = replace(record, gone=True)

    def store(self, **fields):
        self.wrapper = replace(self.wrapper, version=next(self.serial), **fields)

    # The rest of the cluster, and the user.

    @rule()
    def controllers_act(self):
        for component in self.components:
            mine = [pod for pod in self.pods if pod.controller == component.uid]
            phases = Counter(pod.phase for pod in mine)
            if component.kind == "Job" and not component.verdict and (phases["Failed"] or phases["Succeeded"] == 2):
                self.change(component, verdict=Verdict(not phases["Failed"]))
            elif not component.verdict:
                for _ in range((component.size or 0) - sum(not pod.leaving for pod in mine)):
                    index = JOB if component.kind == "Job" else 2
                    pod = pod_record(f"pod-{next(self.serial)}", "Pending", component=index, controller=component.uid)
                    self.attempt_of[pod.uid] = self.attempt_of[component.uid]
                    self.change(pod, created=self.now)
        for pod in self.pods:  # The garbage collector.
            if pod.controller not in self.objects and not pod.leaving:
                self.change(pod, deletion_grace=30)

    @rule(which=st.integers(0, 2), fate=st.sampled_from(["progress"] * 4 + ["crash", "evict"]))
    def a_pod_meets(self, which, fate):
        pod = self.pods[which % len(self.pods)] if self.pods else None
        if pod and fate != "progress" and not pod.finished and not pod.leaving:
            self.faults[self.attempt, fate] += 1
            crash = {"exits": (Exit("main", 1),)}
            eviction = {"disruption": Disruption("evicted", self.now), "deletion_grace": 30}
            self.change(pod, phase="Failed", ready=False, **(crash if fate == "crash" else eviction))
        elif pod:
            self.progress(pod, finish=True)

    def progress(self, pod, *, finish):
        if pod.leaving:
            self.erase(pod)
        elif pod.phase == "Pending":
            self.change(pod, phase="Running", ready=True)
        elif pod.phase == "Running" and pod.component == JOB and finish:
            self.change(pod, phase="Succeeded", ready=False)

    @rule(deed=st.sampled_from(["toggle suspend"] * 4 + ["delete a component", "delete"]))
    def the_user_does(self, deed):
        recorded = {each.uid for each in self.wrapper.status.components}
        if deed == "toggle suspend":
            self.store(suspend=not self.wrapper.suspend, generation=self.wrapper.generation + 1)
        elif deed == "delete":
            self.store(deleting=True)
        elif victim := next((each for each in self.components if each.uid in recorded), None):
            self.erase(victim)

    @rule(seconds=st.sampled_from([1, 10, 61, 301, 601]))
    def time_passes(self, seconds):
        self.now += seconds

    # The controller.

    @rule()
    def restart(self):
        self.departed, self.creations = {}, {}
        self.seen_wrapper, self.seen_pods, self.seen_components = None, [], []
        for stream in ("wrapper", "pods", "components"):
            self.a_watch_catches_up(stream)

    def snapshot(self, *, components):
        remembered = [each for each in self.departed.values() if isinstance(each, Deployed) or each.disruption]
        return [each for each in [*self.objects.values(), *remembered] if isinstance(each, Deployed) is components]

    @rule(stream=st.sampled_from(["wrapper", "pods", "components"]))
    def a_watch_catches_up(self, stream):
        current = self.wrapper if stream == "wrapper" else self.snapshot(components=stream == "components")
        setattr(self, f"seen_{stream}", current)

    @rule(fault=st.sampled_from(FAULTS), turns=st.integers(1, 4))
    def the_controller_works(self, fault, turns):
        for _ in range(turns - 1):
            self.reconcile()
        self.reconcile(fault)

    def reconcile(self, fault=None):
        wrapper = self.seen_wrapper
        if wrapper.status.phase != "Resuming":
            self.creations = {}
        if not wrapper.status.deployed:
            self.departed = {}
        observed = Observed(pods=self.seen_pods, components=self.seen_components, creations=self.creations)
        while (plan := decide(wrapper, observed, Config(), self.now)).confirm:
            if Live.OBJECTS in plan.confirm:
                live = {"pods": self.snapshot(components=False), "components": self.snapshot(components=True)}
                observed = replace(observed, **live)
            observed = replace(observed, live=observed.live | plan.confirm)
        self.creations = {i: each for i, each in self.creations.items() if getattr(each, "stamp", "") == UID}
        try:
            if plan.status:
                self.write(wrapper, fault, status=Status.parse(plan.status.to_json()))
            for action in plan.actions:
                self.perform(action, fault)
        except InterruptedPlanError:
            self.seen_wrapper = self.wrapper  # After any failure the runtime reads the AppWrapper again.
        return plan

    def write(self, based_on, fault, **fields):
        if fault == "status fails" or based_on.version != self.wrapper.version:
            raise InterruptedPlanError
        if "status" in fields:
            self.check_transition(self.wrapper.status, fields["status"])
        self.store(**fields)
        if fault == "status answer lost":
            raise InterruptedPlanError
        self.seen_wrapper = self.wrapper

    def perform(self, action, fault):
        if isinstance(action, SetFinalizers):
            assert names.FINALIZER in action.finalizers or not self.ours(object)
            self.write(self.seen_wrapper, fault, finalizers=action.finalizers)
            return
        if fault != "action fails":
            outcome = self.create(action) if isinstance(action, Create) else self.delete(action)
        if isinstance(action, Create):
            failed = fault in ("action fails", "action answer lost")
            self.creations[action.component] = Refusal("no answer", permanent=False) if failed else outcome
        if fault in ("action fails", "action answer lost") or (isinstance(action, Create) and outcome in self.foreign):
            raise InterruptedPlanError

    def create(self, action):
        record = replace(created(action.body), uid=f"component-{next(self.serial)}")
        existing = [each for each in self.objects.values() if isinstance(each, Deployed) and each.slot == record.slot]
        if existing:
            return existing[0]
        assert names.FINALIZER in self.wrapper.finalizers
        self.creates[self.attempt, action.component] += 1
        self.attempt_of[record.uid] = self.attempt
        self.change(record)
        return self.objects[record.uid]

    def delete(self, action):
        assert isinstance(action, Delete)
        target = self.objects.get(action.target.uid)
        if target and (isinstance(target, Deployed) or action.force):
            self.erase(target)
        elif target:
            self.change(target, deletion_grace=30)

    # The invariants, by their numbers in docs/design/architecture.md.

    def check_transition(self, old, new):
        step = (old.phase, new.phase)
        ends = old.phase in ("Resuming", "Running") and new.phase in ("Resetting", "Failed")
        spent = (new.retries - old.retries, new.disruptions - old.disruptions)
        assert sum(spent) == (ends and new.phase == "Resetting"), "6: one failure spends one retry"
        assert new.retries <= RETRIES
        assert not spent[1] or self.faults[self.attempt, "evict"], "only a disruption is free"
        assert old.phase not in ("Succeeded", "Failed") or new.phase in (old.phase, "Terminating")
        if ends and new.conditions.reason("Unhealthy") == "MissingComponent":
            assert len(self.components) < 3, "5: absence is confirmed"
        if old.phase == "Running" and new.phase in ("Suspending", "Resetting", "Failed"):
            assert not (self.job and self.job.verdict == Verdict(True)), "finished work is not thrown away"
        if new.components and new.components[JOB].succeeded and not old.components[JOB].succeeded:
            record = {**self.departed, **self.objects}[new.components[JOB].uid]
            assert record.verdict == Verdict(True), "only this attempt's success counts"
        if old.deployed and not new.deployed:
            self.emptied_at = self.now
        if step == ("Resetting", "Resuming"):
            assert self.now >= self.emptied_at + PAUSE, "6: no deadline is skipped"
        if new.phase == "Resuming" != old.phase:
            self.attempt += 1

    @invariant()
    def no_pod_lives_without_quota(self):
        alive = [pod for pod in self.pods if not pod.finished]
        assert not alive or self.wrapper.status.conditions.holds("QuotaReserved"), "1"

    @invariant()
    def attempts_create_once_and_never_overlap(self):
        assert max(self.creates.values(), default=0) <= 1, "3"
        active = self.components + [pod for pod in self.pods if not pod.finished]
        assert {self.attempt_of[each.uid] for each in active} <= {self.attempt}, "3"

    @invariant()
    def other_peoples_objects_are_untouched(self):
        assert all(self.objects.get(each.uid) == each for each in self.foreign), "4"

    def all_goes_well(self, *, finish):
        self.controllers_act()
        for pod in self.pods:
            self.progress(pod, finish=finish)
        for stream in ("wrapper", "pods", "components"):
            self.a_watch_catches_up(stream)
        return self.reconcile()

    def teardown(self):
        """Once the trouble stops, it comes to rest with its quota given up (2 and 9)."""
        if not hasattr(self, "wrapper"):
            return
        for _ in range(100):
            before = (self.wrapper, dict(self.objects))
            plan = self.all_goes_well(finish=True)
            self.no_pod_lives_without_quota()
            self.attempts_create_once_and_never_overlap()
            if before == (self.wrapper, self.objects) and not plan.actions:
                if plan.wake_at is None:
                    break
                assert plan.wake_at > self.now
                self.now = plan.wake_at
        else:
            raise AssertionError(f"9: no rest in {self.wrapper.status}")
        gone = self.wrapper.deleting and not self.wrapper.finalizers  # The API server has removed it, status and all.
        assert gone or not self.wrapper.status.conditions.holds("QuotaReserved"), "2"
        assert not self.ours(object)
        assert not (self.wrapper.deleting and self.wrapper.finalizers), "2"
        assert self.wrapper.deleting or self.wrapper.suspend or self.wrapper.status.phase in ("Succeeded", "Failed")


TestInvariants = World.TestCase
TestInvariants.settings = settings(max_examples=400, stateful_step_count=50)
