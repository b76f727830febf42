recordedAt: '2026-12-27T07:00:50Z'
wakeAt: '2026-12-27T07:13:45Z'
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
    name: unready
    namespace: team
    resourceVersion: '808'
    uid: 023532c4-50a4-40f0-9c38-95bc59896121
  spec:
    components:
    - podSetInfos:
      - annotations: {kueue.x-k8s.io/workload: appwrapper-unready-3bf1a}
        labels: {kueue.x-k8s.io/cluster-queue-name: team, kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: unready-0}
      template:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: unready}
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
      - {lastTransitionTime: '2026-12-27T07:00:37Z', message: '', observedGeneration: 2, reason: ComponentCreatedSuccessfully,
        status: 'True', type: ResourcesDeployed}
      kind: Job
      name: unready
      podSets:
      - annotations: {workload.codeflare.dev.appwrapper/tas-pod-index-label: batch.kubernetes.io/job-completion-index}
        path: template.spec.template
        replicas: 2
      uid: 370f82f6-f52d-478e-8a0e-bdcc888b61d6
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:36Z', message: Admitted as Workload appwrapper-unready-3bf1a, observedGeneration: 2,
      reason: Resuming, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:00:36Z', message: Admitted as Workload appwrapper-unready-3bf1a, observedGeneration: 2,
      reason: Resuming, status: 'True', type: ResourcesDeployed}
    - {lastTransitionTime: '2026-12-27T07:00:44Z', message: '1 of 2 pods ready; Pod unready-2wwbj: running but not Ready',
      observedGeneration: 2, reason: InsufficientPodsReady, status: 'False', type: PodsReady}
    - {lastTransitionTime: '2026-12-27T07:00:44Z', message: 'Job unready is down to 1 of 2 pods ready; Pod unready-2wwbj:
        running but not Ready', observedGeneration: 2, reason: InsufficientPodsReady, status: 'True', type: Unhealthy}
    disruptionCount: 0
    phase: Running
    readyPods: 1/2
    reason: InsufficientPodsReady
    resettingCount: 0
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: unready
    namespace: team
    uid: 370f82f6-f52d-478e-8a0e-bdcc888b61d6
    resourceVersion: '807'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:37Z'
    labels: {workload.codeflare.dev/appwrapper: unready, workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-uid: 023532c4-50a4-40f0-9c38-95bc59896121}
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, kind: AppWrapper, name: unready, uid: 023532c4-50a4-40f0-9c38-95bc59896121,
      controller: true, blockOwnerDeletion: true}
  spec:
    parallelism: 2
    completions: 2
    backoffLimit: 6
    selector:
      matchLabels: {batch.kubernetes.io/controller-uid: 370f82f6-f52d-478e-8a0e-bdcc888b61d6}
    manualSelector: false
    template:
      metadata:
        labels: {batch.kubernetes.io/controller-uid: 370f82f6-f52d-478e-8a0e-bdcc888b61d6, batch.kubernetes.io/job-name: unready,
          controller-uid: 370f82f6-f52d-478e-8a0e-bdcc888b61d6, job-name: unready, kueue.x-k8s.io/cluster-queue-name: team,
          kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: unready-0, workload.codeflare.dev/appwrapper: unready,
          workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 023532c4-50a4-40f0-9c38-95bc59896121}
        annotations: {kueue.x-k8s.io/workload: appwrapper-unready-3bf1a}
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
    startTime: '2026-12-27T07:00:37Z'
    active: 2
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 1
- apiVersion: v1
  kind: Pod
  metadata:
    name: unready-2wwbj
    generateName: unready-
    namespace: team
    uid: 94d962ad-d087-405e-85a2-bcc8e66efb43
    resourceVersion: '783'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:37Z'
    labels: {batch.kubernetes.io/controller-uid: 370f82f6-f52d-478e-8a0e-bdcc888b61d6, batch.kubernetes.io/job-name: unready,
      controller-uid: 370f82f6-f52d-478e-8a0e-bdcc888b61d6, job-name: unready, kueue.x-k8s.io/cluster-queue-name: team,
      kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: unready-0, workload.codeflare.dev/appwrapper: unready,
      workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 023532c4-50a4-40f0-9c38-95bc59896121}
    annotations: {kueue.x-k8s.io/workload: appwrapper-unready-3bf1a}
    ownerReferences:
    - {apiVersion: batch/v1, kind: Job, name: unready, uid: 370f82f6-f52d-478e-8a0e-bdcc888b61d6, controller: true, blockOwnerDeletion: true}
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
    - {type: Ready, status: 'False', lastProbeTime: null, lastTransitionTime: null}
    containerStatuses:
    - name: main
      state:
        running: {startedAt: null}
      lastState: {}
      ready: false
      restartCount: 0
      image: busybox
      imageID: ''
    qosClass: Burstable
- apiVersion: v1
  kind: Pod
  metadata:
    name: unready-qchwq
    generateName: unready-
    namespace: team
    uid: ae0d6bbf-dcf3-4d4b-833e-2ae002d4c77a
    resourceVersion: '704'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:37Z'
    labels: {batch.kubernetes.io/controller-uid: 370f82f6-f52d-478e-8a0e-bdcc888b61d6, batch.kubernetes.io/job-name: unready,
      controller-uid: 370f82f6-f52d-478e-8a0e-bdcc888b61d6, job-name: unready, kueue.x-k8s.io/cluster-queue-name: team,
      kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: unready-0, workload.codeflare.dev/appwrapper: unready,
      workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 023532c4-50a4-40f0-9c38-95bc59896121}
    annotations: {kueue.x-k8s.io/workload: appwrapper-unready-3bf1a}
    ownerReferences:
    - {apiVersion: batch/v1, kind: Job, name: unready, uid: 370f82f6-f52d-478e-8a0e-bdcc888b61d6, controller: true, blockOwnerDeletion: true}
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
    creationTimestamp: '2026-12-27T07:00:34Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: 023532c4-50a4-40f0-9c38-95bc59896121}
    name: appwrapper-unready-3bf1a
    namespace: team
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, blockOwnerDeletion: true, controller: true, kind: AppWrapper, name: unready,
      uid: 023532c4-50a4-40f0-9c38-95bc59896121}
    resourceVersion: '449'
    uid: aca510d8-c4e3-4c16-964a-795a99a1330f
  spec:
    active: true
    podSets:
    - count: 2
      name: unready-0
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
        name: unready-0
        resourceUsage: {cpu: 20m}
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:34Z', message: Quota reserved in ClusterQueue team, observedGeneration: 1,
      reason: QuotaReserved, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:00:34Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted,
      status: 'True', type: Admitted}
