"""The JSON file of results, which maps each contender's name to its latest run."""

import json

from appwrapper.formats.problems import SetupError
from tests.real.goodput.contenders import CONTENDERS
from tests.real.goodput.schedule import Slot


def load_runs(path):
    """Returns the runs in the usual order of the contenders. A missing file holds none."""
    if not path.exists():
        return {}
    try:
        runs = json.loads(path.read_text())
    except ValueError as error:
        raise SetupError(f"{path} is not JSON: {error}") from error
    return {name: runs[name] for name in CONTENDERS if name in runs}


def save_run(path, contender, run):
    """Adds the run to the file, in place of the contender's earlier one."""
    runs = load_runs(path) | {contender: run}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(runs) + "\n")


def schedule_of(run):
    return [Slot(each["fault"], each["rank"], each["seconds"]) for each in run["slots"]]


def require_schedule(runs, schedule):
    """Raises SetupError if a run had another schedule, since its figures could not be compared."""
    for name, run in runs.items():
        if schedule_of(run) != schedule:
            raise SetupError(f"the results of `{name}` come from another schedule; name another file with --json")
