"""Takes one contender through the schedule. It is run as a program, where it can reach a new cluster."""

import os
import sys
import time
import uuid

from tests.real.cluster.layout import WAY_VARIABLE
from tests.real.goodput import faults, figures, results
from tests.real.goodput.go_peer import replace_our_controller
from tests.real.goodput.options import parse_options
from tests.real.goodput.schedule import FAULTS, RANKS
from tests.real.goodput.table import describe_slot
from tests.real.goodput.training import Training
from tests.real.goodput.watches import watch_restarts
from tests.real.harness import Cluster, RealTeam

_CALM_SECONDS = 15


def measure(cluster, contender, schedule):
    """Returns the contender's run. Only the slots are on the clock: neither time nor steps count between them."""
    team = RealTeam(cluster, f"goodput-{uuid.uuid4().hex[:8]}")
    sightings = watch_restarts(team)
    training = Training(team, contender)
    training.submit()
    rate = _measure_calm_rate(training)
    print(f"{contender}: {rate:.1f} steps a second while nothing disturbs it")

    slots = []
    for slot in schedule:
        was_resubmitted = _ensure_training(training)
        if was_resubmitted:
            print(f"{contender}: it was not training, so it was deleted and submitted again")
        elif contender == "job":  # New pods forget the kubelet's back-off, as old ones do between faults hours apart.
            training.delete()
            training.submit()
        measured = _measure_slot(cluster, training, slot, sightings)
        print(f"{contender}: {FAULTS[slot.fault].title}: {describe_slot(measured)}")
        slots.append(measured | {"resubmitted_before": was_resubmitted})
        faults.mend(cluster)
    training.delete()
    return {"steps_per_second": round(rate, 2), "slots": slots}


def _measure_calm_rate(training):
    start = time.time()
    time.sleep(_CALM_SECONDS)
    return figures.steps_per_second(training.journal(), start, time.time())


def _ensure_training(training):
    """Resubmits a job that does not train, so that each fault meets one that does. Says whether it had to."""
    if training.is_going_on() and len(training.running_pods()) == RANKS:
        return False
    training.delete()
    training.submit()
    return True


def _measure_slot(cluster, training, slot, sightings):
    victim = training.running_pods()[slot.rank]
    start = faults.strike(cluster, slot.fault, victim)
    end = start + slot.seconds
    time.sleep(max(0.0, end - time.time()))  # A slot has the same length however soon the job recovers.

    journal = training.journal()
    return {
        **slot._asdict(),
        "node": victim["spec"]["nodeName"],
        "recovery_seconds": figures.recovery_seconds(journal, start, end),
        "restarts": figures.restarts(journal, start, end),
        "controller_seconds": figures.controller_seconds(sightings, start, end) if slot.fault == "kill" else None,
        "progress": figures.progress(journal, start, end),
    }


def main(contender, *arguments):
    options = parse_options(arguments)
    cluster = Cluster(os.environ[WAY_VARIABLE])
    if contender == "go":
        replace_our_controller(cluster, options.peer)
    run = measure(cluster, contender, options.schedule)
    results.save_run(options.json, contender, {"seed": options.seed, "date": time.strftime("%Y-%m-%d"), **run})


if __name__ == "__main__":
    main(*sys.argv[1:])
