# A master and two workers. Needs Kubeflow's training operator.
apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata:
  name: sample-pytorchjob
  labels:
    kueue.x-k8s.io/queue-name: default-queue
spec:
  components:
  - template:
      apiVersion: kubeflow.org/v1
      kind: PyTorchJob
      metadata:
        name: sample-pytorchjob
      spec:
        pytorchReplicaSpecs:
          Master:
            replicas: 1
            restartPolicy: Never
            template:
              spec:
                containers:
                - name: pytorch
                  image: busybox:1.37
                  command: [sh, -c, "sleep 8"]
                  resources:
                    requests: {cpu: 100m}
                    limits: {nvidia.com/gpu: 2}
          Worker:
            replicas: 2
            restartPolicy: Never
            template:
              spec:
                containers:
                - name: pytorch
                  image: busybox:1.37
                  command: [sh, -c, "sleep 8"]
                  resources:
                    requests: {cpu: 100m}
                    limits: {nvidia.com/gpu: 2}
