recordedAt: '2026-12-27T07:00:51Z'
wakeAt: '2026-12-27T07:23:47Z'
objects:
- apiVersion: workload.codeflare.dev/v1beta2
  kind: AppWrapper
  metadata:
    annotations: {workload.codeflare.dev.appwrapper/admissionGracePeriodDuration: 7m, workload.codeflare.dev.appwrapper/deleteAfterFinishedDuration: 31m,
      workload.codeflare.dev.appwrapper/deletionOnFailureGracePeriodDuration: 23m, workload.codeflare.dev.appwrapper/failureGracePeriodDuration: 13m,
      workload.codeflare.dev.appwrapper/forcefulDeletionGracePeriodDuration: 19m, workload.codeflare.dev.appwrapper/retryLimit: '0',
      workload.codeflare.dev.appwrapper/retryPausePeriodDuration: 17m, workload.codeflare.dev.appwrapper/successTTLDuration: 29m,
      workload.codeflare.dev.appwrapper/warmupGracePeriodDuration: 11m}
    creationTimestamp: '2026-12-27T07:00:32Z'
    finalizers: [workload.codeflare.dev/finalizer]
    generation: 2
    labels: {kueue.x-k8s.io/queue-name: q, workload.codeflare.dev/user: admin, workload.codeflare.dev/userid: admin}
    name: failed
    namespace: team
    resourceVersion: '827'
    uid: 5d2b8e22-8dfb-49ed-af0e-656a9bbac2de
  spec:
    components:
    - podSetInfos:
      - annotations: {kueue.x-k8s.io/workload: appwrapper-failed-d2026}
        labels: {kueue.x-k8s.io/cluster-queue-name: team, kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: failed-0}
      template:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: failed}
        spec:
          backoffLimit: 0
          completions: 1
          parallelism: 1
          template:
            spec:
              containers:
              - command: [sh, -c, sleep 3; exit 3]
                image: busybox
                name: main
                resources:
                  requests: {cpu: 10m}
              restartPolicy: Never
  status:
    attempts:
    - {container: main, endTime: '2026-12-27T07:00:46Z', exitCode: 3, message: 'Job failed failed: Job has reached the
        specified backoff limit; Pod failed-psff4 on node node-0 failed: container main exited with code 3', node: node-0,
      pod: failed-psff4, reason: FailedComponent, spentRetry: false, startTime: '2026-12-27T07:00:39Z'}
    componentStatus:
    - apiVersion: batch/v1
      conditions:
      - {lastTransitionTime: '2026-12-27T07:00:39Z', message: '', observedGeneration: 2, reason: ComponentCreatedSuccessfully,
        status: 'True', type: ResourcesDeployed}
      kind: Job
      name: failed
      podSets:
      - annotations: {workload.codeflare.dev.appwrapper/tas-pod-index-label: batch.kubernetes.io/job-completion-index}
        path: template.spec.template
        replicas: 1
      uid: e9cd7bff-131f-4d93-a33e-6224e9579ff3
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:39Z', message: Admitted as Workload appwrapper-failed-d2026, observedGeneration: 2,
      reason: Resuming, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:00:39Z', message: Admitted as Workload appwrapper-failed-d2026, observedGeneration: 2,
      reason: Resuming, status: 'True', type: ResourcesDeployed}
    - {lastTransitionTime: '2026-12-27T07:00:44Z', message: The attempt has ended, observedGeneration: 2, reason: Failed,
      status: 'False', type: PodsReady}
    - {lastTransitionTime: '2026-12-27T07:00:44Z', message: 'Job failed failed: Job has reached the specified backoff
        limit; Pod failed-psff4 on node node-0 failed: container main exited with code 3; no retry is left (0 of 0 spent)',
      observedGeneration: 2, reason: FailedComponent, status: 'True', type: Unhealthy}
    - {lastTransitionTime: '2026-12-27T07:00:46Z', message: 'Kept for inspection, with its quota, for 23m; suspend or
        delete it to end that', observedGeneration: 2, reason: DeletionPaused, status: 'False', type: DeletingResources}
    disruptionCount: 0
    phase: Failed
    readyPods: 0/1
    reason: FailedComponent
    resettingCount: 0
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: failed
    namespace: team
    uid: e9cd7bff-131f-4d93-a33e-6224e9579ff3
    resourceVersion: '823'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:39Z'
    labels: {workload.codeflare.dev/appwrapper: failed, workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-uid: 5d2b8e22-8dfb-49ed-af0e-656a9bbac2de}
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, kind: AppWrapper, name: failed, uid: 5d2b8e22-8dfb-49ed-af0e-656a9bbac2de,
      controller: true, blockOwnerDeletion: true}
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels: {batch.kubernetes.io/controller-uid: e9cd7bff-131f-4d93-a33e-6224e9579ff3}
    manualSelector: false
    template:
      metadata:
        labels: {batch.kubernetes.io/controller-uid: e9cd7bff-131f-4d93-a33e-6224e9579ff3, batch.kubernetes.io/job-name: failed,
          controller-uid: e9cd7bff-131f-4d93-a33e-6224e9579ff3, job-name: failed, kueue.x-k8s.io/cluster-queue-name: team,
          kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: failed-0, workload.codeflare.dev/appwrapper: failed,
          workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 5d2b8e22-8dfb-49ed-af0e-656a9bbac2de}
        annotations: {kueue.x-k8s.io/workload: appwrapper-failed-d2026}
      spec:
        containers:
        - name: main
          image: busybox
          command: [sh, -c, sleep 3; exit 3]
          resources:
            requests: {cpu: 10m}
        restartPolicy: Never
        terminationGracePeriodSeconds: 30
        schedulerName: default-scheduler
    completionMode: NonIndexed
    suspend: false
    podReplacementPolicy: TerminatingOrFailed
  status:
    conditions:
    - {type: FailureTarget, status: 'True', lastProbeTime: '2026-12-27T07:00:44Z', lastTransitionTime: '2026-12-27T07:00:44Z',
      reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit}
    - {type: Failed, status: 'True', lastProbeTime: '2026-12-27T07:00:46Z', lastTransitionTime: '2026-12-27T07:00:46Z',
      reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit}
    startTime: '2026-12-27T07:00:39Z'
    failed: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 0
