# Three teams that share 16 A100s and 16 H100s. docs/administrators/teams.md explains it.
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: a100
spec:
  nodeLabels: {example.com/gpu: a100}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: h100
spec:
  nodeLabels: {example.com/gpu: h100}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadPriorityClass
metadata:
  name: low-priority
value: -100
---
apiVersion: v1
kind: Namespace
metadata:
  name: vision
  labels: {quota: required}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: vision
spec:
  cohortName: research
  namespaceSelector:
    matchLabels: {kubernetes.io/metadata.name: vision}
  preemption: {reclaimWithinCohort: Any}
  flavorFungibility: {whenCanPreempt: MayStopSearch}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu, cpu, memory]
    flavors:
    - name: a100
      resources:
      - {name: nvidia.com/gpu, nominalQuota: 8}
      - {name: cpu, nominalQuota: 64}
      - {name: memory, nominalQuota: 512Gi}
    - name: h100
      resources:
      - {name: nvidia.com/gpu, nominalQuota: 0}
      - {name: cpu, nominalQuota: 0}
      - {name: memory, nominalQuota: 0}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: gpus
  namespace: vision
spec:
  clusterQueue: vision
---
apiVersion: v1
kind: Namespace
metadata:
  name: speech
  labels: {quota: required}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: speech
spec:
  cohortName: research
  namespaceSelector:
    matchLabels: {kubernetes.io/metadata.name: speech}
  preemption: {reclaimWithinCohort: Any}
  flavorFungibility: {whenCanPreempt: MayStopSearch}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu, cpu, memory]
    flavors:
    - name: a100
      resources:
      - {name: nvidia.com/gpu, nominalQuota: 8}
      - {name: cpu, nominalQuota: 64}
      - {name: memory, nominalQuota: 512Gi}
    - name: h100
      resources:
      - {name: nvidia.com/gpu, nominalQuota: 0}
      - {name: cpu, nominalQuota: 0}
      - {name: memory, nominalQuota: 0}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: gpus
  namespace: speech
spec:
  clusterQueue: speech
---
apiVersion: v1
kind: Namespace
metadata:
  name: language
  labels: {quota: required}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: language
spec:
  cohortName: research
  namespaceSelector:
    matchLabels: {kubernetes.io/metadata.name: language}
  preemption: {reclaimWithinCohort: Any}
  flavorFungibility: {whenCanPreempt: MayStopSearch}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu, cpu, memory]
    flavors:
    - name: h100
      resources:
      - {name: nvidia.com/gpu, nominalQuota: 16}
      - {name: cpu, nominalQuota: 128}
      - {name: memory, nominalQuota: 1024Gi}
    - name: a100
      resources:
      - {name: nvidia.com/gpu, nominalQuota: 0}
      - {name: cpu, nominalQuota: 0}
      - {name: memory, nominalQuota: 0}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: gpus
  namespace: language
spec:
  clusterQueue: language
