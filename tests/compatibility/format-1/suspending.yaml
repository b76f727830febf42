recordedAt: '2026-12-27T07:04:35Z'
wakeAt: '2026-12-27T07:23:32Z'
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
    resourceVersion: '552'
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
      - {lastTransitionTime: '2026-12-27T07:04:28Z', message: '', observedGeneration: 2, reason: ComponentCreatedSuccessfully,
        status: 'True', type: ResourcesDeployed}
      kind: Job
      name: preempted
      podSets:
      - annotations: {workload.codeflare.dev.appwrapper/tas-pod-index-label: batch.kubernetes.io/job-completion-index}
        path: template.spec.template
        replicas: 1
      uid: c9d731a6-5e37-4fdc-af4c-d02e1b18422a
    conditions:
    - {lastTransitionTime: '2026-12-27T07:04:27Z', message: Admitted as Workload appwrapper-preempted-bb228, observedGeneration: 3,
      reason: Resuming, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:04:27Z', message: Admitted as Workload appwrapper-preempted-bb228, observedGeneration: 3,
      reason: Resuming, status: 'True', type: ResourcesDeployed}
    - {lastTransitionTime: '2026-12-27T07:04:31Z', message: 'Kueue evicted it (Preempted to accommodate a workload (UID:
        ffe053ff-f2b5-4a2f-9c89-e1aff4ee8946, JobUID: 3d02cfda-d7a8-43f2-aff7-ece91da3cb63) due to prioritization in the
        ClusterQueue; preemptor path: /team; preemptee path: /team): deleting the components before the quota is given
        up', observedGeneration: 3, reason: Suspending, status: 'False', type: PodsReady}
    - {lastTransitionTime: '2026-12-27T07:04:27Z', message: Admitted as Workload appwrapper-preempted-bb228, observedGeneration: 3,
      reason: Resuming, status: 'False', type: Unhealthy}
    - {lastTransitionTime: '2026-12-27T07:04:31Z', message: Waiting for the deletion of 1 pod (preempted-b62xz on node
        team-preempted), observedGeneration: 3, reason: DeletionInitiated, status: 'True', type: DeletingResources}
    disruptionCount: 0
    phase: Suspending
    readyPods: 0/1
    reason: DeletionInitiated
    resettingCount: 0
- apiVersion: v1
  kind: Pod
  metadata:
    name: preempted-b62xz
    generateName: preempted-
    namespace: team
    uid: dc20d0d6-f756-4eb3-9233-4cca6e83872a
    resourceVersion: '527'
    generation: 2
    creationTimestamp: '2026-12-27T07:04:28Z'
    deletionTimestamp: '2026-12-27T08:04:31Z'
    deletionGracePeriodSeconds: 3600
    labels: {batch.kubernetes.io/controller-uid: c9d731a6-5e37-4fdc-af4c-d02e1b18422a, batch.kubernetes.io/job-name: preempted,
      controller-uid: c9d731a6-5e37-4fdc-af4c-d02e1b18422a, job-name: preempted, kueue.x-k8s.io/cluster-queue-name: team,
      kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: preempted-0, workload.codeflare.dev/appwrapper: preempted,
      workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 75659cdc-321e-4a79-aced-27653054485e}
    annotations: {kueue.x-k8s.io/workload: appwrapper-preempted-bb228}
    ownerReferences:
    - {apiVersion: batch/v1, kind: Job, name: preempted, uid: c9d731a6-5e37-4fdc-af4c-d02e1b18422a, controller: true,
      blockOwnerDeletion: true}
  spec:
    containers:
    - name: main
      image: busybox
      command: [sh, -c, sleep infinity]
      resources:
        limits: {nvidia.com/gpu: '1'}
        requests: {cpu: 10m, nvidia.com/gpu: '1'}
    restartPolicy: Never
    terminationGracePeriodSeconds: 3600
    serviceAccountName: default
    nodeName: team-preempted
    schedulerName: default-scheduler
    priority: 0
  status:
    phase: Running
    conditions:
    - {type: Ready, status: 'True', lastProbeTime: null, lastTransitionTime: null}
    containerStatuses:
    - name: main
      state:
        running: {startedAt: null}
      lastState: {}
      ready: true
      restartCount: 0
      image: busybox
      imageID: ''
    qosClass: Burstable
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
    resourceVersion: '506'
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
    admission:
      clusterQueue: team
      podSetAssignments:
      - count: 1
        flavors: {cpu: team-plain, nvidia.com/gpu: team-plain}
        name: preempted-0
        resourceUsage: {cpu: 10m, nvidia.com/gpu: '1'}
    conditions:
    - {lastTransitionTime: '2026-12-27T07:04:27Z', message: Quota reserved in ClusterQueue team, observedGeneration: 1,
      reason: QuotaReserved, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:04:30Z', message: 'Preempted to accommodate a workload (UID: ffe053ff-f2b5-4a2f-9c89-e1aff4ee8946,
        JobUID: 3d02cfda-d7a8-43f2-aff7-ece91da3cb63) due to prioritization in the ClusterQueue; preemptor path: /team;
        preemptee path: /team', observedGeneration: 1, reason: Preempted, status: 'True', type: Evicted}
    - {lastTransitionTime: '2026-12-27T07:04:27Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted,
      status: 'True', type: Admitted}
    - {lastTransitionTime: '2026-12-27T07:04:30Z', message: 'Preempted to accommodate a workload (UID: ffe053ff-f2b5-4a2f-9c89-e1aff4ee8946,
        JobUID: 3d02cfda-d7a8-43f2-aff7-ece91da3cb63) due to prioritization in the ClusterQueue; preemptor path: /team;
        preemptee path: /team', reason: InClusterQueue, status: 'True', type: Preempted}
    schedulingStats:
      evictions:
      - {count: 1, reason: Preempted, underlyingCause: ''}
