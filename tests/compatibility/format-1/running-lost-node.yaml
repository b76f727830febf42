recordedAt: '2026-12-27T07:00:49Z'
wakeAt: '2026-12-27T07:13:44Z'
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
    name: lost
    namespace: team
    resourceVersion: '781'
    uid: 84bd1444-ae89-45de-a355-2b81df932d79
  spec:
    components:
    - podSetInfos:
      - annotations: {kueue.x-k8s.io/workload: appwrapper-lost-f8f96}
        labels: {kueue.x-k8s.io/cluster-queue-name: team, kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: lost-0}
      template:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: lost}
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
              nodeName: team-silent
              restartPolicy: Never
  status:
    componentStatus:
    - apiVersion: batch/v1
      conditions:
      - {lastTransitionTime: '2026-12-27T07:00:39Z', message: '', observedGeneration: 2, reason: ComponentCreatedSuccessfully,
        status: 'True', type: ResourcesDeployed}
      kind: Job
      name: lost
      podSets:
      - annotations: {workload.codeflare.dev.appwrapper/tas-pod-index-label: batch.kubernetes.io/job-completion-index}
        path: template.spec.template
        replicas: 1
      uid: 45aaff9d-cd8e-43a4-97db-de8f073a1242
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:39Z', message: Admitted as Workload appwrapper-lost-f8f96, observedGeneration: 2,
      reason: Resuming, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:00:39Z', message: Admitted as Workload appwrapper-lost-f8f96, observedGeneration: 2,
      reason: Resuming, status: 'True', type: ResourcesDeployed}
    - {lastTransitionTime: '2026-12-27T07:00:40Z', message: 1 of 1 pod ready, observedGeneration: 2, reason: SufficientPodsReady,
      status: 'True', type: PodsReady}
    - {lastTransitionTime: '2026-12-27T07:00:43Z', message: 'Pod lost-c9rcq on node team-silent was disrupted: the node
        is lost', observedGeneration: 2, reason: Disrupted, status: 'True', type: Unhealthy}
    disruptionCount: 0
    phase: Running
    readyPods: 1/1
    reason: Disrupted
    resettingCount: 0
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: lost
    namespace: team
    uid: 45aaff9d-cd8e-43a4-97db-de8f073a1242
    resourceVersion: '710'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:39Z'
    labels: {workload.codeflare.dev/appwrapper: lost, workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-uid: 84bd1444-ae89-45de-a355-2b81df932d79}
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, kind: AppWrapper, name: lost, uid: 84bd1444-ae89-45de-a355-2b81df932d79,
      controller: true, blockOwnerDeletion: true}
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels: {batch.kubernetes.io/controller-uid: 45aaff9d-cd8e-43a4-97db-de8f073a1242}
    manualSelector: false
    template:
      metadata:
        labels: {batch.kubernetes.io/controller-uid: 45aaff9d-cd8e-43a4-97db-de8f073a1242, batch.kubernetes.io/job-name: lost,
          controller-uid: 45aaff9d-cd8e-43a4-97db-de8f073a1242, job-name: lost, kueue.x-k8s.io/cluster-queue-name: team,
          kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: lost-0, workload.codeflare.dev/appwrapper: lost,
          workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 84bd1444-ae89-45de-a355-2b81df932d79}
        annotations: {kueue.x-k8s.io/workload: appwrapper-lost-f8f96}
      spec:
        containers:
        - name: main
          image: busybox
          command: [sh, -c, sleep infinity]
          resources:
            requests: {cpu: 10m}
        restartPolicy: Never
        terminationGracePeriodSeconds: 30
        nodeName: team-silent
        schedulerName: default-scheduler
    completionMode: NonIndexed
    suspend: false
    podReplacementPolicy: TerminatingOrFailed
  status:
    startTime: '2026-12-27T07:00:39Z'
    active: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 1
- apiVersion: v1
  kind: Pod
  metadata:
    name: lost-c9rcq
    generateName: lost-
    namespace: team
    uid: 20b4050a-7685-4bb2-a3c4-41f56c515a97
    resourceVersion: '665'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:39Z'
    labels: {batch.kubernetes.io/controller-uid: 45aaff9d-cd8e-43a4-97db-de8f073a1242, batch.kubernetes.io/job-name: lost,
      controller-uid: 45aaff9d-cd8e-43a4-97db-de8f073a1242, job-name: lost, kueue.x-k8s.io/cluster-queue-name: team, kueue.x-k8s.io/local-queue-name: q,
      kueue.x-k8s.io/podset: lost-0, workload.codeflare.dev/appwrapper: lost, workload.codeflare.dev/appwrapper-component: '0',
      workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 84bd1444-ae89-45de-a355-2b81df932d79}
    annotations: {kueue.x-k8s.io/workload: appwrapper-lost-f8f96}
    ownerReferences:
    - {apiVersion: batch/v1, kind: Job, name: lost, uid: 45aaff9d-cd8e-43a4-97db-de8f073a1242, controller: true, blockOwnerDeletion: true}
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
    nodeName: team-silent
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
    creationTimestamp: '2026-12-27T07:00:35Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: 84bd1444-ae89-45de-a355-2b81df932d79}
    name: appwrapper-lost-f8f96
    namespace: team
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, blockOwnerDeletion: true, controller: true, kind: AppWrapper, name: lost,
      uid: 84bd1444-ae89-45de-a355-2b81df932d79}
    resourceVersion: '481'
    uid: 7982e785-e35f-4dec-bc5c-13b9bf1652bb
  spec:
    active: true
    podSets:
    - count: 1
      name: lost-0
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
          nodeName: team-silent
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
        name: lost-0
        resourceUsage: {cpu: 10m}
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:35Z', message: Quota reserved in ClusterQueue team, observedGeneration: 1,
      reason: QuotaReserved, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:00:35Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted,
      status: 'True', type: Admitted}
- apiVersion: v1
  kind: Node
  metadata:
    name: team-silent
    uid: 89bbed88-ba3f-4c72-b763-374dbbe18b71
    resourceVersion: '801'
    creationTimestamp: '2026-12-27T07:00:31Z'
    labels: {beta.kubernetes.io/os: linux, kubernetes.io/hostname: team-silent, kubernetes.io/os: linux, team: team, workload.codeflare.dev/sandbox-node: 'false'}
    annotations: {node.alpha.kubernetes.io/ttl: '0'}
  spec:
    taints:
    - {key: team, value: team, effect: NoSchedule}
    - {key: node.kubernetes.io/unreachable, effect: NoSchedule, timeAdded: '2026-12-27T07:00:42Z'}
    - {key: node.kubernetes.io/unreachable, effect: NoExecute, timeAdded: '2026-12-27T07:00:43Z'}
  status:
    capacity: {cpu: '64', ephemeral-storage: 1Ti, memory: 512Gi, nvidia.com/gpu: '8', pods: '110'}
    allocatable: {cpu: '64', ephemeral-storage: 1Ti, memory: 512Gi, nvidia.com/gpu: '8', pods: '110'}
    conditions:
    - {type: Ready, status: Unknown, lastHeartbeatTime: null, lastTransitionTime: null}
