"""What an administrator sets up for nodes on demand, and the jobs that use it."""

from contextlib import contextmanager

from appwrapper.api import names
from appwrapper.formats.objects import conditions_of
from tests.clouds.base import ACCELERATOR, ALLOCATABLE
from tests.integration.harness import KUEUE, eventually
from tests.manifests import job, typed

QUEUE = "on-demand"


def gpu_job(name="job", command="sleep infinity", pods=1, gpus=4, **requests):
    raw = job(name, command, pods)
    resources = raw["spec"]["template"]["spec"]["containers"][0]["resources"]
    resources["requests"] |= requests
    resources["limits"] = {ACCELERATOR: gpus} if gpus else {}
    return raw


def name_of(team):
    """Of its NodeSupply, AdmissionCheck, ResourceFlavor and ClusterQueue."""
    return f"{team.namespace}-cloud"


def supply(cloud, groups=("gpu",), **spec):
    name = name_of(cloud.team)
    declared = [
        {"name": f"{each}-a", "flavor": name, "allocatable": ALLOCATABLE[each], **cloud.fields(each)} for each in groups
    ]
    spec = {"provider": cloud.provider(), "groups": declared, "maxNodes": 8, "timeout": "50s", "idleTime": "2s", **spec}
    return typed(names.SUPPLY_API_VERSION, names.SUPPLY_KIND, name, spec=spec)


def add_flavor(team):
    spec = {"nodeLabels": {"team": team.namespace}, "tolerations": team.placement["tolerations"]}
    team.create(typed(KUEUE, "ResourceFlavor", name_of(team), spec=spec))


def add_queue(team, gpus=64):
    name = name_of(team)
    parameters = {"apiGroup": names.GROUP, "kind": names.SUPPLY_KIND, "name": name}
    check = {"controllerName": names.NODES_CONTROLLER, "parameters": parameters}
    team.create(typed(KUEUE, "AdmissionCheck", name, spec=check))
    quota = {"cpu": 100, "memory": "1Ti", ACCELERATOR: gpus}
    resources = [{"name": key, "nominalQuota": amount} for key, amount in quota.items()]
    spec = {
        "namespaceSelector": {},
        "preemption": {"withinClusterQueue": "LowerPriority"},
        "resourceGroups": [{"coveredResources": list(quota), "flavors": [{"name": name, "resources": resources}]}],
        "admissionChecksStrategy": {"admissionChecks": [{"name": name}]},
    }
    team.create(typed(KUEUE, "ClusterQueue", name, spec=spec))
    team.create(typed(KUEUE, "LocalQueue", QUEUE, spec={"clusterQueue": name}))


def await_activity(team, reason, words=""):
    """As the AdmissionCheck shows it."""

    def current():
        return conditions_of(team.get("AdmissionCheck", name_of(team))).get("Active", {})

    eventually(lambda: (found := current()).get("reason") == reason and words in found["message"], current)


def remove_supply(team):
    team.delete(names.SUPPLY_KIND, name_of(team))
    eventually(lambda: not team.get(names.SUPPLY_KIND, name_of(team)))


def set_up(cloud, gpus=64, **spec):
    add_flavor(cloud.team)
    cloud.team.create(supply(cloud, **spec))
    add_queue(cloud.team, gpus)
    await_activity(cloud.team, "Active")


def assert_nothing_is_left(cloud, others):
    """And that no harm was done. `others` is what the cloud had before."""
    cloud.await_none()
    eventually(lambda: cloud.team.get(names.SUPPLY_KIND, name_of(cloud.team))["status"]["nodes"] == 0)
    assert (cloud.others(), cloud.faults) == (others, [])
    assert len(dict(cloud.bought)) == len(cloud.bought)


@contextmanager
def on_demand(cloud, **spec):
    """Afterwards it deletes the jobs, and the cluster must return to no nodes."""
    with cloud:
        others = cloud.others()
        set_up(cloud, **spec)
        yield cloud
        cloud.team.call("DELETE", cloud.team.path("AppWrapper"))
        cloud.team.patch(names.SUPPLY_KIND, name_of(cloud.team), spec={"idleTime": "0s"})
        assert_nothing_is_left(cloud, others)
        remove_supply(cloud.team)