- apiVersion: v1
  kind: Pod
  metadata:
    name: failed-psff4
    generateName: failed-
    namespace: team
    uid: 336acca3-4689-4cdc-a306-a884c9c9dc8b
    resourceVersion: '815'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:39Z'
    labels: {batch.kubernetes.io/controller-uid: e9cd7bff-131f-4d93-a33e-6224e9579ff3, batch.kubernetes.io/job-name: failed,
      controller-uid: e9cd7bff-131f-4d93-a33e-6224e9579ff3, job-name: failed, kueue.x-k8s.io/cluster-queue-name: team,
      kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: failed-0, workload.codeflare.dev/appwrapper: failed,
      workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 5d2b8e22-8dfb-49ed-af0e-656a9bbac2de}
    annotations: {kueue.x-k8s.io/workload: appwrapper-failed-d2026}
    ownerReferences:
    - {apiVersion: batch/v1, kind: Job, name: failed, uid: e9cd7bff-131f-4d93-a33e-6224e9579ff3, controller: true, blockOwnerDeletion: true}
  spec:
    containers:
    - name: main
      image: busybox
      command: [sh, -c, sleep 3; exit 3]
      resources:
        requests: {cpu: 10m}
    restartPolicy: Never
    terminationGracePeriodSeconds: 30
    serviceAccountName: default
    nodeName: node-0
    schedulerName: default-scheduler
    priority: 0
  status:
    phase: Failed
    conditions:
    - {type: Simulated, status: 'True', lastProbeTime: null, lastTransitionTime: null, message: never}
    - {type: ContainersReady, status: 'False', lastProbeTime: null, lastTransitionTime: '2026-12-27T07:00:43Z'}
    - {type: Initialized, status: 'True', lastProbeTime: null, lastTransitionTime: '2026-12-27T07:00:40Z'}
    - {type: Ready, status: 'False', lastProbeTime: null, lastTransitionTime: '2026-12-27T07:00:43Z'}
    - {type: PodScheduled, status: 'True', lastProbeTime: null, lastTransitionTime: '2026-12-27T07:00:40Z'}
    podIP: 10.128.0.5
    podIPs:
    - {ip: 10.128.0.5}
    startTime: '2026-12-27T07:00:40Z'
    containerStatuses:
    - name: main
      state:
        terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-27T07:00:40Z', finishedAt: '2026-12-27T07:00:43Z'}
      lastState: {}
      ready: false
      restartCount: 0
      image: busybox
      imageID: ''
      started: false
    qosClass: Burstable
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    creationTimestamp: '2026-12-27T07:00:35Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: 5d2b8e22-8dfb-49ed-af0e-656a9bbac2de}
    name: appwrapper-failed-d2026
    namespace: team
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, blockOwnerDeletion: true, controller: true, kind: AppWrapper, name: failed,
      uid: 5d2b8e22-8dfb-49ed-af0e-656a9bbac2de}
    resourceVersion: '486'
    uid: e0ee3383-5af5-40db-bf05-edb25c707d99
  spec:
    active: true
    podSets:
    - count: 1
      name: failed-0
      template:
        metadata: {}
        spec:
          containers:
          - command: [sh, -c, sleep 3; exit 3]
            image: busybox
            imagePullPolicy: Always
            name: main
            resources:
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
    admission:
      clusterQueue: team
      podSetAssignments:
      - count: 1
        flavors: {cpu: team-plain}
        name: failed-0
        resourceUsage: {cpu: 10m}
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:35Z', message: Quota reserved in ClusterQueue team, observedGeneration: 1,
      reason: QuotaReserved, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:00:35Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted,
      status: 'True', type: Admitted}
