# A server and its Service as one workload. It runs until it is deleted or preempted.
apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata:
  name: sample-deployment
  labels:
    kueue.x-k8s.io/queue-name: default-queue
spec:
  components:
  - template:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: sample-deployment
      spec:
        replicas: 2
        selector:
          matchLabels: {app: sample-deployment}
        template:
          metadata:
            labels: {app: sample-deployment}
          spec:
            containers:
            - name: web
              image: busybox:1.37
              command: [httpd, -f, -p, "8080"]
              ports:
              - containerPort: 8080
              resources:
                requests: {cpu: 100m}
  - template:
      apiVersion: v1
      kind: Service
      metadata:
        name: sample-deployment
      spec:
        selector: {app: sample-deployment}
        ports:
        - {port: 80, targetPort: 8080}
