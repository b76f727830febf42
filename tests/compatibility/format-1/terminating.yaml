recordedAt: '2026-12-27T07:04:35Z'
wakeAt: '2026-12-27T07:23:31Z'
objects:
- apiVersion: workload.codeflare.dev/v1beta2
  kind: AppWrapper
  metadata:
    annotations: {workload.codeflare.dev.appwrapper/admissionGracePeriodDuration: 7m, workload.codeflare.dev.appwrapper/failureGracePeriodDuration: 13m,
      workload.codeflare.dev.appwrapper/forcefulDeletionGracePeriodDuration: 19m, workload.codeflare.dev.appwrapper/retryPausePeriodDuration: 17m,
      workload.codeflare.dev.appwrapper/successTTLDuration: 29m, workload.codeflare.dev.appwrapper/warmupGracePeriodDuration: 11m}
    creationTimestamp: '2026-12-27T07:04:25Z'
    deletionGracePeriodSeconds: 0
    deletionTimestamp: '2026-12-27T07:04:30Z'
    finalizers: [workload.codeflare.dev/finalizer]
    generation: 3
    labels: {kueue.x-k8s.io/queue-name: q, workload.codeflare.dev/user: admin, workload.codeflare.dev/userid: admin}
    name: deleted
    namespace: team
    resourceVersion: '550'
    uid: 6e67101f-cb3b-4e13-a476-fcf043861bf5
  spec:
    components:
    - podSetInfos:
      - annotations: {kueue.x-k8s.io/workload: appwrapper-deleted-6d96b}
        labels: {kueue.x-k8s.io/cluster-queue-name: team, kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: deleted-0}
      template:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: deleted}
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
                  requests: {cpu: 10m}
              nodeName: team-deleted
              restartPolicy: Never
              terminationGracePeriodSeconds: 3600
  status:
    componentStatus:
    - apiVersion: batch/v1
      conditions:
      - {lastTransitionTime: '2026-12-27T07:04:28Z', message: '', observedGeneration: 2, reason: ComponentCreatedSuccessfully,
        status: 'True', type: ResourcesDeployed}
      kind: Job
      name: deleted
      podSets:
      - annotations: {workload.codeflare.dev.appwrapper/tas-pod-index-label: batch.kubernetes.io/job-completion-index}
        path: template.spec.template
        replicas: 1
      uid: 74f920ec-cb5d-4671-9959-929a088ebd1a
    conditions:
    - {lastTransitionTime: '2026-12-27T07:04:27Z', message: Admitted as Workload appwrapper-deleted-6d96b, observedGeneration: 3,
      reason: Resuming, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:04:27Z', message: Admitted as Workload appwrapper-deleted-6d96b, observedGeneration: 3,
      reason: Resuming, status: 'True', type: ResourcesDeployed}
    - {lastTransitionTime: '2026-12-27T07:04:30Z', message: The AppWrapper is being deleted, observedGeneration: 3, reason: Terminating,
      status: 'False', type: PodsReady}
    - {lastTransitionTime: '2026-12-27T07:04:27Z', message: Admitted as Workload appwrapper-deleted-6d96b, observedGeneration: 3,
      reason: Resuming, status: 'False', type: Unhealthy}
    - {lastTransitionTime: '2026-12-27T07:04:30Z', message: Waiting for the deletion of 1 pod (deleted-rw4n9 on node team-deleted),
      observedGeneration: 3, reason: DeletionInitiated, status: 'True', type: DeletingResources}
    disruptionCount: 0
    phase: Terminating
    readyPods: 1/1
    reason: DeletionInitiated
    resettingCount: 0
- apiVersion: v1
  kind: Pod
  metadata:
    name: deleted-rw4n9
    generateName: deleted-
    namespace: team
    uid: c2d32aaa-0253-4210-8b8c-ad1757eaf60b
    resourceVersion: '515'
    generation: 2
    creationTimestamp: '2026-12-27T07:04:28Z'
    deletionTimestamp: '2026-12-27T08:04:31Z'
    deletionGracePeriodSeconds: 3600
    labels: {batch.kubernetes.io/controller-uid: 74f920ec-cb5d-4671-9959-929a088ebd1a, batch.kubernetes.io/job-name: deleted,
      controller-uid: 74f920ec-cb5d-4671-9959-929a088ebd1a, job-name: deleted, kueue.x-k8s.io/cluster-queue-name: team,
      kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: deleted-0, workload.codeflare.dev/appwrapper: deleted,
      workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 6e67101f-cb3b-4e13-a476-fcf043861bf5}
    annotations: {kueue.x-k8s.io/workload: appwrapper-deleted-6d96b}
    ownerReferences:
    - {apiVersion: batch/v1, kind: Job, name: deleted, uid: 74f920ec-cb5d-4671-9959-929a088ebd1a, controller: true, blockOwnerDeletion: true}
  spec:
    containers:
    - name: main
      image: busybox
      command: [sh, -c, sleep infinity]
      resources:
        requests: {cpu: 10m}
    restartPolicy: Never
    terminationGracePeriodSeconds: 3600
    serviceAccountName: default
    nodeName: team-deleted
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
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: 6e67101f-cb3b-4e13-a476-fcf043861bf5}
    name: appwrapper-deleted-6d96b
    namespace: team
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, blockOwnerDeletion: true, controller: true, kind: AppWrapper, name: deleted,
      uid: 6e67101f-cb3b-4e13-a476-fcf043861bf5}
    resourceVersion: '505'
    uid: 01c4b20d-53fa-4da1-aa19-064fa77fe581
  spec:
    active: true
    podSets:
    - count: 1
      name: deleted-0
      template:
        metadata: {}
        spec:
          containers:
          - command: [sh, -c, sleep infinity]
            image: busybox
            imagePullPolicy: Always
            name: main
            resources:
              requests: {cpu: 10m}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
          dnsPolicy: ClusterFirst
          nodeName: team-deleted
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
        flavors: {cpu: team-plain}
        name: deleted-0
        resourceUsage: {cpu: 10m}
    conditions:
    - {lastTransitionTime: '2026-12-27T07:04:26Z', message: Quota reserved in ClusterQueue team, observedGeneration: 1,
      reason: QuotaReserved, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:04:26Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted,
      status: 'True', type: Admitted}
