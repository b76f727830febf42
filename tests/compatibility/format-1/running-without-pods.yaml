recordedAt: '2026-12-27T07:00:44Z'
wakeAt: '2026-12-27T07:07:39Z'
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
    name: no-pods
    namespace: team
    resourceVersion: '616'
    uid: 1ac3f10e-9959-47c0-9d49-d54ebcaf1e68
  spec:
    components:
    - podSetInfos:
      - annotations: {kueue.x-k8s.io/workload: appwrapper-no-pods-23189}
        labels: {kueue.x-k8s.io/cluster-queue-name: team, kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: no-pods-0}
      template:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: no-pods}
        spec:
          backoffLimit: 0
          completions: 1
          parallelism: 1
          suspend: true
          template:
            spec:
              containers:
              - command: [sh, -c, sleep infinity]
                image: busybox
                name: main
                resources:
                  requests: {cpu: 10m}
              restartPolicy: Never
  status:
    componentStatus:
    - apiVersion: batch/v1
      conditions:
      - {lastTransitionTime: '2026-12-27T07:00:38Z', message: '', observedGeneration: 2, reason: ComponentCreatedSuccessfully,
        status: 'True', type: ResourcesDeployed}
      kind: Job
      name: no-pods
      podSets:
      - annotations: {workload.codeflare.dev.appwrapper/tas-pod-index-label: batch.kubernetes.io/job-completion-index}
        path: template.spec.template
        replicas: 1
      uid: 84ab2c50-7936-4364-a9f8-850ed187822f
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:38Z', message: Admitted as Workload appwrapper-no-pods-23189, observedGeneration: 2,
      reason: Resuming, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:00:38Z', message: Admitted as Workload appwrapper-no-pods-23189, observedGeneration: 2,
      reason: Resuming, status: 'True', type: ResourcesDeployed}
    - {lastTransitionTime: '2026-12-27T07:00:38Z', message: 0 of 1 pod ready; Job no-pods has yet to create 1 pod, observedGeneration: 2,
      reason: WaitingForPods, status: 'False', type: PodsReady}
    - {lastTransitionTime: '2026-12-27T07:00:38Z', message: Admitted as Workload appwrapper-no-pods-23189, observedGeneration: 2,
      reason: Resuming, status: 'False', type: Unhealthy}
    disruptionCount: 0
    phase: Running
    readyPods: 0/1
    reason: WaitingForPods
    resettingCount: 0
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: no-pods
    namespace: team
    uid: 84ab2c50-7936-4364-a9f8-850ed187822f
    resourceVersion: '618'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:38Z'
    labels: {workload.codeflare.dev/appwrapper: no-pods, workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-uid: 1ac3f10e-9959-47c0-9d49-d54ebcaf1e68}
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, kind: AppWrapper, name: no-pods, uid: 1ac3f10e-9959-47c0-9d49-d54ebcaf1e68,
      controller: true, blockOwnerDeletion: true}
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels: {batch.kubernetes.io/controller-uid: 84ab2c50-7936-4364-a9f8-850ed187822f}
    manualSelector: false
    template:
      metadata:
        labels: {batch.kubernetes.io/controller-uid: 84ab2c50-7936-4364-a9f8-850ed187822f, batch.kubernetes.io/job-name: no-pods,
          controller-uid: 84ab2c50-7936-4364-a9f8-850ed187822f, job-name: no-pods, kueue.x-k8s.io/cluster-queue-name: team,
          kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: no-pods-0, workload.codeflare.dev/appwrapper: no-pods,
          workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 1ac3f10e-9959-47c0-9d49-d54ebcaf1e68}
        annotations: {kueue.x-k8s.io/workload: appwrapper-no-pods-23189}
      spec:
        containers:
        - name: main
          image: busybox
          command: [sh, -c, sleep infinity]
          resources:
            requests: {cpu: 10m}
        restartPolicy: Never
        terminationGracePeriodSeconds: 30
        schedulerName: default-scheduler
    completionMode: NonIndexed
    suspend: true
    podReplacementPolicy: TerminatingOrFailed
  status:
    conditions:
    - {type: Suspended, status: 'True', lastProbeTime: '2026-12-27T07:00:39Z', lastTransitionTime: '2026-12-27T07:00:39Z',
      reason: JobSuspended, message: Job suspended}
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 0
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    creationTimestamp: '2026-12-27T07:00:35Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: 1ac3f10e-9959-47c0-9d49-d54ebcaf1e68}
    name: appwrapper-no-pods-23189
    namespace: team
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, blockOwnerDeletion: true, controller: true, kind: AppWrapper, name: no-pods,
      uid: 1ac3f10e-9959-47c0-9d49-d54ebcaf1e68}
    resourceVersion: '470'
    uid: 30813eb5-cf0b-4be9-a667-6bbf42fc5bfa
  spec:
    active: true
    podSets:
    - count: 1
      name: no-pods-0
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
        name: no-pods-0
        resourceUsage: {cpu: 10m}
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:35Z', message: Quota reserved in ClusterQueue team, observedGeneration: 1,
      reason: QuotaReserved, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:00:35Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted,
      status: 'True', type: Admitted}
