recordedAt: '2026-12-27T07:01:01Z'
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
    generation: 2
    labels: {kueue.x-k8s.io/queue-name: q, workload.codeflare.dev/user: admin, workload.codeflare.dev/userid: admin}
    name: disrupted
    namespace: team
    resourceVersion: '982'
    uid: 2915607c-ea35-481f-a7b8-bac01517ee9a
  spec:
    components:
    - podSetInfos:
      - annotations: {kueue.x-k8s.io/workload: appwrapper-disrupted-09b51}
        labels: {kueue.x-k8s.io/cluster-queue-name: team, kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: disrupted-0}
      template:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: disrupted}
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
      - {lastTransitionTime: '2026-12-27T07:00:38Z', message: '', observedGeneration: 2, reason: ComponentCreatedSuccessfully,
        status: 'True', type: ResourcesDeployed}
      kind: Job
      name: disrupted
      podSets:
      - annotations: {workload.codeflare.dev.appwrapper/tas-pod-index-label: batch.kubernetes.io/job-completion-index}
        path: template.spec.template
        replicas: 2
      uid: b0525166-2433-4a31-a3e7-474f8eaa3008
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:37Z', message: Admitted as Workload appwrapper-disrupted-09b51, observedGeneration: 2,
      reason: Resuming, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:00:37Z', message: Admitted as Workload appwrapper-disrupted-09b51, observedGeneration: 2,
      reason: Resuming, status: 'True', type: ResourcesDeployed}
    - {lastTransitionTime: '2026-12-27T07:00:57Z', message: 2 of 2 pods ready, observedGeneration: 2, reason: SufficientPodsReady,
      status: 'True', type: PodsReady}
    - {lastTransitionTime: '2026-12-27T07:00:57Z', message: Recovered within the failure grace period, observedGeneration: 2,
      reason: FoundNoFailedPods, status: 'False', type: Unhealthy}
    disruptionCount: 0
    phase: Running
    readyPods: 2/2
    reason: SufficientPodsReady
    resettingCount: 0
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: disrupted
    namespace: team
    uid: b0525166-2433-4a31-a3e7-474f8eaa3008
    resourceVersion: '999'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:38Z'
    labels: {workload.codeflare.dev/appwrapper: disrupted, workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-uid: 2915607c-ea35-481f-a7b8-bac01517ee9a}
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, kind: AppWrapper, name: disrupted, uid: 2915607c-ea35-481f-a7b8-bac01517ee9a,
      controller: true, blockOwnerDeletion: true}
  spec:
    parallelism: 2
    completions: 2
    backoffLimit: 6
    selector:
      matchLabels: {batch.kubernetes.io/controller-uid: b0525166-2433-4a31-a3e7-474f8eaa3008}
    manualSelector: false
    template:
      metadata:
        labels: {batch.kubernetes.io/controller-uid: b0525166-2433-4a31-a3e7-474f8eaa3008, batch.kubernetes.io/job-name: disrupted,
          controller-uid: b0525166-2433-4a31-a3e7-474f8eaa3008, job-name: disrupted, kueue.x-k8s.io/cluster-queue-name: team,
          kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: disrupted-0, workload.codeflare.dev/appwrapper: disrupted,
          workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 2915607c-ea35-481f-a7b8-bac01517ee9a}
        annotations: {kueue.x-k8s.io/workload: appwrapper-disrupted-09b51}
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
    startTime: '2026-12-27T07:00:38Z'
    active: 2
    failed: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 2
