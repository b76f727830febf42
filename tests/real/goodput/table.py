"""The results as a Markdown table."""

from tests.real.goodput.figures import share_of_steps
from tests.real.goodput.results import schedule_of
from tests.real.goodput.schedule import FAULTS


def markdown_table(runs):
    """Returns a column for each contender, and a row for each fault in the order in which they struck."""
    rows = [["Until training goes on", *(f"`{name}`" for name in runs)], ["---"] * (1 + len(runs))]
    schedule = schedule_of(next(iter(runs.values())))
    for index, slot in enumerate(schedule):
        measured = [run["slots"][index] for run in runs.values()]
        rows.append([FAULTS[slot.fault].title, *map(describe_slot, measured)])
        if slot.fault == "kill":
            rows.append(["The controller's own share of that", *map(_describe_controller, measured)])
    rows.append(["Steps a second, undisturbed", *(f"{run['steps_per_second']:.1f}" for run in runs.values())])
    rows.append(["**Share of the undisturbed steps**", *(f"**{share_of_steps(run):.0%}**" for run in runs.values())])
    rows.append(["Measured on", *(run["date"] for run in runs.values())])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def describe_slot(slot):
    """Returns what a fault cost, such as "14 s, 1 restart"."""
    restarts = "1 restart" if slot["restarts"] == 1 else f"{slot['restarts']} restarts"
    if slot["recovery_seconds"] is None:
        return f"not within {slot['seconds']:.0f} s, {restarts}"
    return f"{slot['recovery_seconds']:.0f} s, {restarts}"


def _describe_controller(slot):
    waits = slot["controller_seconds"]
    if waits is None:
        return "n/a"
    return f"{sum(waits.values()):.2f} s"
