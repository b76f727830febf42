# 1,000 subtasks, 300 at a time, from the queue in token-pool.yaml. With enableKueueIntegrations, each of the last
# 300 returns its token as it ends, so that a waiting job starts during the tail.
apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata:
  name: array-job
  labels:
    kueue.x-k8s.io/queue-name: token-pool
spec:
  components:
  - template:
      apiVersion: batch/v1
      kind: Job
      metadata:
        name: array-job
      spec:
        completionMode: Indexed
        completions: 1000
        parallelism: 300
        podReplacementPolicy: Failed  # Or a pod that is still stopping would share its token with its successor.
        template:
          spec:
            restartPolicy: Never
            containers:
            - name: subtask
              image: busybox:1.37
              command: [sh, -c, "echo subtask $JOB_COMPLETION_INDEX; sleep 3"]
              resources:
                requests: {cpu: 10m}
