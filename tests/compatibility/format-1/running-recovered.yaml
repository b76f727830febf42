recordedAt: '2026-12-27T07:01:09Z'
wakeAt: null
objects:
- apiVersion: workload.codeflare.dev/v1beta2
  kind: AppWrapper
  metadata:
    annotations: {workload.codeflare.dev.appwrapper/admissionGracePeriodDuration: 7m, workload.codeflare.dev.appwrapper/failureGracePeriodDuration: 13m,
      workload.codeflare.dev.appwrapper/forcefulDeletionGracePeriodDuration: 19m, workload.codeflare.dev.appwrapper/retryPausePeriodDuration: 17m,
      workload.codeflare.dev.appwrapper/successTTLDuration: 29m, workload.codeflare.dev.appwrapper/warmupGracePeriodDuration: 11m}
    creationTimestamp: '2026-12-27T07:00:31Z'
    finalizers: [workload.codeflare.dev/finalizer]
    generation: 2
    labels: {kueue.x-k8s.io/queue-name: q, workload.codeflare.dev/user: admin, workload.codeflare.dev/userid: admin}
    name: train
    namespace: team
    resourceVersion: '1030'
    uid: 4fd2daf7-38cf-466a-8aef-28f0e4292351
  spec:
    components:
    - podSetInfos:
      - annotations: {kueue.x-k8s.io/workload: appwrapper-train-fe2a2}
        labels: {kueue.x-k8s.io/cluster-queue-name: team, kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: train-0}
      template:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: train}
        spec:
          backoffLimit: 6
          completions: 2
          parallelism: 2
          template:
            spec:
              containers:
              - command: [sh, -c, sleep infinity]
                image: busybox
                name: main
                resources:
                  requests: {cpu: 10m}
              restartPolicy: Never
              schedulerName: scripted
  status:
    componentStatus:
    - apiVersion: batch/v1
      conditions:
      - {lastTransitionTime: '2026-12-27T07:00:36Z', message: '', observedGeneration: 2, reason: ComponentCreatedSuccessfully,
        status: 'True', type: ResourcesDeployed}
      kind: Job
      name: train
      podSets:
      - annotations: {workload.codeflare.dev.appwrapper/tas-pod-index-label: batch.kubernetes.io/job-completion-index}
        path: template.spec.template
        replicas: 2
      uid: 7485618f-e0b2-49c7-b183-86010fc90b15
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:36Z', message: Admitted as Workload appwrapper-train-fe2a2, observedGeneration: 2,
      reason: Resuming, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:00:36Z', message: Admitted as Workload appwrapper-train-fe2a2, observedGeneration: 2,
      reason: Resuming, status: 'True', type: ResourcesDeployed}
    - {lastTransitionTime: '2026-12-27T07:01:06Z', message: 2 of 2 pods ready, observedGeneration: 2, reason: SufficientPodsReady,
      status: 'True', type: PodsReady}
    - {lastTransitionTime: '2026-12-27T07:01:06Z', message: Recovered within the failure grace period, observedGeneration: 2,
      reason: FoundNoFailedPods, status: 'False', type: Unhealthy}
    disruptionCount: 0
    phase: Running
    readyPods: 2/2
    reason: SufficientPodsReady
    resettingCount: 0
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: train
    namespace: team
    uid: 7485618f-e0b2-49c7-b183-86010fc90b15
    resourceVersion: '1034'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:36Z'
    labels: {workload.codeflare.dev/appwrapper: train, workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-uid: 4fd2daf7-38cf-466a-8aef-28f0e4292351}
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, kind: AppWrapper, name: train, uid: 4fd2daf7-38cf-466a-8aef-28f0e4292351,
      controller: true, blockOwnerDeletion: true}
  spec:
    parallelism: 2
    completions: 2
    backoffLimit: 6
    selector:
      matchLabels: {batch.kubernetes.io/controller-uid: 7485618f-e0b2-49c7-b183-86010fc90b15}
    manualSelector: false
    template:
      metadata:
        labels: {batch.kubernetes.io/controller-uid: 7485618f-e0b2-49c7-b183-86010fc90b15, batch.kubernetes.io/job-name: train,
          controller-uid: 7485618f-e0b2-49c7-b183-86010fc90b15, job-name: train, kueue.x-k8s.io/cluster-queue-name: team,
          kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: train-0, workload.codeflare.dev/appwrapper: train,
          workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 4fd2daf7-38cf-466a-8aef-28f0e4292351}
        annotations: {kueue.x-k8s.io/workload: appwrapper-train-fe2a2}
      spec:
        containers:
        - name: main
          image: busybox
          command: [sh, -c, sleep infinity]
          resources:
            requests: {cpu: 10m}
        restartPolicy: Never
        terminationGracePeriodSeconds: 30
        schedulerName: scripted
    completionMode: NonIndexed
    suspend: false
    podReplacementPolicy: TerminatingOrFailed
  status:
    startTime: '2026-12-27T07:00:36Z'
    active: 2
    failed: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 2
