# The dashboard is a helper: it does not hold up success, and is deleted when the Job completes.
apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata:
  name: job-with-helper
  labels:
    kueue.x-k8s.io/queue-name: default-queue
spec:
  components:
  - template:
      apiVersion: batch/v1
      kind: Job
      metadata:
        name: job-with-helper
      spec:
        template:
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: busybox:1.37
              command: [sh, -c, "sleep 5"]
              resources:
                requests: {cpu: 100m}
  - annotations:
      workload.codeflare.dev.appwrapper/helper: "true"
    template:
      apiVersion: v1
      kind: Pod
      metadata:
        name: job-with-helper-dashboard
      spec:
        terminationGracePeriodSeconds: 1
        containers:
        - name: web
          image: busybox:1.37
          command: [httpd, -f, -p, "8080"]
          resources:
            requests: {cpu: 100m}
