"""Real PyTorch training under the controller and Kueue, through every kind of trouble."""

import re

import pytest
import yaml

from appwrapper.api import names
from appwrapper.tools.manifests import SHIPPED
from tests.integration.harness import eventually
from tests.manifests import job, typed
from tests.real.harness import QUEUE

NAME = "training"
ENDLESS = 10**9
START_PATIENCE = 120  # For two ranks to import PyTorch and find each other, on a busy machine.


def sample(claim):
    """Returns the sample with a short pause, one rank to a node, and its number of steps in the ConfigMap `length`."""
    wrapper = yaml.safe_load((SHIPPED / "samples" / "training.yaml").read_text())
    wrapper["metadata"]["labels"][names.QUEUE_LABEL] = QUEUE
    wrapper["metadata"]["annotations"] = {f"{names.ANNOTATION_PREFIX}retryPausePeriodDuration": "1s"}
    pod_spec = wrapper["spec"]["components"][-1]["template"]["spec"]["template"]["spec"]
    pod_spec["volumes"][-1]["persistentVolumeClaim"]["claimName"] = claim

    ranks = {"matchLabels": {names.NAME_LABEL: NAME}}
    apart = {"labelSelector": ranks, "topologyKey": "kubernetes.io/hostname"}
    pod_spec["affinity"] = {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [apart]}}

    [steps] = [each for each in pod_spec["containers"][0]["env"] if each["name"] == "STEPS"]
    del steps["value"]
    steps["valueFrom"] = {"configMapKeyRef": {"name": "length", "key": "steps"}}
    return wrapper


def ranks_of(team):
    """Returns the training's pods in the order of their ranks, which their names begin with."""
    return sorted(team.pods(name=NAME), key=lambda pod: pod["metadata"]["name"])


def saved_steps(team, ranks):
    return [int(step) for step in re.findall(r"saved step (\d+)", team.logs(ranks[0]))]


def first_step(team, ranks):
    return int(re.search(r"starting after step (\d+)", team.logs(ranks[0]))[1])


def report(team):
    return "\n".join([team.why(NAME), *(team.logs(pod)[-1000:] for pod in ranks_of(team))])


def await_progress(team, earlier_ranks=()):
    """Returns the pods of a new attempt, once they have saved a checkpoint of their own."""
    earlier = {pod["metadata"]["uid"] for pod in earlier_ranks}

    def progressing():
        ranks = [pod for pod in ranks_of(team) if pod["metadata"]["uid"] not in earlier]
        if len(ranks) == 2 and saved_steps(team, ranks):
            return ranks
        return None

    ranks = eventually(progressing, lambda: report(team), patience=START_PATIENCE, interval=0.3)
    team.ready(NAME)
    return ranks


def await_final_weights(team):
    """Returns the digest on which both ranks agree, once the training has succeeded."""

    def has_ended():
        return team.status(NAME).phase in ("Succeeded", "Failed")

    eventually(has_ended, lambda: report(team), patience=2 * START_PATIENCE, interval=0.5)
    assert team.status(NAME).phase == "Succeeded", report(team)
    first, second = (re.search(r"final weights: (\w+)", team.logs(pod))[1] for pod in ranks_of(team))
    assert first == second
    return first


def submit_rival(team, name, **options):
    """Submits a job that needs the whole quota, and returns when it runs."""
    team.submit(job(name, pods=2, pod_spec={"terminationGracePeriodSeconds": 1}), name=name, queue=QUEUE, **options)
    team.ready(name)


@pytest.mark.exclusive
def test_training_ends_with_the_same_weights_whatever_happens(cluster, team):
    # The training has no end until the last disturbance has struck, so that none can come too late.
    team.create(typed("v1", "ConfigMap", "length", data={"steps": str(ENDLESS)}))
    team.add_shared_claim("disturbed")
    team.set_quota(pods=2)

    # It waits for quota.
    submit_rival(team, "earlier")
    team.create(sample("disturbed"))
    eventually(lambda: "(InsufficientQuota)" in team.why(NAME), lambda: team.why(NAME), interval=0.5)
    assert ranks_of(team) == []
    team.delete("AppWrapper", "earlier")
    ranks = await_progress(team)
    starts = [first_step(team, ranks)]

    # A rank is killed.
    cluster.kill(ranks[1])
    ranks = await_progress(team, ranks)
    starts.append(first_step(team, ranks))

    # Kueue preempts it.
    submit_rival(team, "urgent", labels=team.urgent())
    team.until("Suspended", NAME)
    assert ranks_of(team) == []
    team.delete("AppWrapper", "urgent")
    ranks = await_progress(team, ranks)
    starts.append(first_step(team, ranks))

    # A rank's node is drained.
    node = ranks[0]["spec"]["nodeName"]
    cluster.drain(node)
    cluster.uncordon(node)
    ranks = await_progress(team, ranks)
    starts.append(first_step(team, ranks))

    # A rank's node loses power. The other rank is stuck without it, so the last checkpoint is known.
    node = ranks[1]["spec"]["nodeName"]
    cluster.cut_power(node)
    last_saved = saved_steps(team, ranks)[-1]
    team.patch("ConfigMap", "length", data={"steps": str(last_saved + 200)})
    cluster.boot(node)
    disturbed = await_final_weights(team)
    starts.append(first_step(team, ranks_of(team)))

    assert starts[0] == 0
    assert starts == sorted(set(starts)), "each attempt should resume from a newer checkpoint"
    assert starts[-1] >= last_saved
    status = team.get("AppWrapper", NAME)["status"]
    endings = [(each["reason"], each.get("spentRetry", False)) for each in status["attempts"]]
    assert endings == [
        ("FailedComponent", True),
        ("Suspended", False),
        ("Disrupted", False),
        ("Disrupted", False),
        ("Succeeded", False),
    ], yaml.safe_dump(status["attempts"])
    assert status["resettingCount"] == 1

    # The same number of steps, undisturbed.
    team.kubectl("delete", "appwrapper", NAME, "--timeout=1m")
    team.add_shared_claim("undisturbed")
    team.create(sample("undisturbed"))
    assert await_final_weights(team) == disturbed
    assert first_step(team, ranks_of(team)) == 0
