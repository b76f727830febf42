# For Cluster API. The template is a MachineDeployment, at any size, whose infrastructure template has this type.
apiVersion: workload.codeflare.dev/v1alpha1
kind: NodeSupply
metadata:
  name: cloud
spec:
  provider: {kind: ClusterAPI, namespace: default}
  maxNodes: 8
  groups:
  - name: gpu-a
    flavor: cloud-gpu
    template: mycluster-gpu
    instanceType: g5.12xlarge
    overrides: {failureDomain: us-east-1a}
    allocatable: {cpu: 46, memory: 176Gi, nvidia.com/gpu: 4}
