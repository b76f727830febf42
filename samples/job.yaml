# Two pods with 4 GPUs each. Kueue admits both or neither.
apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata:
  name: sample-job
  labels:
    kueue.x-k8s.io/queue-name: default-queue
spec:
  components:
  - template:
      apiVersion: batch/v1
      kind: Job
      metadata:
        name: sample-job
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
              command: [sh, -c, "sleep 8"]
              resources:
                requests: {cpu: 100m}
                limits: {nvidia.com/gpu: 4}
