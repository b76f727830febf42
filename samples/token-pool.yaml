# A pool of 300 tokens: each running pod takes one. Apply this before array-job.yaml.
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: default-flavor
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: token-pool
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [pods, cpu]
    flavors:
    - name: default-flavor
      resources:
      - {name: pods, nominalQuota: 300}
      - {name: cpu, nominalQuota: 64}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: token-pool
spec:
  clusterQueue: token-pool