- apiVersion: v1
  kind: Pod
  metadata:
    name: train-8ctq7
    generateName: train-
    namespace: team
    uid: c04e0c14-9891-4200-afff-772500b7f1e9
    resourceVersion: '1027'
    generation: 1
    creationTimestamp: '2026-12-27T07:01:03Z'
    labels: {batch.kubernetes.io/controller-uid: 7485618f-e0b2-49c7-b183-86010fc90b15, batch.kubernetes.io/job-name: train,
      controller-uid: 7485618f-e0b2-49c7-b183-86010fc90b15, job-name: train, kueue.x-k8s.io/cluster-queue-name: team,
      kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: train-0, workload.codeflare.dev/appwrapper: train, workload.codeflare.dev/appwrapper-component: '0',
      workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 4fd2daf7-38cf-466a-8aef-28f0e4292351}
    annotations: {kueue.x-k8s.io/workload: appwrapper-train-fe2a2}
    ownerReferences:
    - {apiVersion: batch/v1, kind: Job, name: train, uid: 7485618f-e0b2-49c7-b183-86010fc90b15, controller: true, blockOwnerDeletion: true}
    finalizers: [batch.kubernetes.io/job-tracking]
  spec:
    containers:
    - name: main
      image: busybox
      command: [sh, -c, sleep infinity]
      resources:
        requests: {cpu: 10m}
    restartPolicy: Never
    terminationGracePeriodSeconds: 30
    serviceAccountName: default
    schedulerName: scripted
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
- apiVersion: v1
  kind: Pod
  metadata:
    name: train-8wcmd
    generateName: train-
    namespace: team
    uid: 1d74da2c-ec34-408a-9c73-5ef43ed921c2
    resourceVersion: '1010'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:37Z'
    labels: {batch.kubernetes.io/controller-uid: 7485618f-e0b2-49c7-b183-86010fc90b15, batch.kubernetes.io/job-name: train,
      controller-uid: 7485618f-e0b2-49c7-b183-86010fc90b15, job-name: train, kueue.x-k8s.io/cluster-queue-name: team,
      kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: train-0, workload.codeflare.dev/appwrapper: train, workload.codeflare.dev/appwrapper-component: '0',
      workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 4fd2daf7-38cf-466a-8aef-28f0e4292351}
    annotations: {kueue.x-k8s.io/workload: appwrapper-train-fe2a2}
    ownerReferences:
    - {apiVersion: batch/v1, kind: Job, name: train, uid: 7485618f-e0b2-49c7-b183-86010fc90b15, controller: true, blockOwnerDeletion: true}
  spec:
    containers:
    - name: main
      image: busybox
      command: [sh, -c, sleep infinity]
      resources:
        requests: {cpu: 10m}
    restartPolicy: Never
    terminationGracePeriodSeconds: 30
    serviceAccountName: default
    schedulerName: scripted
    priority: 0
  status:
    phase: Failed
    conditions:
    - {type: Ready, status: 'False', lastProbeTime: null, lastTransitionTime: '2026-12-27T07:00:53Z'}
    containerStatuses:
    - name: main
      state:
        terminated: {exitCode: 1, reason: Error, startedAt: null, finishedAt: '2026-12-27T07:00:53Z'}
      lastState: {}
      ready: false
      restartCount: 0
      image: busybox
      imageID: ''
    qosClass: Burstable
- apiVersion: v1
  kind: Pod
  metadata:
    name: train-k64k5
    generateName: train-
    namespace: team
    uid: e933c23b-f20f-4269-aa3e-2436c1e0f845
    resourceVersion: '831'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:37Z'
    labels: {batch.kubernetes.io/controller-uid: 7485618f-e0b2-49c7-b183-86010fc90b15, batch.kubernetes.io/job-name: train,
      controller-uid: 7485618f-e0b2-49c7-b183-86010fc90b15, job-name: train, kueue.x-k8s.io/cluster-queue-name: team,
      kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: train-0, workload.codeflare.dev/appwrapper: train, workload.codeflare.dev/appwrapper-component: '0',
      workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 4fd2daf7-38cf-466a-8aef-28f0e4292351}
    annotations: {kueue.x-k8s.io/workload: appwrapper-train-fe2a2}
    ownerReferences:
    - {apiVersion: batch/v1, kind: Job, name: train, uid: 7485618f-e0b2-49c7-b183-86010fc90b15, controller: true, blockOwnerDeletion: true}
    finalizers: [batch.kubernetes.io/job-tracking]
  spec:
    containers:
    - name: main
      image: busybox
      command: [sh, -c, sleep infinity]
      resources:
        requests: {cpu: 10m}
    restartPolicy: Never
    terminationGracePeriodSeconds: 30
    serviceAccountName: default
    schedulerName: scripted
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
    creationTimestamp: '2026-12-27T07:00:32Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: 4fd2daf7-38cf-466a-8aef-28f0e4292351}
    name: appwrapper-train-fe2a2
    namespace: team
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, blockOwnerDeletion: true, controller: true, kind: AppWrapper, name: train,
      uid: 4fd2daf7-38cf-466a-8aef-28f0e4292351}
    resourceVersion: '431'
    uid: c4b4c99c-8f2f-45b5-875b-2864f0fe9494
  spec:
    active: true
    podSets:
    - count: 2
      name: train-0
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
          preemptionPolicy: PreemptLowerPriority
          restartPolicy: Never
          schedulerName: scripted
          securityContext: {}
          terminationGracePeriodSeconds: 30
      topologyRequest: {podIndexLabel: batch.kubernetes.io/job-completion-index}
    priority: 0
    queueName: q
  status:
    admission:
      clusterQueue: team
      podSetAssignments:
      - count: 2
        flavors: {cpu: team-plain}
        name: train-0
        resourceUsage: {cpu: 20m}
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:33Z', message: Quota reserved in ClusterQueue team, observedGeneration: 1,
      reason: QuotaReserved, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:00:33Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted,
      status: 'True', type: Admitted}
