recordedAt: '2026-12-27T07:02:51Z'
wakeAt: null
objects:
- apiVersion: workload.codeflare.dev/v1beta2
  kind: AppWrapper
  metadata:
    annotations: {workload.codeflare.dev.appwrapper/admissionGracePeriodDuration: 7m, workload.codeflare.dev.appwrapper/failureGracePeriodDuration: 13m,
      workload.codeflare.dev.appwrapper/forcefulDeletionGracePeriodDuration: 19m, workload.codeflare.dev.appwrapper/retryPausePeriodDuration: 17m,
      workload.codeflare.dev.appwrapper/successTTLDuration: 29m, workload.codeflare.dev.appwrapper/warmupGracePeriodDuration: 11m}
    creationTimestamp: '2026-12-27T07:02:36Z'
    finalizers: [workload.codeflare.dev/finalizer]
    generation: 2
    labels: {kueue.x-k8s.io/queue-name: q, workload.codeflare.dev/user: admin, workload.codeflare.dev/userid: admin}
    name: own
    namespace: team
    resourceVersion: '512'
    uid: b1a08e5c-d2eb-486a-ae24-a9ef4e4ca0e0
  spec:
    components:
    - podSetInfos:
      - annotations: {kueue.x-k8s.io/workload: appwrapper-own-d99f4}
        labels: {kueue.x-k8s.io/cluster-queue-name: team, kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: own-0}
      template:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: own}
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
    suspend: false
  status:
    componentStatus:
    - apiVersion: batch/v1
      conditions:
      - {lastTransitionTime: '2026-12-27T07:02:37Z', message: '', observedGeneration: 2, reason: ComponentCreatedSuccessfully,
        status: 'True', type: ResourcesDeployed}
      kind: Job
      name: own
      podSets:
      - annotations: {workload.codeflare.dev.appwrapper/tas-pod-index-label: batch.kubernetes.io/job-completion-index}
        path: template.spec.template
        replicas: 2
      uid: a288490f-39be-498f-bd64-bcbb6c72be24
    conditions:
    - {lastTransitionTime: '2026-12-27T07:02:37Z', message: Admitted as Workload appwrapper-own-d99f4, observedGeneration: 2,
      reason: Resuming, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:02:37Z', message: Admitted as Workload appwrapper-own-d99f4, observedGeneration: 2,
      reason: Resuming, status: 'True', type: ResourcesDeployed}
    - {lastTransitionTime: '2026-12-27T07:02:41Z', message: 2 of 2 pods ready, observedGeneration: 2, reason: SufficientPodsReady,
      status: 'True', type: PodsReady}
    - {lastTransitionTime: '2026-12-27T07:02:37Z', message: Admitted as Workload appwrapper-own-d99f4, observedGeneration: 2,
      reason: Resuming, status: 'False', type: Unhealthy}
    - {lastTransitionTime: '2026-12-27T07:02:48Z', message: 'Finished pods give their quota back, so a further attempt
        would queue again', observedGeneration: 2, reason: PodsFinished, status: 'True', type: QuotaReturned}
    disruptionCount: 0
    phase: Running
    readyPods: 2/2
    reason: SufficientPodsReady
    resettingCount: 0
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: own
    namespace: team
    uid: a288490f-39be-498f-bd64-bcbb6c72be24
    resourceVersion: '511'
    generation: 1
    creationTimestamp: '2026-12-27T07:02:37Z'
    labels: {workload.codeflare.dev/appwrapper: own, workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-uid: b1a08e5c-d2eb-486a-ae24-a9ef4e4ca0e0}
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, kind: AppWrapper, name: own, uid: b1a08e5c-d2eb-486a-ae24-a9ef4e4ca0e0,
      controller: true, blockOwnerDeletion: true}
  spec:
    parallelism: 2
    completions: 2
    backoffLimit: 6
    selector:
      matchLabels: {batch.kubernetes.io/controller-uid: a288490f-39be-498f-bd64-bcbb6c72be24}
    manualSelector: false
    template:
      metadata:
        labels: {batch.kubernetes.io/controller-uid: a288490f-39be-498f-bd64-bcbb6c72be24, batch.kubernetes.io/job-name: own,
          controller-uid: a288490f-39be-498f-bd64-bcbb6c72be24, job-name: own, kueue.x-k8s.io/cluster-queue-name: team,
          kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: own-0, workload.codeflare.dev/appwrapper: own, workload.codeflare.dev/appwrapper-component: '0',
          workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: b1a08e5c-d2eb-486a-ae24-a9ef4e4ca0e0}
        annotations: {kueue.x-k8s.io/workload: appwrapper-own-d99f4}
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
    startTime: '2026-12-27T07:02:37Z'
    active: 1
    succeeded: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 1
