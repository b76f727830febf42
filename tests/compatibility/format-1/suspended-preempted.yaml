recordedAt: '2026-12-27T07:04:39Z'
wakeAt: null
objects:
- apiVersion: workload.codeflare.dev/v1beta2
  kind: AppWrapper
  metadata:
    annotations: {workload.codeflare.dev.appwrapper/admissionGracePeriodDuration: 7m, workload.codeflare.dev.appwrapper/failureGracePeriodDuration: 13m,
      workload.codeflare.dev.appwrapper/forcefulDeletionGracePeriodDuration: 19m, workload.codeflare.dev.appwrapper/retryPausePeriodDuration: 17m,
      workload.codeflare.dev.appwrapper/successTTLDuration: 29m, workload.codeflare.dev.appwrapper/warmupGracePeriodDuration: 11m}
    creationTimestamp: '2026-12-27T07:04:26Z'
    finalizers: [workload.codeflare.dev/finalizer]
    generation: 3
    labels: {kueue.x-k8s.io/queue-name: q, workload.codeflare.dev/user: admin, workload.codeflare.dev/userid: admin}
    name: preempted
    namespace: team
    resourceVersion: '594'
    uid: 75659cdc-321e-4a79-aced-27653054485e
  spec:
    components:
    - template:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: preempted}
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
                  limits: {nvidia.com/gpu: 1}
                  requests: {cpu: 10m}
              nodeName: team-preempted
              restartPolicy: Never
              terminationGracePeriodSeconds: 3600
    suspend: true
  status:
    attempts:
    - {endTime: '2026-12-27T07:04:31Z', message: 'Kueue evicted it (Preempted to accommodate a workload (UID: ffe053ff-f2b5-4a2f-9c89-e1aff4ee8946,
        JobUID: 3d02cfda-d7a8-43f2-aff7-ece91da3cb63) due to prioritization in the ClusterQueue; preemptor path: /team;
        preemptee path: /team)', reason: Suspended, spentRetry: false, startTime: '2026-12-27T07:04:27Z'}
    componentStatus:
    - apiVersion: batch/v1
      conditions:
      - {lastTransitionTime: '2026-12-27T07:04:35Z', message: '', observedGeneration: 3, reason: DeletionComplete, status: 'False',
        type: ResourcesDeployed}
      kind: Job
      name: preempted
      podSets:
      - annotations: {workload.codeflare.dev.appwrapper/tas-pod-index-label: batch.kubernetes.io/job-completion-index}
        path: template.spec.template
        replicas: 1
      uid: c9d731a6-5e37-4fdc-af4c-d02e1b18422a
    conditions:
    - {lastTransitionTime: '2026-12-27T07:04:35Z', message: Waiting for Kueue to admit it from LocalQueue q, observedGeneration: 3,
      reason: Suspended, status: 'False', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:04:35Z', message: Nothing is deployed, observedGeneration: 3, reason: Suspended,
      status: 'False', type: ResourcesDeployed}
    - {lastTransitionTime: '2026-12-27T07:04:31Z', message: Nothing is deployed, observedGeneration: 3, reason: Suspended,
      status: 'False', type: PodsReady}
    - {lastTransitionTime: '2026-12-27T07:04:27Z', message: Nothing is deployed, observedGeneration: 3, reason: Suspended,
      status: 'False', type: Unhealthy}
    - {lastTransitionTime: '2026-12-27T07:04:35Z', message: The components and their pods are gone, observedGeneration: 3,
      reason: DeletionComplete, status: 'False', type: DeletingResources}
    disruptionCount: 0
    phase: Suspended
    readyPods: 0/1
    reason: Suspended
    resettingCount: 0
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    creationTimestamp: '2026-12-27T07:04:26Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: 75659cdc-321e-4a79-aced-27653054485e}
    name: appwrapper-preempted-bb228
    namespace: team
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, blockOwnerDeletion: true, controller: true, kind: AppWrapper, name: preempted,
      uid: 75659cdc-321e-4a79-aced-27653054485e}
    resourceVersion: '578'
    uid: 8a678e53-de46-4d47-905d-778243f3d457
  spec:
    active: true
    podSets:
    - count: 1
      name: preempted-0
      template:
        metadata: {}
        spec:
          containers:
          - command: [sh, -c, sleep infinity]
            image: busybox
            imagePullPolicy: Always
            name: main
            resources:
              limits: {nvidia.com/gpu: '1'}
              requests: {cpu: 10m}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
          dnsPolicy: ClusterFirst
          nodeName: team-preempted
          preemptionPolicy: PreemptLowerPriority
          restartPolicy: Never
          schedulerName: default-scheduler
          securityContext: {}
      topologyRequest: {podIndexLabel: batch.kubernetes.io/job-completion-index}
    priority: 0
    queueName: q
  status:
    accumulatedPastExecutionTimeSeconds: 8
    conditions:
    - {lastTransitionTime: '2026-12-27T07:04:35Z', message: 'couldn''t assign flavors to pod set preempted-0: insufficient
        unused quota for nvidia.com/gpu in flavor team-plain, 1 more needed', observedGeneration: 1, reason: Pending,
      status: 'False', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:04:30Z', message: 'Preempted to accommodate a workload (UID: ffe053ff-f2b5-4a2f-9c89-e1aff4ee8946,
        JobUID: 3d02cfda-d7a8-43f2-aff7-ece91da3cb63) due to prioritization in the ClusterQueue; preemptor path: /team;
        preemptee path: /team', observedGeneration: 1, reason: Preempted, status: 'True', type: Evicted}
    - {lastTransitionTime: '2026-12-27T07:04:35Z', message: The workload has no reservation, observedGeneration: 1, reason: NoReservation,
      status: 'False', type: Admitted}
    - {lastTransitionTime: '2026-12-27T07:04:30Z', message: 'Preempted to accommodate a workload (UID: ffe053ff-f2b5-4a2f-9c89-e1aff4ee8946,
        JobUID: 3d02cfda-d7a8-43f2-aff7-ece91da3cb63) due to prioritization in the ClusterQueue; preemptor path: /team;
        preemptee path: /team', reason: InClusterQueue, status: 'True', type: Preempted}
    - {lastTransitionTime: '2026-12-27T07:04:35Z', message: 'Preempted to accommodate a workload (UID: ffe053ff-f2b5-4a2f-9c89-e1aff4ee8946,
        JobUID: 3d02cfda-d7a8-43f2-aff7-ece91da3cb63) due to prioritization in the ClusterQueue; preemptor path: /team;
        preemptee path: /team', observedGeneration: 1, reason: Preempted, status: 'True', type: Requeued}
    resourceRequests:
    - name: preempted-0
      resources: {cpu: 10m, nvidia.com/gpu: '1'}
    schedulingStats:
      evictions:
      - {count: 1, reason: Preempted, underlyingCause: ''}
