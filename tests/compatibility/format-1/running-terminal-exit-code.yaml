recordedAt: '2026-12-27T07:00:56Z'
wakeAt: '2026-12-27T07:13:45Z'
objects:
- apiVersion: workload.codeflare.dev/v1beta2
  kind: AppWrapper
  metadata:
    annotations: {workload.codeflare.dev.appwrapper/admissionGracePeriodDuration: 7m, workload.codeflare.dev.appwrapper/failureGracePeriodDuration: 13m,
      workload.codeflare.dev.appwrapper/forcefulDeletionGracePeriodDuration: 19m, workload.codeflare.dev.appwrapper/retryPausePeriodDuration: 17m,
      workload.codeflare.dev.appwrapper/successTTLDuration: 29m, workload.codeflare.dev.appwrapper/terminalExitCodes: '42',
      workload.codeflare.dev.appwrapper/warmupGracePeriodDuration: 11m}
    creationTimestamp: '2026-12-27T07:00:31Z'
    finalizers: [workload.codeflare.dev/finalizer]
    generation: 2
    labels: {kueue.x-k8s.io/queue-name: q, workload.codeflare.dev/user: admin, workload.codeflare.dev/userid: admin}
    name: terminal
    namespace: team
    resourceVersion: '954'
    uid: 650a29d2-585f-4e83-9562-38ec5261c320
  spec:
    components:
    - podSetInfos:
      - annotations: {kueue.x-k8s.io/workload: appwrapper-terminal-9314c}
        labels: {kueue.x-k8s.io/cluster-queue-name: team, kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: terminal-0}
      template:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: terminal}
        spec:
          backoffLimit: 6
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
              restartPolicy: Never
              schedulerName: scripted
  status:
    componentStatus:
    - apiVersion: batch/v1
      conditions:
      - {lastTransitionTime: '2026-12-27T07:00:37Z', message: '', observedGeneration: 2, reason: ComponentCreatedSuccessfully,
        status: 'True', type: ResourcesDeployed}
      - {lastTransitionTime: '2026-12-27T07:00:44Z', message: 'Pod terminal-lw8sl failed: container main exited with code
          42', observedGeneration: 2, reason: TerminalExitCode, status: 'True', type: Unhealthy}
      kind: Job
      name: terminal
      podSets:
      - annotations: {workload.codeflare.dev.appwrapper/tas-pod-index-label: batch.kubernetes.io/job-completion-index}
        path: template.spec.template
        replicas: 1
      uid: 03f71261-e9aa-4878-b032-2c2838e0d41e
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:37Z', message: Admitted as Workload appwrapper-terminal-9314c, observedGeneration: 2,
      reason: Resuming, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:00:37Z', message: Admitted as Workload appwrapper-terminal-9314c, observedGeneration: 2,
      reason: Resuming, status: 'True', type: ResourcesDeployed}
    - {lastTransitionTime: '2026-12-27T07:00:54Z', message: 1 of 1 pod ready, observedGeneration: 2, reason: SufficientPodsReady,
      status: 'True', type: PodsReady}
    - {lastTransitionTime: '2026-12-27T07:00:44Z', message: 'Pod terminal-lw8sl failed: container main exited with code
        42, a terminal exit code', observedGeneration: 2, reason: FoundFailedPods, status: 'True', type: Unhealthy}
    disruptionCount: 0
    phase: Running
    readyPods: 1/1
    reason: FoundFailedPods
    resettingCount: 0
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: terminal
    namespace: team
    uid: 03f71261-e9aa-4878-b032-2c2838e0d41e
    resourceVersion: '960'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:37Z'
    labels: {workload.codeflare.dev/appwrapper: terminal, workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-uid: 650a29d2-585f-4e83-9562-38ec5261c320}
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, kind: AppWrapper, name: terminal, uid: 650a29d2-585f-4e83-9562-38ec5261c320,
      controller: true, blockOwnerDeletion: true}
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 6
    selector:
      matchLabels: {batch.kubernetes.io/controller-uid: 03f71261-e9aa-4878-b032-2c2838e0d41e}
    manualSelector: false
    template:
      metadata:
        labels: {batch.kubernetes.io/controller-uid: 03f71261-e9aa-4878-b032-2c2838e0d41e, batch.kubernetes.io/job-name: terminal,
          controller-uid: 03f71261-e9aa-4878-b032-2c2838e0d41e, job-name: terminal, kueue.x-k8s.io/cluster-queue-name: team,
          kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: terminal-0, workload.codeflare.dev/appwrapper: terminal,
          workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 650a29d2-585f-4e83-9562-38ec5261c320}
        annotations: {kueue.x-k8s.io/workload: appwrapper-terminal-9314c}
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
    active: 1
    failed: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 1
- apiVersion: v1
  kind: Pod
  metadata:
    name: terminal-jndjt
    generateName: terminal-
    namespace: team
    uid: d2bd6703-74b1-4535-9552-aa3e9e375e78
    resourceVersion: '950'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:53Z'
    labels: {batch.kubernetes.io/controller-uid: 03f71261-e9aa-4878-b032-2c2838e0d41e, batch.kubernetes.io/job-name: terminal,
      controller-uid: 03f71261-e9aa-4878-b032-2c2838e0d41e, job-name: terminal, kueue.x-k8s.io/cluster-queue-name: team,
      kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: terminal-0, workload.codeflare.dev/appwrapper: terminal,
      workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 650a29d2-585f-4e83-9562-38ec5261c320}
    annotations: {kueue.x-k8s.io/workload: appwrapper-terminal-9314c}
    ownerReferences:
    - {apiVersion: batch/v1, kind: Job, name: terminal, uid: 03f71261-e9aa-4878-b032-2c2838e0d41e, controller: true, blockOwnerDeletion: true}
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
    labels: {kueue.x-k8s.io/job-uid: 650a29d2-585f-4e83-9562-38ec5261c320}
    name: appwrapper-terminal-9314c
    namespace: team
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, blockOwnerDeletion: true, controller: true, kind: AppWrapper, name: terminal,
      uid: 650a29d2-585f-4e83-9562-38ec5261c320}
    resourceVersion: '461'
    uid: 3fda3aab-cf35-41d9-95c2-361f12053e27
  spec:
    active: true
    podSets:
    - count: 1
      name: terminal-0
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
      - count: 1
        flavors: {cpu: team-plain}
        name: terminal-0
        resourceUsage: {cpu: 10m}
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:35Z', message: Quota reserved in ClusterQueue team, observedGeneration: 1,
      reason: QuotaReserved, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:00:35Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted,
      status: 'True', type: Admitted}
