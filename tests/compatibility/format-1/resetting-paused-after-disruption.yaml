recordedAt: '2026-12-27T07:04:56Z'
wakeAt: '2026-12-27T07:21:55Z'
objects:
- apiVersion: workload.codeflare.dev/v1beta2
  kind: AppWrapper
  metadata:
    annotations: {workload.codeflare.dev.appwrapper/admissionGracePeriodDuration: 7m, workload.codeflare.dev.appwrapper/failureGracePeriodDuration: 13m,
      workload.codeflare.dev.appwrapper/forcefulDeletionGracePeriodDuration: 19m, workload.codeflare.dev.appwrapper/retryPausePeriodDuration: 17m,
      workload.codeflare.dev.appwrapper/successTTLDuration: 29m, workload.codeflare.dev.appwrapper/warmupGracePeriodDuration: 11m}
    creationTimestamp: '2026-12-27T07:04:25Z'
    finalizers: [workload.codeflare.dev/finalizer]
    generation: 2
    labels: {kueue.x-k8s.io/queue-name: q, workload.codeflare.dev/user: admin, workload.codeflare.dev/userid: admin}
    name: reset
    namespace: team
    resourceVersion: '652'
    uid: 694e4a6e-dda2-49e4-a3ee-fa6b1a8c4ff7
  spec:
    components:
    - podSetInfos:
      - annotations: {kueue.x-k8s.io/workload: appwrapper-reset-59d0c}
        labels: {kueue.x-k8s.io/cluster-queue-name: team, kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: reset-0}
      template:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: reset-slow}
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
              nodeName: team-reset
              restartPolicy: Never
              terminationGracePeriodSeconds: 3600
    - podSetInfos:
      - annotations: {kueue.x-k8s.io/workload: appwrapper-reset-59d0c}
        labels: {kueue.x-k8s.io/cluster-queue-name: team, kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: reset-1}
      template:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: reset-crash}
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
              restartPolicy: Never
              schedulerName: scripted
  status:
    attempts:
    - {container: main, endTime: '2026-12-27T07:04:34Z', exitCode: 3, message: 'Job reset-crash failed: Job has reached
        the specified backoff limit; Pod reset-crash-p54kh failed: container main exited with code 3', pod: reset-crash-p54kh,
      reason: FailedComponent, spentRetry: true, startTime: '2026-12-27T07:04:27Z'}
    - {container: main, endTime: '2026-12-27T07:04:51Z', exitCode: 143, message: 'Pod reset-crash-5gtnq was disrupted:
        TerminationByKubelet: Pod was terminated in response to imminent node shutdown.', pod: reset-crash-5gtnq, reason: Disrupted,
      spentRetry: false, startTime: '2026-12-27T07:04:41Z'}
    componentStatus:
    - apiVersion: batch/v1
      conditions:
      - {lastTransitionTime: '2026-12-27T07:04:54Z', message: '', observedGeneration: 2, reason: DeletionComplete, status: 'False',
        type: ResourcesDeployed}
      kind: Job
      name: reset-slow
      podSets:
      - annotations: {workload.codeflare.dev.appwrapper/tas-pod-index-label: batch.kubernetes.io/job-completion-index}
        path: template.spec.template
        replicas: 1
      uid: 6e8dca47-3361-4503-96b5-1043c7092d23
    - apiVersion: batch/v1
      conditions:
      - {lastTransitionTime: '2026-12-27T07:04:54Z', message: '', observedGeneration: 2, reason: DeletionComplete, status: 'False',
        type: ResourcesDeployed}
      kind: Job
      name: reset-crash
      podSets:
      - annotations: {workload.codeflare.dev.appwrapper/tas-pod-index-label: batch.kubernetes.io/job-completion-index}
        path: template.spec.template
        replicas: 1
      uid: a20d9091-a914-42f8-8861-7f65a2513784
    conditions:
    - {lastTransitionTime: '2026-12-27T07:04:27Z', message: Admitted as Workload appwrapper-reset-59d0c, observedGeneration: 2,
      reason: Resuming, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:04:54Z', message: The next attempt starts after a pause of 17m; the quota is
        kept, observedGeneration: 2, reason: Resetting, status: 'False', type: ResourcesDeployed}
    - {lastTransitionTime: '2026-12-27T07:04:50Z', message: The attempt has ended, observedGeneration: 2, reason: Resetting,
      status: 'False', type: PodsReady}
    - {lastTransitionTime: '2026-12-27T07:04:50Z', message: 'Pod reset-crash-5gtnq was disrupted: TerminationByKubelet:
        Pod was terminated in response to imminent node shutdown.; no retry is spent (disruption 1 of 20)', observedGeneration: 2,
      reason: Disrupted, status: 'True', type: Unhealthy}
    - {lastTransitionTime: '2026-12-27T07:04:54Z', message: The components and their pods are gone, observedGeneration: 2,
      reason: DeletionComplete, status: 'False', type: DeletingResources}
    disruptionCount: 1
    phase: Resetting
    readyPods: 0/2
    reason: Disrupted
    resettingCount: 1
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    creationTimestamp: '2026-12-27T07:04:26Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: 694e4a6e-dda2-49e4-a3ee-fa6b1a8c4ff7}
    name: appwrapper-reset-59d0c
    namespace: team
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, blockOwnerDeletion: true, controller: true, kind: AppWrapper, name: reset,
      uid: 694e4a6e-dda2-49e4-a3ee-fa6b1a8c4ff7}
    resourceVersion: '436'
    uid: 10e98f62-1b08-46cf-a84c-7355d0936d48
  spec:
    active: true
    podSets:
    - count: 1
      name: reset-0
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
          nodeName: team-reset
          preemptionPolicy: PreemptLowerPriority
          restartPolicy: Never
          schedulerName: default-scheduler
          securityContext: {}
      topologyRequest: {podIndexLabel: batch.kubernetes.io/job-completion-index}
    - count: 1
      name: reset-1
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
        name: reset-0
        resourceUsage: {cpu: 10m}
      - count: 1
        flavors: {cpu: team-plain}
        name: reset-1
        resourceUsage: {cpu: 10m}
    conditions:
    - {lastTransitionTime: '2026-12-27T07:04:26Z', message: Quota reserved in ClusterQueue team, observedGeneration: 1,
      reason: QuotaReserved, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:04:26Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted,
      status: 'True', type: Admitted}
