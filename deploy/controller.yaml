apiVersion: v1
kind: Namespace
metadata:
  name: appwrapper-system
  labels:
    kubernetes.io/metadata.name: appwrapper-system  # So that uninstalling can select everything else.
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: appwrapper-controller-manager
  namespace: appwrapper-system
---
# The ConfigMap appwrapper-operator-config is the administrator's, and optional: see docs/reference/configuration.md.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: appwrapper-controller-manager
  namespace: appwrapper-system
spec:
  replicas: 2
  selector:
    matchLabels:
      control-plane: controller-manager
  template:
    metadata:
      labels:
        control-plane: controller-manager  # The Go controller's selector, which cannot change. Kueue has it too.
        app.kubernetes.io/name: appwrapper-controller
    spec:
      serviceAccountName: appwrapper-controller-manager
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
        labelSelector:
          matchLabels:
            app.kubernetes.io/name: appwrapper-controller
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
      - name: manager
        image: appwrapper-controller:latest
        command: [appwrapper]
        args: [run, --log-format=json]
        ports:
        - {name: webhook-server, containerPort: 9443}
        - {name: metrics, containerPort: 8443}
        - {name: health, containerPort: 8081}
        livenessProbe:
          httpGet: {path: /healthz, port: health}
          initialDelaySeconds: 15
          timeoutSeconds: 5
        readinessProbe:
          httpGet: {path: /readyz, port: health}
          periodSeconds: 2
          timeoutSeconds: 2
        resources:
          requests: {cpu: 100m, memory: 128Mi}
          limits: {memory: 1Gi}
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
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: appwrapper-controller-manager
  namespace: appwrapper-system
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: appwrapper-controller