- apiVersion: v1
  kind: Pod
  metadata:
    name: disrupted-4r5p7
    generateName: disrupted-
    namespace: team
    uid: 866a1d3a-47b1-4e7c-9dd4-2b7d08802738
    resourceVersion: '980'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:54Z'
    labels: {batch.kubernetes.io/controller-uid: b0525166-2433-4a31-a3e7-474f8eaa3008, batch.kubernetes.io/job-name: disrupted,
      controller-uid: b0525166-2433-4a31-a3e7-474f8eaa3008, job-name: disrupted, kueue.x-k8s.io/cluster-queue-name: team,
      kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: disrupted-0, workload.codeflare.dev/appwrapper: disrupted,
      workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 2915607c-ea35-481f-a7b8-bac01517ee9a}
    annotations: {kueue.x-k8s.io/workload: appwrapper-disrupted-09b51}
    ownerReferences:
    - {apiVersion: batch/v1, kind: Job, name: disrupted, uid: b0525166-2433-4a31-a3e7-474f8eaa3008, controller: true,
      blockOwnerDeletion: true}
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
    name: disrupted-t6mjk
    generateName: disrupted-
    namespace: team
    uid: 5eba1ec3-5285-4807-b27e-e1cbd528bd7b
    resourceVersion: '971'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:38Z'
    labels: {batch.kubernetes.io/controller-uid: b0525166-2433-4a31-a3e7-474f8eaa3008, batch.kubernetes.io/job-name: disrupted,
      controller-uid: b0525166-2433-4a31-a3e7-474f8eaa3008, job-name: disrupted, kueue.x-k8s.io/cluster-queue-name: team,
      kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: disrupted-0, workload.codeflare.dev/appwrapper: disrupted,
      workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 2915607c-ea35-481f-a7b8-bac01517ee9a}
    annotations: {kueue.x-k8s.io/workload: appwrapper-disrupted-09b51}
    ownerReferences:
    - {apiVersion: batch/v1, kind: Job, name: disrupted, uid: b0525166-2433-4a31-a3e7-474f8eaa3008, controller: true,
      blockOwnerDeletion: true}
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
    - {type: Ready, status: 'False', lastProbeTime: null, lastTransitionTime: '2026-12-27T07:00:44Z'}
    - {type: DisruptionTarget, status: 'True', lastProbeTime: null, lastTransitionTime: '2026-12-27T07:00:44Z', reason: TerminationByKubelet,
      message: Pod was terminated in response to imminent node shutdown.}
    containerStatuses:
    - name: main
      state:
        terminated: {exitCode: 143, reason: Error, startedAt: null, finishedAt: '2026-12-27T07:00:44Z'}
      lastState: {}
      ready: false
      restartCount: 0
      image: busybox
      imageID: ''
    qosClass: Burstable
- apiVersion: v1
  kind: Pod
  metadata:
    name: disrupted-w8bhl
    generateName: disrupted-
    namespace: team
    uid: 2fbb0485-9690-4b5c-8550-559b49c9b3e7
    resourceVersion: '759'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:38Z'
    labels: {batch.kubernetes.io/controller-uid: b0525166-2433-4a31-a3e7-474f8eaa3008, batch.kubernetes.io/job-name: disrupted,
      controller-uid: b0525166-2433-4a31-a3e7-474f8eaa3008, job-name: disrupted, kueue.x-k8s.io/cluster-queue-name: team,
      kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: disrupted-0, workload.codeflare.dev/appwrapper: disrupted,
      workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 2915607c-ea35-481f-a7b8-bac01517ee9a}
    annotations: {kueue.x-k8s.io/workload: appwrapper-disrupted-09b51}
    ownerReferences:
    - {apiVersion: batch/v1, kind: Job, name: disrupted, uid: b0525166-2433-4a31-a3e7-474f8eaa3008, controller: true,
      blockOwnerDeletion: true}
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
    creationTimestamp: '2026-12-27T07:00:35Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: 2915607c-ea35-481f-a7b8-bac01517ee9a}
    name: appwrapper-disrupted-09b51
    namespace: team
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, blockOwnerDeletion: true, controller: true, kind: AppWrapper, name: disrupted,
      uid: 2915607c-ea35-481f-a7b8-bac01517ee9a}
    resourceVersion: '463'
    uid: 3d532e47-56cc-4255-b2e3-3edcdbe815d4
  spec:
    active: true
    podSets:
    - count: 2
      name: disrupted-0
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
        name: disrupted-0
        resourceUsage: {cpu: 20m}
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:35Z', message: Quota reserved in ClusterQueue team, observedGeneration: 1,
      reason: QuotaReserved, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:00:35Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted,
      status: 'True', type: Admitted}
