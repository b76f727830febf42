# Needs the whole queue, so it waits for other jobs, and high-priority-job.yaml preempts it.
apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata:
  name: low-priority-job
  labels:
    kueue.x-k8s.io/queue-name: default-queue
    kueue.x-k8s.io/priority-class: low-priority
spec:
  components:
  - template:
      apiVersion: batch/v1
      kind: Job
      metadata:
        name: low-priority-job
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            restartPolicy: Never
            terminationGracePeriodSeconds: 1
            containers:
            - name: main
              image: busybox:1.37
              command: [sh, -c, "sleep 12"]
              resources:
                requests: {cpu: 100m}
                limits: {nvidia.com/gpu: 4}
