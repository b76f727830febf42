recordedAt: '2026-12-27T07:00:53Z'
wakeAt: '2026-12-27T07:13:44Z'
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
    name: both
    namespace: team
    resourceVersion: '828'
    uid: eae36d99-5f6f-4889-bbb4-2eac13541e15
  spec:
    components:
    - podSetInfos:
      - annotations: {kueue.x-k8s.io/workload: appwrapper-both-06f6e}
        labels: {kueue.x-k8s.io/cluster-queue-name: team, kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: both-0}
      template:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: both}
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
      name: both
      podSets:
      - annotations: {workload.codeflare.dev.appwrapper/tas-pod-index-label: batch.kubernetes.io/job-completion-index}
        path: template.spec.template
        replicas: 2
      uid: 31b6771c-212c-4dc2-9c3c-c663681bde85
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:36Z', message: Admitted as Workload appwrapper-both-06f6e, observedGeneration: 2,
      reason: Resuming, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:00:36Z', message: Admitted as Workload appwrapper-both-06f6e, observedGeneration: 2,
      reason: Resuming, status: 'True', type: ResourcesDeployed}
    - {lastTransitionTime: '2026-12-27T07:00:43Z', message: 0 of 2 pods ready, observedGeneration: 2, reason: InsufficientPodsReady,
      status: 'False', type: PodsReady}
    - {lastTransitionTime: '2026-12-27T07:00:43Z', message: 'Pod both-nzjl7 was disrupted: TerminationByKubelet: Pod was
        terminated in response to imminent node shutdown.', observedGeneration: 2, reason: Disrupted, status: 'True',
      type: Unhealthy}
    disruptionCount: 0
    phase: Running
    readyPods: 0/2
    reason: Disrupted
    resettingCount: 0
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: both
    namespace: team
    uid: 31b6771c-212c-4dc2-9c3c-c663681bde85
    resourceVersion: '857'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:36Z'
    labels: {workload.codeflare.dev/appwrapper: both, workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-uid: eae36d99-5f6f-4889-bbb4-2eac13541e15}
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, kind: AppWrapper, name: both, uid: eae36d99-5f6f-4889-bbb4-2eac13541e15,
      controller: true, blockOwnerDeletion: true}
  spec:
    parallelism: 2
    completions: 2
    backoffLimit: 6
    selector:
      matchLabels: {batch.kubernetes.io/controller-uid: 31b6771c-212c-4dc2-9c3c-c663681bde85}
    manualSelector: false
    template:
      metadata:
        labels: {batch.kubernetes.io/controller-uid: 31b6771c-212c-4dc2-9c3c-c663681bde85, batch.kubernetes.io/job-name: both,
          controller-uid: 31b6771c-212c-4dc2-9c3c-c663681bde85, job-name: both, kueue.x-k8s.io/cluster-queue-name: team,
          kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: both-0, workload.codeflare.dev/appwrapper: both,
          workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: eae36d99-5f6f-4889-bbb4-2eac13541e15}
        annotations: {kueue.x-k8s.io/workload: appwrapper-both-06f6e}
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
    failed: 2
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 0
- apiVersion: v1
  kind: Pod
  metadata:
    name: both-n2pbq
    generateName: both-
    namespace: team
    uid: 364ea423-d83d-4f64-a41d-8a0152559a88
    resourceVersion: '847'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:37Z'
    labels: {batch.kubernetes.io/controller-uid: 31b6771c-212c-4dc2-9c3c-c663681bde85, batch.kubernetes.io/job-name: both,
      controller-uid: 31b6771c-212c-4dc2-9c3c-c663681bde85, job-name: both, kueue.x-k8s.io/cluster-queue-name: team, kueue.x-k8s.io/local-queue-name: q,
      kueue.x-k8s.io/podset: both-0, workload.codeflare.dev/appwrapper: both, workload.codeflare.dev/appwrapper-component: '0',
      workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: eae36d99-5f6f-4889-bbb4-2eac13541e15}
    annotations: {kueue.x-k8s.io/workload: appwrapper-both-06f6e}
    ownerReferences:
    - {apiVersion: batch/v1, kind: Job, name: both, uid: 31b6771c-212c-4dc2-9c3c-c663681bde85, controller: true, blockOwnerDeletion: true}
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
    - {type: Ready, status: 'False', lastProbeTime: null, lastTransitionTime: '2026-12-27T07:00:42Z'}
    containerStatuses:
    - name: main
      state:
        terminated: {exitCode: 1, reason: Error, startedAt: null, finishedAt: '2026-12-27T07:00:42Z'}
      lastState: {}
      ready: false
      restartCount: 0
      image: busybox
      imageID: ''
    qosClass: Burstable
- apiVersion: v1
  kind: Pod
  metadata:
    name: both-nzjl7
    generateName: both-
    namespace: team
    uid: 26e58699-68dd-4354-b12d-ce3d66863211
    resourceVersion: '848'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:37Z'
    labels: {batch.kubernetes.io/controller-uid: 31b6771c-212c-4dc2-9c3c-c663681bde85, batch.kubernetes.io/job-name: both,
      controller-uid: 31b6771c-212c-4dc2-9c3c-c663681bde85, job-name: both, kueue.x-k8s.io/cluster-queue-name: team, kueue.x-k8s.io/local-queue-name: q,
      kueue.x-k8s.io/podset: both-0, workload.codeflare.dev/appwrapper: both, workload.codeflare.dev/appwrapper-component: '0',
      workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: eae36d99-5f6f-4889-bbb4-2eac13541e15}
    annotations: {kueue.x-k8s.io/workload: appwrapper-both-06f6e}
    ownerReferences:
    - {apiVersion: batch/v1, kind: Job, name: both, uid: 31b6771c-212c-4dc2-9c3c-c663681bde85, controller: true, blockOwnerDeletion: true}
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
    - {type: Ready, status: 'False', lastProbeTime: null, lastTransitionTime: '2026-12-27T07:00:46Z'}
    - {type: DisruptionTarget, status: 'True', lastProbeTime: null, lastTransitionTime: '2026-12-27T07:00:46Z', reason: TerminationByKubelet,
      message: Pod was terminated in response to imminent node shutdown.}
    containerStatuses:
    - name: main
      state:
        terminated: {exitCode: 143, reason: Error, startedAt: null, finishedAt: '2026-12-27T07:00:46Z'}
      lastState: {}
      ready: false
      restartCount: 0
      image: busybox
      imageID: ''
    qosClass: Burstable
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    creationTimestamp: '2026-12-27T07:00:33Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: eae36d99-5f6f-4889-bbb4-2eac13541e15}
    name: appwrapper-both-06f6e
    namespace: team
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, blockOwnerDeletion: true, controller: true, kind: AppWrapper, name: both,
      uid: eae36d99-5f6f-4889-bbb4-2eac13541e15}
    resourceVersion: '445'
    uid: 4f824f27-b270-422e-afcb-0166f0a3029a
  spec:
    active: true
    podSets:
    - count: 2
      name: both-0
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
        name: both-0
        resourceUsage: {cpu: 20m}
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:33Z', message: Quota reserved in ClusterQueue team, observedGeneration: 1,
      reason: QuotaReserved, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:00:33Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted,
      status: 'True', type: Admitted}