- apiVersion: v1
  kind: Pod
  metadata:
    name: own-nlr5n
    generateName: own-
    namespace: team
    uid: 48749cf4-158f-4c24-972a-2d4ca2ee5daa
    resourceVersion: '510'
    generation: 1
    creationTimestamp: '2026-12-27T07:02:37Z'
    labels: {batch.kubernetes.io/controller-uid: a288490f-39be-498f-bd64-bcbb6c72be24, batch.kubernetes.io/job-name: own,
      controller-uid: a288490f-39be-498f-bd64-bcbb6c72be24, job-name: own, kueue.x-k8s.io/cluster-queue-name: team, kueue.x-k8s.io/local-queue-name: q,
      kueue.x-k8s.io/podset: own-0, workload.codeflare.dev/appwrapper: own, workload.codeflare.dev/appwrapper-component: '0',
      workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: b1a08e5c-d2eb-486a-ae24-a9ef4e4ca0e0}
    annotations: {kueue.x-k8s.io/workload: appwrapper-own-d99f4}
    ownerReferences:
    - {apiVersion: batch/v1, kind: Job, name: own, uid: a288490f-39be-498f-bd64-bcbb6c72be24, controller: true, blockOwnerDeletion: true}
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
    phase: Succeeded
    conditions:
    - {type: Ready, status: 'False', lastProbeTime: null, lastTransitionTime: '2026-12-27T07:02:46Z'}
    containerStatuses:
    - name: main
      state:
        terminated: {exitCode: 0, reason: Completed, startedAt: null, finishedAt: '2026-12-27T07:02:46Z'}
      lastState: {}
      ready: false
      restartCount: 0
      image: busybox
      imageID: ''
    qosClass: Burstable
- apiVersion: v1
  kind: Pod
  metadata:
    name: own-sn99h
    generateName: own-
    namespace: team
    uid: ec7777e5-92e2-406f-a2de-79e38a457c76
    resourceVersion: '458'
    generation: 1
    creationTimestamp: '2026-12-27T07:02:37Z'
    labels: {batch.kubernetes.io/controller-uid: a288490f-39be-498f-bd64-bcbb6c72be24, batch.kubernetes.io/job-name: own,
      controller-uid: a288490f-39be-498f-bd64-bcbb6c72be24, job-name: own, kueue.x-k8s.io/cluster-queue-name: team, kueue.x-k8s.io/local-queue-name: q,
      kueue.x-k8s.io/podset: own-0, workload.codeflare.dev/appwrapper: own, workload.codeflare.dev/appwrapper-component: '0',
      workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: b1a08e5c-d2eb-486a-ae24-a9ef4e4ca0e0}
    annotations: {kueue.x-k8s.io/workload: appwrapper-own-d99f4}
    ownerReferences:
    - {apiVersion: batch/v1, kind: Job, name: own, uid: a288490f-39be-498f-bd64-bcbb6c72be24, controller: true, blockOwnerDeletion: true}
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
    annotations: {workload.codeflare.dev/created-by: workload.codeflare.dev/appwrapper-controller}
    creationTimestamp: '2026-12-27T07:02:36Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: b1a08e5c-d2eb-486a-ae24-a9ef4e4ca0e0}
    name: appwrapper-own-d99f4
    namespace: team
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, blockOwnerDeletion: true, controller: true, kind: AppWrapper, name: own,
      uid: b1a08e5c-d2eb-486a-ae24-a9ef4e4ca0e0}
    resourceVersion: '514'
    uid: a3f6373b-4425-4628-beb8-5f07e0f05ac1
  spec:
    active: true
    podSets:
    - count: 2
      name: own-0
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
          restartPolicy: Never
          schedulerName: scripted
      topologyRequest: {podIndexLabel: batch.kubernetes.io/job-completion-index}
    priority: 0
    queueName: q
  status:
    admission:
      clusterQueue: team
      podSetAssignments:
      - count: 2
        flavors: {cpu: team-plain}
        name: own-0
        resourceUsage: {cpu: 20m}
    conditions:
    - {lastTransitionTime: '2026-12-27T07:02:37Z', message: Quota reserved in ClusterQueue team, observedGeneration: 1,
      reason: QuotaReserved, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:02:37Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted,
      status: 'True', type: Admitted}
    - {lastTransitionTime: '2026-12-27T07:02:41Z', message: The pods are ready, observedGeneration: 1, reason: Started,
      status: 'True', type: PodsReady}
    reclaimablePods:
    - {count: 1, name: own-0}
