apiVersion: v1
kind: Namespace
metadata:
  name: appwrapper-system
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: appwrapper-controller-manager
  namespace: appwrapper-system
---
# The ConfigMap appwrapper-operator-config is the administrator's, and optional: see docs/configuration.md.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: appwrapper-controller-manager
  namespace: appwrapper-system
spec:
  # There is no leader election, so two must never run at once.
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels:
      control-plane: controller-manager
  template:
    metadata:
      labels:
        control-plane: controller-manager
    spec:
      serviceAccountName: appwrapper-controller-manager
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
      - name: manager
        image: appwrapper-controller:latest
        command: [appwrapper, run]
        ports:
        - {name: webhook-server, containerPort: 9443}
        - {name: health, containerPort: 8081}
        livenessProbe:
          httpGet: {path: /healthz, port: health}
          initialDelaySeconds: 15
        readinessProbe:
          httpGet: {path: /readyz, port: health}
          periodSeconds: 2
        resources:
          requests: {cpu: 100m, memory: 128Mi}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities:
            drop: [ALL]
        volumeMounts:
        - {name: tmp, mountPath: /tmp}
      volumes:
      - name: tmp
        emptyDir: {medium: Memory, sizeLimit: 1Mi}
