recordedAt: '2026-12-27T07:00:38Z'
wakeAt: null
objects:
- apiVersion: workload.codeflare.dev/v1beta2
  kind: AppWrapper
  metadata:
    annotations: {workload.codeflare.dev.appwrapper/admissionGracePeriodDuration: 7m, workload.codeflare.dev.appwrapper/failureGracePeriodDuration: 13m,
      workload.codeflare.dev.appwrapper/forcefulDeletionGracePeriodDuration: 19m, workload.codeflare.dev.appwrapper/retryPausePeriodDuration: 17m,
      workload.codeflare.dev.appwrapper/successTTLDuration: 29m, workload.codeflare.dev.appwrapper/warmupGracePeriodDuration: 11m}
    creationTimestamp: '2026-12-27T07:00:32Z'
    finalizers: [workload.codeflare.dev/finalizer]
    generation: 1
    labels: {kueue.x-k8s.io/queue-name: q, workload.codeflare.dev/user: admin, workload.codeflare.dev/userid: admin}
    name: queued
    namespace: team
    resourceVersion: '432'
    uid: 335fb8c0-e74e-4089-8c10-cbe5bb2c9f9d
  spec:
    components:
    - template:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: queued}
        spec:
          backoffLimit: 0
          completions: 1
          parallelism: 1
          template:
            spec:
              containers:
              - command: [sh, -c, sleep infinity]
                image: busybox
                name: main
                resources:
                  limits: {nvidia.com/gpu: 2}
                  requests: {cpu: 10m}
              restartPolicy: Never
    suspend: true
  status:
    componentStatus:
    - apiVersion: ''
      kind: ''
      name: ''
      podSets:
      - annotations: {workload.codeflare.dev.appwrapper/tas-pod-index-label: batch.kubernetes.io/job-completion-index}
        path: template.spec.template
        replicas: 1
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:33Z', message: Waiting for Kueue to admit it from LocalQueue q, observedGeneration: 1,
      reason: Suspended, status: 'False', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:00:33Z', message: Nothing is deployed, observedGeneration: 1, reason: Suspended,
      status: 'False', type: ResourcesDeployed}
    disruptionCount: 0
    phase: Suspended
    readyPods: 0/1
    reason: Suspended
    resettingCount: 0
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    creationTimestamp: '2026-12-27T07:00:35Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: 335fb8c0-e74e-4089-8c10-cbe5bb2c9f9d}
    name: appwrapper-queued-a1114
    namespace: team
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, blockOwnerDeletion: true, controller: true, kind: AppWrapper, name: queued,
      uid: 335fb8c0-e74e-4089-8c10-cbe5bb2c9f9d}
    resourceVersion: '479'
    uid: abfadc63-4eea-4fae-a65c-5fa34a815f14
  spec:
    active: true
    podSets:
    - count: 1
      name: queued-0
      template:
        metadata: {}
        spec:
          containers:
          - command: [sh, -c, sleep infinity]
            image: busybox
            imagePullPolicy: Always
            name: main
            resources:
              limits: {nvidia.com/gpu: '2'}
              requests: {cpu: 10m}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
          dnsPolicy: ClusterFirst
          preemptionPolicy: PreemptLowerPriority
          restartPolicy: Never
          schedulerName: default-scheduler
          securityContext: {}
          terminationGracePeriodSeconds: 30
      topologyRequest: {podIndexLabel: batch.kubernetes.io/job-completion-index}
    priority: 0
    queueName: q
  status:
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:35Z', message: 'couldn''t assign flavors to pod set queued-0: insufficient
        quota for nvidia.com/gpu in flavor team-plain, previously considered podsets requests (0) + current podset request
        (2) > maximum capacity (1)', observedGeneration: 1, reason: Pending, status: 'False', type: QuotaReserved}
    resourceRequests:
    - name: queued-0
      resources: {cpu: 10m, nvidia.com/gpu: '2'}
