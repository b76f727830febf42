# A head and two workers. Needs KubeRay. It runs until it is deleted or preempted.
apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata:
  name: sample-raycluster
  labels:
    kueue.x-k8s.io/queue-name: default-queue
spec:
  components:
  - template:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata:
        name: sample-raycluster
      spec:
        rayVersion: 2.52.1
        headGroupSpec:
          rayStartParams: {}
          template:
            spec:
              containers:
              - name: head
                image: rayproject/ray:2.52.1
                resources:
                  limits: {cpu: 1, memory: 4Gi}
        workerGroupSpecs:
        - groupName: workers
          replicas: 2
          minReplicas: 2
          maxReplicas: 2
          rayStartParams: {}
          template:
            spec:
              containers:
              - name: worker
                image: rayproject/ray:2.52.1
                resources:
                  limits: {cpu: 1, memory: 2Gi, nvidia.com/gpu: 1}
