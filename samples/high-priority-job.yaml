# Preempts jobs of a lower priority to get its GPUs.
apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata:
  name: high-priority-job
  labels:
    kueue.x-k8s.io/queue-name: default-queue
    kueue.x-k8s.io/priority-class: high-priority
spec:
  components:
  - template:
      apiVersion: batch/v1
      kind: Job
      metadata:
        name: high-priority-job
      spec:
        parallelism: 1
        completions: 1
        template:
          spec:
            restartPolicy: Never
            terminationGracePeriodSeconds: 1
            containers:
            - name: main
              image: busybox:1.37
              command: [sh, -c, "sleep 3"]
              resources:
                requests: {cpu: 100m}
                limits: {nvidia.com/gpu: 8}
