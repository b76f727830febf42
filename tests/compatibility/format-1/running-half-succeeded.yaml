recordedAt: '2026-12-27T07:00:50Z'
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
    name: half
    namespace: team
    resourceVersion: '791'
    uid: 764ab412-1a1d-45a9-97a4-a15707aac519
  spec:
    components:
    - podSetInfos:
      - annotations: {kueue.x-k8s.io/workload: appwrapper-half-41526}
        labels: {kueue.x-k8s.io/cluster-queue-name: team, kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: half-0}
      template:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: half-first}
        spec:
          backoffLimit: 0
          completions: 1
          parallelism: 1
          template:
            spec:
              containers:
              - command: [sh, -c, sleep 2]
                image: busybox
                name: main
                resources:
                  requests: {cpu: 10m}
              restartPolicy: Never
    - podSetInfos:
      - annotations: {kueue.x-k8s.io/workload: appwrapper-half-41526}
        labels: {kueue.x-k8s.io/cluster-queue-name: team, kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: half-1}
      template:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: half-second}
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
  status:
    componentStatus:
    - apiVersion: batch/v1
      conditions:
      - {lastTransitionTime: '2026-12-27T07:00:39Z', message: '', observedGeneration: 2, reason: ComponentCreatedSuccessfully,
        status: 'True', type: ResourcesDeployed}
      - {lastTransitionTime: '2026-12-27T07:00:43Z', message: Reached expected number of succeeded pods, observedGeneration: 2,
        reason: ComponentSucceeded, status: 'True', type: Succeeded}
      kind: Job
      name: half-first
      podSets:
      - annotations: {workload.codeflare.dev.appwrapper/tas-pod-index-label: batch.kubernetes.io/job-completion-index}
        path: template.spec.template
        replicas: 1
      uid: d3de2955-754d-42da-bcd1-388dd1b5b09c
    - apiVersion: batch/v1
      conditions:
      - {lastTransitionTime: '2026-12-27T07:00:39Z', message: '', observedGeneration: 2, reason: ComponentCreatedSuccessfully,
        status: 'True', type: ResourcesDeployed}
      kind: Job
      name: half-second
      podSets:
      - annotations: {workload.codeflare.dev.appwrapper/tas-pod-index-label: batch.kubernetes.io/job-completion-index}
        path: template.spec.template
        replicas: 1
      uid: 7ddae736-69a2-4f48-9915-0b346263393b
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:38Z', message: Admitted as Workload appwrapper-half-41526, observedGeneration: 2,
      reason: Resuming, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:00:38Z', message: Admitted as Workload appwrapper-half-41526, observedGeneration: 2,
      reason: Resuming, status: 'True', type: ResourcesDeployed}
    - {lastTransitionTime: '2026-12-27T07:00:40Z', message: 2 of 2 pods ready, observedGeneration: 2, reason: SufficientPodsReady,
      status: 'True', type: PodsReady}
    - {lastTransitionTime: '2026-12-27T07:00:38Z', message: Admitted as Workload appwrapper-half-41526, observedGeneration: 2,
      reason: Resuming, status: 'False', type: Unhealthy}
    disruptionCount: 0
    phase: Running
    readyPods: 2/2
    reason: SufficientPodsReady
    resettingCount: 0
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: half-first
    namespace: team
    uid: d3de2955-754d-42da-bcd1-388dd1b5b09c
    resourceVersion: '784'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:39Z'
    labels: {workload.codeflare.dev/appwrapper: half, workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-uid: 764ab412-1a1d-45a9-97a4-a15707aac519}
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, kind: AppWrapper, name: half, uid: 764ab412-1a1d-45a9-97a4-a15707aac519,
      controller: true, blockOwnerDeletion: true}
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels: {batch.kubernetes.io/controller-uid: d3de2955-754d-42da-bcd1-388dd1b5b09c}
    manualSelector: false
    template:
      metadata:
        labels: {batch.kubernetes.io/controller-uid: d3de2955-754d-42da-bcd1-388dd1b5b09c, batch.kubernetes.io/job-name: half-first,
          controller-uid: d3de2955-754d-42da-bcd1-388dd1b5b09c, job-name: half-first, kueue.x-k8s.io/cluster-queue-name: team,
          kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: half-0, workload.codeflare.dev/appwrapper: half,
          workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 764ab412-1a1d-45a9-97a4-a15707aac519}
        annotations: {kueue.x-k8s.io/workload: appwrapper-half-41526}
      spec:
        containers:
        - name: main
          image: busybox
          command: [sh, -c, sleep 2]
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
    - {type: SuccessCriteriaMet, status: 'True', lastProbeTime: '2026-12-27T07:00:42Z', lastTransitionTime: '2026-12-27T07:00:42Z',
      reason: CompletionsReached, message: Reached expected number of succeeded pods}
    - {type: Complete, status: 'True', lastProbeTime: '2026-12-27T07:00:43Z', lastTransitionTime: '2026-12-27T07:00:43Z',
      reason: CompletionsReached, message: Reached expected number of succeeded pods}
    startTime: '2026-12-27T07:00:39Z'
    completionTime: '2026-12-27T07:00:42Z'
    succeeded: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 0
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: half-second
    namespace: team
    uid: 7ddae736-69a2-4f48-9915-0b346263393b
    resourceVersion: '707'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:39Z'
    labels: {workload.codeflare.dev/appwrapper: half, workload.codeflare.dev/appwrapper-component: '1', workload.codeflare.dev/appwrapper-uid: 764ab412-1a1d-45a9-97a4-a15707aac519}
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, kind: AppWrapper, name: half, uid: 764ab412-1a1d-45a9-97a4-a15707aac519,
      controller: true, blockOwnerDeletion: true}
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels: {batch.kubernetes.io/controller-uid: 7ddae736-69a2-4f48-9915-0b346263393b}
    manualSelector: false
    template:
      metadata:
        labels: {batch.kubernetes.io/controller-uid: 7ddae736-69a2-4f48-9915-0b346263393b, batch.kubernetes.io/job-name: half-second,
          controller-uid: 7ddae736-69a2-4f48-9915-0b346263393b, job-name: half-second, kueue.x-k8s.io/cluster-queue-name: team,
          kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: half-1, workload.codeflare.dev/appwrapper: half,
          workload.codeflare.dev/appwrapper-component: '1', workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 764ab412-1a1d-45a9-97a4-a15707aac519}
        annotations: {kueue.x-k8s.io/workload: appwrapper-half-41526}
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
    name: half-first-lh8rk
    generateName: half-first-
    namespace: team
    uid: 92a7ceed-2bd8-4979-a598-c8167708bfd1
    resourceVersion: '779'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:39Z'
    labels: {batch.kubernetes.io/controller-uid: d3de2955-754d-42da-bcd1-388dd1b5b09c, batch.kubernetes.io/job-name: half-first,
      controller-uid: d3de2955-754d-42da-bcd1-388dd1b5b09c, job-name: half-first, kueue.x-k8s.io/cluster-queue-name: team,
      kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: half-0, workload.codeflare.dev/appwrapper: half, workload.codeflare.dev/appwrapper-component: '0',
      workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 764ab412-1a1d-45a9-97a4-a15707aac519}
    annotations: {kueue.x-k8s.io/workload: appwrapper-half-41526}
    ownerReferences:
    - {apiVersion: batch/v1, kind: Job, name: half-first, uid: d3de2955-754d-42da-bcd1-388dd1b5b09c, controller: true,
      blockOwnerDeletion: true}
  spec:
    containers:
    - name: main
      image: busybox
      command: [sh, -c, sleep 2]
      resources:
        requests: {cpu: 10m}
    restartPolicy: Never
    terminationGracePeriodSeconds: 30
    serviceAccountName: default
    nodeName: node-0
    schedulerName: default-scheduler
    priority: 0
  status:
    phase: Succeeded
    conditions:
    - {type: Simulated, status: 'True', lastProbeTime: null, lastTransitionTime: null, message: never}
    - {type: ContainersReady, status: 'False', lastProbeTime: null, lastTransitionTime: '2026-12-27T07:00:41Z'}
    - {type: Initialized, status: 'True', lastProbeTime: null, lastTransitionTime: '2026-12-27T07:00:39Z'}
    - {type: Ready, status: 'False', lastProbeTime: null, lastTransitionTime: '2026-12-27T07:00:41Z'}
    - {type: PodScheduled, status: 'True', lastProbeTime: null, lastTransitionTime: '2026-12-27T07:00:39Z'}
    podIP: 10.128.0.3
    podIPs:
    - {ip: 10.128.0.3}
    startTime: '2026-12-27T07:00:39Z'
    containerStatuses:
    - name: main
      state:
        terminated: {exitCode: 0, reason: Completed, startedAt: '2026-12-27T07:00:39Z', finishedAt: '2026-12-27T07:00:41Z'}
      lastState: {}
      ready: false
      restartCount: 0
      image: busybox
      imageID: ''
      started: false
    qosClass: Burstable
