"""This provider buys machines from OpenShift's machine API."""

from appwrapper.capacity.providers.base import deep_merge
from appwrapper.capacity.providers.machine_api import MachineApi
from appwrapper.capacity.rules.readiness import TAINT
from appwrapper.capacity.rules.supply import Group
from appwrapper.formats.trees import Json, mapping_at, mappings_at, text_at

_PROVIDER_SPEC = ("spec", "template", "spec", "providerSpec", "value")
_TYPE_FIELDS = ("instanceType", "vmSize", "machineType", "flavor")  # AWS, Azure, GCP, OpenStack. vSphere has none.


class MachineSets(MachineApi):
    """MachineSets makes a MachineSet for each machine."""

    API_VERSIONS = ("machine.openshift.io/v1beta1",)
    KIND = "MachineSet"
    SET_LABEL = "machine.openshift.io/cluster-api-machineset"

    def copy_template(self, template: Json, name: str, group: Group, labels: dict[str, str]) -> Json:
        """Returns the labels and the spec of a MachineSet for one machine."""
        provider_spec = mapping_at(template, *_PROVIDER_SPEC)
        typed = {field: group.instance_type for field in _TYPE_FIELDS if field in provider_spec and group.instance_type}
        taints = mappings_at(template, "spec", "template", "spec", "taints")
        other_taints = [each for each in taints if each["key"] != TAINT["key"]]
        machine = {
            "metadata": {"labels": {**labels, self.SET_LABEL: name}},
            "spec": {
                "metadata": {"labels": labels},  # These reach the Node.
                "taints": [*other_taints, TAINT],
                "providerSpec": {"value": {**typed, **group.overrides}},
            },
        }
        own = {"replicas": 1, "selector": {"matchLabels": {self.SET_LABEL: name}}, "template": machine}
        spec = deep_merge(template["spec"], own)
        spec["selector"].pop("matchExpressions", None)
        return {"labels": {**mapping_at(template, "metadata", "labels"), **labels}, "spec": spec}

    def failure_of(self, machine: Json) -> str:
        """Returns why a Machine has failed for good, or "" if it has not."""
        if text_at(machine, "status", "phase") != "Failed":
            return ""
        return text_at(machine, "status", "errorMessage") or text_at(machine, "status", "errorReason") or "Failed"

    def instance_type(self, template: Json) -> str:
        """Returns the instance type in a MachineSet's providerSpec, or "" if its platform has none."""
        for field in _TYPE_FIELDS:
            if found := text_at(template, *_PROVIDER_SPEC, field):
                return found
        return ""
