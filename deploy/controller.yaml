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
  replicas: 2
  selector:
    matchLabels:
      control-plane: controller-manager
  template:
    metadata:
      labels:
        control-plane: controller-manager
    spec:
      serviceAccountName: appwrapper-controller-manager
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
        labelSelector:
          matchLabels:
            control-plane: controller-manager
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
      control-plane: controller-manager