- apiVersion: v1
  kind: Pod
  metadata:
    name: half-second-jc8b9
    generateName: half-second-
    namespace: team
    uid: db15908d-f880-40d2-9dd4-15cbd422bf4e
    resourceVersion: '666'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:39Z'
    labels: {batch.kubernetes.io/controller-uid: 7ddae736-69a2-4f48-9915-0b346263393b, batch.kubernetes.io/job-name: half-second,
      controller-uid: 7ddae736-69a2-4f48-9915-0b346263393b, job-name: half-second, kueue.x-k8s.io/cluster-queue-name: team,
      kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: half-1, workload.codeflare.dev/appwrapper: half, workload.codeflare.dev/appwrapper-component: '1',
      workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 764ab412-1a1d-45a9-97a4-a15707aac519}
    annotations: {kueue.x-k8s.io/workload: appwrapper-half-41526}
    ownerReferences:
    - {apiVersion: batch/v1, kind: Job, name: half-second, uid: 7ddae736-69a2-4f48-9915-0b346263393b, controller: true,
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
    nodeName: node-1
    schedulerName: default-scheduler
    priority: 0
  status:
    phase: Running
    conditions:
    - {type: Simulated, status: 'True', lastProbeTime: null, lastTransitionTime: null, message: never}
    - {type: ContainersReady, status: 'True', lastProbeTime: null, lastTransitionTime: '2026-12-27T07:00:39Z'}
    - {type: Initialized, status: 'True', lastProbeTime: null, lastTransitionTime: '2026-12-27T07:00:39Z'}
    - {type: Ready, status: 'True', lastProbeTime: null, lastTransitionTime: '2026-12-27T07:00:39Z'}
    - {type: PodScheduled, status: 'True', lastProbeTime: null, lastTransitionTime: '2026-12-27T07:00:39Z'}
    podIP: 10.128.0.4
    podIPs:
    - {ip: 10.128.0.4}
    startTime: '2026-12-27T07:00:39Z'
    containerStatuses:
    - name: main
      state:
        running: {startedAt: '2026-12-27T07:00:39Z'}
      lastState: {}
      ready: true
      restartCount: 0
      image: busybox
      imageID: ''
      started: true
    qosClass: Burstable
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    creationTimestamp: '2026-12-27T07:00:35Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: 764ab412-1a1d-45a9-97a4-a15707aac519}
    name: appwrapper-half-41526
    namespace: team
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, blockOwnerDeletion: true, controller: true, kind: AppWrapper, name: half,
      uid: 764ab412-1a1d-45a9-97a4-a15707aac519}
    resourceVersion: '474'
    uid: f824fbe1-f23b-45a2-bd27-10bdbc217ab7
  spec:
    active: true
    podSets:
    - count: 1
      name: half-0
      template:
        metadata: {}
        spec:
          containers:
          - command: [sh, -c, sleep 2]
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
    - count: 1
      name: half-1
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
        name: half-0
        resourceUsage: {cpu: 10m}
      - count: 1
        flavors: {cpu: team-plain}
        name: half-1
        resourceUsage: {cpu: 10m}
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:35Z', message: Quota reserved in ClusterQueue team, observedGeneration: 1,
      reason: QuotaReserved, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:00:35Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted,
      status: 'True', type: Admitted}
