# A queue whose GPUs are bought when a job has quota. Apply it with one of the NodeSupplies in this folder.
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata:
  name: cloud-nodes
spec:
  controllerName: workload.codeflare.dev/nodes-on-demand
  parameters: {apiGroup: workload.codeflare.dev, kind: NodeSupply, name: cloud}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: cloud-gpu
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: cloud
spec:
  namespaceSelector: {}
  admissionChecksStrategy:
    admissionChecks:
    - {name: cloud-nodes, onFlavors: [cloud-gpu]}
  resourceGroups:
  - coveredResources: [cpu, memory, nvidia.com/gpu]
    flavors:
    - name: cloud-gpu
      resources: # Of all the nodes that could be bought.
      - {name: cpu, nominalQuota: 368}
      - {name: memory, nominalQuota: 1408Gi}
      - {name: nvidia.com/gpu, nominalQuota: 32}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: cloud
spec:
  clusterQueue: cloud
