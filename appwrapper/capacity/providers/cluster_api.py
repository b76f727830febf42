"""This provider buys machines from Cluster API, in a cluster that manages itself."""

from appwrapper.capacity.providers.base import deep_merge
from appwrapper.capacity.providers.machine_api import MachineApi
from appwrapper.capacity.rules.supply import Group
from appwrapper.formats.trees import Json, mapping_at, text_at

_CLUSTER_LABEL = "cluster.x-k8s.io/cluster-name"
_WATCH_LABEL = "cluster.x-k8s.io/watch-filter"


class ClusterApi(MachineApi):
    """ClusterApi makes a MachineDeployment for each machine."""

    API_VERSIONS = ("cluster.x-k8s.io/v1beta2", "cluster.x-k8s.io/v1beta1")
    KIND = "MachineDeployment"
    SET_LABEL = "cluster.x-k8s.io/deployment-name"

    def copy_template(self, template: Json, name: str, group: Group, labels: dict[str, str]) -> Json:
        """Returns the labels and the spec of a MachineDeployment for one machine."""
        selector = {_CLUSTER_LABEL: template["spec"]["clusterName"], self.SET_LABEL: name}
        machine = {"metadata": {"labels": labels | selector}, "spec": group.overrides}
        spec = deep_merge(template["spec"], {"replicas": 1, "template": machine})
        spec.pop("paused", None)
        spec["selector"] = {"matchLabels": selector}
        # With a ClusterClass's labels, its controller would take the copy for a stray of its own.
        metadata = spec["template"]["metadata"]
        metadata["labels"] = {k: v for k, v in metadata["labels"].items() if not k.startswith("topology.cluster.")}
        watched = {k: v for k, v in mapping_at(template, "metadata", "labels").items() if k == _WATCH_LABEL}
        return {"labels": {**watched, **labels, _CLUSTER_LABEL: selector[_CLUSTER_LABEL]}, "spec": spec}

    def failure_of(self, machine: Json) -> str:
        """Returns why a Machine has failed for good, or "" if it has not.

        In v1beta2 there is no final failure but what an older provider still reports. The timeout covers the rest.
        """
        status = mapping_at(machine, "status", "deprecated", "v1beta1") or mapping_at(machine, "status")
        if failure := text_at(status, "failureMessage") or text_at(status, "failureReason"):
            return failure
        return "Failed" if text_at(machine, "status", "phase") == "Failed" else ""
