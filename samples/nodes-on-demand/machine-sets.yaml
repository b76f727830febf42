# For OpenShift on AWS, Azure, GCP or vSphere. Each template is a MachineSet that you have, at any size.
apiVersion: workload.codeflare.dev/v1alpha1
kind: NodeSupply
metadata:
  name: cloud
spec:
  provider: {kind: MachineSets}
  maxNodes: 8
  groups:
  - name: gpu-a
    flavor: cloud-gpu
    template: mycluster-worker-us-east-1a
    instanceType: g5.12xlarge
    allocatable: {cpu: 46, memory: 176Gi, nvidia.com/gpu: 4}
  - name: gpu-b
    flavor: cloud-gpu
    template: mycluster-worker-us-east-1b
    instanceType: g5.12xlarge
    allocatable: {cpu: 46, memory: 176Gi, nvidia.com/gpu: 4}
