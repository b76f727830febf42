# Fails every time: it is deleted and created again twice, and then the AppWrapper is Failed.
apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata:
  name: failing-job
  labels:
    kueue.x-k8s.io/queue-name: default-queue
  annotations:
    workload.codeflare.dev.appwrapper/retryLimit: "2"
    workload.codeflare.dev.appwrapper/retryPausePeriodDuration: 2s
spec:
  components:
  - template:
      apiVersion: batch/v1
      kind: Job
      metadata:
        name: failing-job
      spec:
        parallelism: 1
        completions: 1
        backoffLimit: 0
        template:
          spec:
            restartPolicy: Never
            terminationGracePeriodSeconds: 1
            containers:
            - name: main
              image: busybox:1.37
              command: [sh, -c, "sleep 2; exit 1"]
              resources:
                requests: {cpu: 100m}
