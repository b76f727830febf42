# Ordinary manifests, for `appwrapper wrap`: a Job, and a dashboard that serves it.
apiVersion: batch/v1
kind: Job
metadata:
  name: training
spec:
  parallelism: 2
  completions: 2
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: busybox
        command: [sleep, "1"]
        resources:
          requests: {cpu: "1", memory: 1Gi}
          limits: {nvidia.com/gpu: 1}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: dashboard
spec:
  selector:
    matchLabels: {app: dashboard}
  template:
    metadata:
      labels: {app: dashboard}
    spec:
      containers:
      - name: main
        image: busybox
        command: [sleep, infinity]
        resources:
          requests: {cpu: 100m}
