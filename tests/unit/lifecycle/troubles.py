"""A job of two ranks, and short ways to make its attempts end."""

from appwrapper.config.loading import load_config
from appwrapper.kinds.base import Verdict
from appwrapper.lifecycle.facts.containers import Exit
from appwrapper.lifecycle.facts.logs import LogSource, ProbeResult, Silence
from appwrapper.lifecycle.plan import Create
from tests.manifests import appwrapper, job
from tests.unit.scenario import T0, Scenario, created, pod_record

BROKEN = Verdict(False, "limit")


def rank(name, node=None, phase="Running", **fields):
    return pod_record(name, phase, node=node or f"node-{name}", containers=("main",), **fields)


def crashed(name, at, code=1, message="", reason="Error", node=None):
    return rank(name, node, "Failed", exits=(Exit("main", code, reason, at, message=message),))


RANKS = [rank("a"), rank("b")]


def logged(name, text, at=T0, **source):
    """Returns the logs of one pod, all of whose lines are from one moment."""
    return {LogSource(name, "main", **source): [(at, line) for line in text.split("\n")]}


def config_of(text):
    return load_config(f"appwrapper: {text}".encode(), "config.yaml").config


def training(*components, config=None, **settings):
    """Returns a scenario in which both ranks have just become ready."""
    return Scenario.running(appwrapper(*(components or [job(pods=2)]), **settings), RANKS, config=config)


def crash(scenario, *pods, **facts):
    """Fails the first component over these pods. By default, rank b has just exited with 1."""
    pods = pods or (rank("a"), crashed("b", scenario.now))
    return scenario.update(verdict=BROKEN).step(pods=pods, **facts)


def restart(scenario, after=3600, pods=RANKS, **facts):
    """Takes a Resetting job into its next attempt, and returns the objects that it creates."""
    scenario.vanish().step(after=after).step(**facts)
    creates = [each for each in scenario.plan.actions if isinstance(each, Create)]
    scenario.components = [created(each.body) for each in creates]
    scenario.step(creations={each.component: found for each, found in zip(creates, scenario.components, strict=True)})
    assert scenario.step(pods=pods).phase == "Running"
    return [each.body for each in creates]


def watch(scenario, until, lines=(), unreadable=()):
    """Runs the timers and the probes until the attempt ends or the time is up, and returns the probes.

    The probes are answered from `lines`, the moments at which a line is logged.
    """
    probes = []
    while scenario.step().phase == "Running":
        if probe := scenario.plan.log_probe:
            probes.append(probe)
            if int(scenario.now - T0) in unreadable:
                result = ProbeResult(error="no answer")
            else:
                has_line = any(at in lines for at in range(int(probe.since - T0) - 1, int(probe.until - T0) + 1))
                result = ProbeResult(probe.sources[-1] if has_line else None)
            scenario.facts["silence"] = scenario.facts.get("silence", Silence()).after(probe, result)
        elif scenario.plan.wake_at and scenario.plan.wake_at <= T0 + until:
            scenario.now = scenario.plan.wake_at
        else:
            break
    return probes
