"""Acting as the person who owns the training."""

import time

from tests.integration.harness import eventually
from tests.real.cluster.layout import SHARED_FOLDER
from tests.real.goodput import figures
from tests.real.goodput.contenders import CLAIM, NAME, RANK_LABEL, manifests
from tests.real.goodput.journal import parse_journal
from tests.real.goodput.schedule import RANKS
from tests.real.harness import QUEUE

_START_PATIENCE = 180
_STEADY_CHECKPOINTS = 3


class Training:
    def __init__(self, team, contender):
        self._team = team
        self._manifests = manifests(contender, QUEUE)
        team.add_shared_claim(CLAIM)
        volume = team.get("PersistentVolumeClaim", CLAIM)["spec"]["volumeName"]
        self._journal = SHARED_FOLDER / volume / "journal"

    def journal(self):
        return parse_journal(self._journal.read_text() if self._journal.exists() else "")

    def is_going_on(self):
        return figures.is_training(self.journal(), time.time())

    def submit(self):
        """Creates the job, and returns when it trains steadily."""
        for each in self._manifests:
            self._team.create(each)
        submitted = time.time()

        def is_steady():
            saved = [each for each in self.journal().checkpoints if each.launched > submitted]
            return len(saved) >= _STEADY_CHECKPOINTS and len(self.running_pods()) == RANKS

        eventually(is_steady, self._describe, patience=_START_PATIENCE, interval=0.3)

    def delete(self):
        """Deletes the job, and returns when nothing is left of it but its checkpoint."""
        for each in self._manifests:
            self._team.delete(each["kind"], NAME, propagationPolicy="Background")

        def is_gone():
            has_objects = any(self._team.get(kind, NAME) for kind in ("AppWrapper", "Job", "Service", "ConfigMap"))
            return not has_objects and not self._pods()

        eventually(is_gone, self._describe, patience=_START_PATIENCE, interval=0.3)

    def running_pods(self):
        """Returns the pod of each rank whose container runs, by rank."""
        found = {}
        for pod in self._pods():
            is_running = any("running" in each["state"] for each in pod["status"].get("containerStatuses", []))
            if is_running and "deletionTimestamp" not in pod["metadata"]:
                rank = int(pod["metadata"]["annotations"]["batch.kubernetes.io/job-completion-index"])
                found[rank] = pod
        return found

    def _pods(self):
        return self._team.list("Pod", labelSelector=f"{RANK_LABEL}={NAME}")

    def _describe(self):
        objects = self._team.kubectl("get", "appwrappers,jobs,pods,events", "--output=wide")
        return "\n".join([objects, *(self._team.logs(pod)[-1000:] for pod in self._pods())])
