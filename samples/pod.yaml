# The smallest AppWrapper: one Pod.
apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata:
  name: sample-pod
  labels:
    kueue.x-k8s.io/queue-name: default-queue
spec:
  components:
  - template:
      apiVersion: v1
      kind: Pod
      metadata:
        name: sample-pod
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: busybox:1.37
          command: [sh, -c, "sleep 5"]
          resources:
            requests: {cpu: 100m}
