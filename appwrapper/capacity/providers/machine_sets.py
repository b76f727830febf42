"""OpenShift MachineSets."""

from appwrapper.capacity.providers.base import overlaid
from appwrapper.capacity.providers.machine_api import MachineApi
from appwrapper.capacity.rules.fitness import TAINT
from appwrapper.capacity.rules.supply import Group
from appwrapper.formats.trees import Json, mapping_at, mappings_at, text_at

_PROVIDER_SPEC = ("spec", "template", "spec", "providerSpec", "value")
_TYPE_FIELDS = ("instanceType", "vmSize", "machineType", "flavor")  # AWS, Azure, GCP, OpenStack. vSphere has none.


class MachineSets(MachineApi):
    API_VERSIONS = ("machine.openshift.io/v1beta1",)
    KIND = "MachineSet"
    SET_LABEL = "machine.openshift.io/cluster-api-machineset"

    def copy_of(self, template: Json, name: str, group: Group, labels: dict[str, str]) -> Json:
        shape = mapping_at(template, *_PROVIDER_SPEC)
        typed = {field: group.instance_type for field in _TYPE_FIELDS if field in shape and group.instance_type}
        taints = [it for it in mappings_at(template, "spec", "template", "spec", "taints") if it["key"] != TAINT["key"]]
        machine = {
            "metadata": {"labels": {**labels, self.SET_LABEL: name}},
            "spec": {
                "metadata": {"labels": labels},  # These reach the Node.
                "taints": [*taints, TAINT],
                "providerSpec": {"value": {**typed, **group.overrides}},
            },
        }
        own = {"replicas": 1, "selector": {"matchLabels": {self.SET_LABEL: name}}, "template": machine}
        spec = overlaid(template["spec"], own)
        spec["selector"].pop("matchExpressions", None)
        return {"labels": {**mapping_at(template, "metadata", "labels"), **labels}, "spec": spec}

    def failure_in(self, machine: Json) -> str:
        if text_at(machine, "status", "phase") != "Failed":
            return ""
        return text_at(machine, "status", "errorMessage") or text_at(machine, "status", "errorReason") or "Failed"

    def instance_type(self, template: Json) -> str:
        return next(filter(None, (text_at(template, *_PROVIDER_SPEC, each) for each in _TYPE_FIELDS)), "")
