"""The machine controllers behind OpenShift's CRDs and Cluster API's."""

from tests.clouds.base import ALLOCATABLE, Cloud, Order
from tests.manifests import typed

NO_CAPACITY = "InsufficientInstanceCapacity"
SHAPES = {
    "aws": {"kind": "AWSMachineProviderConfig", "instanceType": "small", "placement": {"availabilityZone": "a"}},
    "azure": {"kind": "AzureMachineProviderSpec", "vmSize": "small", "zone": "1"},
    "gcp": {"kind": "GCPMachineProviderSpec", "machineType": "small", "zone": "a"},
    "vsphere": {"kind": "VSphereMachineProviderSpec", "numCPUs": 4, "memoryMiB": 16384},
}


def machine_set(name, shape="aws"):
    labels = {"machine.openshift.io/cluster-api-cluster": "test", "machine.openshift.io/cluster-api-machineset": name}
    machine = {"metadata": {"labels": {"pool": "mine"}}, "providerSpec": {"value": SHAPES[shape]}}
    template = {"metadata": {"labels": labels}, "spec": machine}
    spec = {"replicas": 0, "selector": {"matchLabels": labels}, "template": template}
    return typed("machine.openshift.io/v1beta1", "MachineSet", name, spec=spec)


def machine_deployment(name, version="v1beta2"):
    labels = {"cluster.x-k8s.io/cluster-name": "test", "cluster.x-k8s.io/deployment-name": name}

    def reference(group, kind):
        group += ".cluster.x-k8s.io"
        where = {"apiGroup": group} if version == "v1beta2" else {"apiVersion": f"{group}/v1beta1"}
        return {**where, "kind": kind, "name": name}

    machine = {
        "clusterName": "test",
        "bootstrap": {"configRef": reference("bootstrap", "KubeadmConfigTemplate")},
        "infrastructureRef": reference("infrastructure", "AWSMachineTemplate"),
    }
    template = {"metadata": {"labels": labels}, "spec": machine}
    spec = {"clusterName": "test", "replicas": 0, "selector": {"matchLabels": labels}, "template": template}
    return typed(f"cluster.x-k8s.io/{version}", "MachineDeployment", name, spec=spec)


class _MachineController(Cloud):
    def __init__(self, team, group, versions, required, templates):
        super().__init__(team)
        self._api_version = f"{group}/{versions[0]}"
        self.install(self.KIND, group, *versions, required=required)
        self.install("Machine", group, *versions)
        self._templates = [team.create(each)["metadata"]["name"] for each in templates]

    def provider(self):
        return {"kind": self.PROVIDER, "namespace": self.team.namespace}

    def orders(self):
        found = {}
        for raw in self.team.list(self.KIND):
            spec, name = raw["spec"], raw["metadata"]["name"]
            if not spec["selector"]["matchLabels"].items() <= spec["template"]["metadata"]["labels"].items():
                self.faults.append(f"the selector of {name} does not match its template")
            elif name not in spec["selector"]["matchLabels"].values():
                self.faults.append(f"the selector of {name} is another set's")
            elif spec["replicas"]:
                found[name] = self.order_in(raw)
        return found

    def others(self):
        return [self.team.get(self.KIND, each) for each in self._templates]

    def report(self, instance, stage):
        name = f"{instance.name}-x"
        if stage == "provisioning":
            template = instance.order.source["spec"]["template"]
            machine = typed(self._api_version, "Machine", name, spec=template["spec"])
            machine["metadata"] |= {"labels": template["metadata"]["labels"], "finalizers": ["example.com/drain"]}
            self.create(machine)
        elif stage == "draining":
            self.team.delete("Machine", name)
        elif stage == "gone" and self.team.get("Machine", name):
            self.team.patch("Machine", name, metadata={"finalizers": None})
        statuses = {
            "provisioning": {"phase": "Provisioning"},
            "booted": {"phase": "Running", "nodeRef": {"name": instance.node}},
            "failed": self.failure(),
            "draining": {"phase": "Deleting"},
        }
        if stage in statuses:
            self.team.patch("Machine", name, status=statuses[stage])


class OpenShift(_MachineController):
    PROVIDER, KIND = "MachineSets", "MachineSet"

    def __init__(self, team, shape="aws"):
        self._shape = shape
        super().__init__(team, "machine.openshift.io", ["v1beta1"], ["selector"], [machine_set("workers", shape)])

    def fields(self, type_):
        sized = {"overrides": {"numCPUs": 4 if type_ == "small" else 16}} if self._shape == "vsphere" else {}
        return {"template": "workers", "instanceType": type_, **sized}

    def order_in(self, raw):
        machine = raw["spec"]["template"]["spec"]
        value = machine["providerSpec"]["value"]
        field = next((key for key, type_ in SHAPES[self._shape].items() if type_ == "small"), None)
        type_ = value[field] if field else {4: "small", 16: "gpu"}[value["numCPUs"]]
        return Order(type_, machine["metadata"]["labels"], machine.get("taints", []), raw)

    def failure(self):
        return {"phase": "Failed", "errorReason": "InvalidConfiguration", "errorMessage": NO_CAPACITY}


class ClusterApi(_MachineController):
    """As by default, it passes neither our labels nor a taint to the Node."""

    PROVIDER, KIND = "ClusterAPI", "MachineDeployment"

    def __init__(self, team, versions=("v1beta2", "v1beta1")):
        self._is_old = versions[0] == "v1beta1"
        templates = [machine_deployment(each, versions[0]) for each in ALLOCATABLE]
        super().__init__(team, "cluster.x-k8s.io", versions, ["clusterName", "selector", "template"], templates)

    def fields(self, type_):
        return {"template": type_, "instanceType": type_}

    def order_in(self, raw):
        return Order(raw["spec"]["template"]["spec"]["infrastructureRef"]["name"], {}, [], raw)

    def failure(self):
        words = {"failureReason": "CreateError", "failureMessage": NO_CAPACITY}
        return {"phase": "Failed", **words} if self._is_old else {"deprecated": {"v1beta1": words}}
