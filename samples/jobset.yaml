# A driver and two Jobs of two workers. Needs the JobSet operator.
apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata:
  name: sample-jobset
  labels:
    kueue.x-k8s.io/queue-name: default-queue
spec:
  components:
  - template:
      apiVersion: jobset.x-k8s.io/v1alpha2
      kind: JobSet
      metadata:
        name: sample-jobset
      spec:
        replicatedJobs:
        - name: driver
          replicas: 1
          template:
            spec:
              parallelism: 1
              completions: 1
              backoffLimit: 0
              template:
                spec:
                  restartPolicy: Never
                  containers:
                  - name: main
                    image: busybox:1.37
                    command: [sh, -c, "sleep 5"]
                    resources:
                      requests: {cpu: 100m}
        - name: workers
          replicas: 2
          template:
            spec:
              parallelism: 2
              completions: 2
              backoffLimit: 0
              template:
                spec:
                  restartPolicy: Never
                  containers:
                  - name: main
                    image: busybox:1.37
                    command: [sh, -c, "sleep 5"]
                    resources:
                      requests: {cpu: 100m}
