# For ROSA and OpenShift Dedicated. It needs the Secret appwrapper-cluster-manager: see docs/administrators/nodes.md.
apiVersion: workload.codeflare.dev/v1alpha1
kind: NodeSupply
metadata:
  name: cloud
spec:
  provider: {kind: ClusterManager}
  maxNodes: 8
  groups:
  - name: gpu-a
    flavor: cloud-gpu
    instanceType: g5.12xlarge
    overrides: {availability_zones: [us-east-1a]} # With a hosted control plane: {subnet: subnet-0123456789abcdef0}
    allocatable: {cpu: 46, memory: 176Gi, nvidia.com/gpu: 4}
