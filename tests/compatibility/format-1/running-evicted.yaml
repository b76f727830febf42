recordedAt: '2026-12-27T07:00:53Z'
wakeAt: '2026-12-27T07:13:50Z'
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
    name: evicted
    namespace: team
    resourceVersion: '871'
    uid: a889eca3-b970-4291-8792-3b5e637ad2b4
  spec:
    components:
    - podSetInfos:
      - annotations: {kueue.x-k8s.io/workload: appwrapper-evicted-359a4}
        labels: {kueue.x-k8s.io/cluster-queue-name: team, kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: evicted-0}
      template:
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: evicted}
        spec:
          replicas: 2
          selector:
            matchLabels: {app: evicted}
          template:
            metadata:
              labels: {app: evicted}
            spec:
              containers:
              - command: [sh, -c, sleep infinity]
                image: busybox
                name: main
                resources:
                  requests: {cpu: 10m}
              restartPolicy: Always
              schedulerName: scripted
  status:
    componentStatus:
    - apiVersion: apps/v1
      conditions:
      - {lastTransitionTime: '2026-12-27T07:00:40Z', message: '', observedGeneration: 2, reason: ComponentCreatedSuccessfully,
        status: 'True', type: ResourcesDeployed}
      kind: Deployment
      name: evicted
      podSets:
      - {path: template.spec.template, replicas: 2}
      uid: e0e1b471-96e5-47d8-aeb3-20aee8adbdae
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:40Z', message: Admitted as Workload appwrapper-evicted-359a4, observedGeneration: 2,
      reason: Resuming, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:00:40Z', message: Admitted as Workload appwrapper-evicted-359a4, observedGeneration: 2,
      reason: Resuming, status: 'True', type: ResourcesDeployed}
    - {lastTransitionTime: '2026-12-27T07:00:49Z', message: '1 of 2 pods ready; Pod evicted-557f4cd8b6-2l8hk: waiting
        for its scheduler', observedGeneration: 2, reason: InsufficientPodsReady, status: 'False', type: PodsReady}
    - {lastTransitionTime: '2026-12-27T07:00:49Z', message: 'Pod evicted-557f4cd8b6-59lgc was disrupted: EvictionByEvictionAPI:
        Eviction API: evicting', observedGeneration: 2, reason: Disrupted, status: 'True', type: Unhealthy}
    disruptionCount: 0
    phase: Running
    readyPods: 1/2
    reason: Disrupted
    resettingCount: 0
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: evicted
    namespace: team
    uid: e0e1b471-96e5-47d8-aeb3-20aee8adbdae
    resourceVersion: '882'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:40Z'
    labels: {workload.codeflare.dev/appwrapper: evicted, workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-uid: a889eca3-b970-4291-8792-3b5e637ad2b4}
    annotations: {deployment.kubernetes.io/revision: '1'}
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, kind: AppWrapper, name: evicted, uid: a889eca3-b970-4291-8792-3b5e637ad2b4,
      controller: true, blockOwnerDeletion: true}
  spec:
    replicas: 2
    selector:
      matchLabels: {app: evicted}
    template:
      metadata:
        labels: {app: evicted, kueue.x-k8s.io/cluster-queue-name: team, kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: evicted-0,
          workload.codeflare.dev/appwrapper: evicted, workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-podset: '0',
          workload.codeflare.dev/appwrapper-uid: a889eca3-b970-4291-8792-3b5e637ad2b4}
        annotations: {kueue.x-k8s.io/workload: appwrapper-evicted-359a4}
      spec:
        containers:
        - name: main
          image: busybox
          command: [sh, -c, sleep infinity]
          resources:
            requests: {cpu: 10m}
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
        schedulerName: scripted
    strategy:
      type: RollingUpdate
      rollingUpdate: {maxUnavailable: 25%, maxSurge: 25%}
    revisionHistoryLimit: 10
    progressDeadlineSeconds: 600
  status:
    observedGeneration: 1
    replicas: 2
    updatedReplicas: 2
    readyReplicas: 1
    availableReplicas: 1
    unavailableReplicas: 1
    conditions:
    - {type: Progressing, status: 'True', lastUpdateTime: '2026-12-27T07:00:45Z', lastTransitionTime: '2026-12-27T07:00:40Z',
      reason: NewReplicaSetAvailable, message: ReplicaSet "evicted-557f4cd8b6" has successfully progressed.}
    - {type: Available, status: 'False', lastUpdateTime: '2026-12-27T07:00:49Z', lastTransitionTime: '2026-12-27T07:00:49Z',
      reason: MinimumReplicasUnavailable, message: Deployment does not have minimum availability.}
- apiVersion: v1
  kind: Pod
  metadata:
    name: evicted-557f4cd8b6-2l8hk
    generateName: evicted-557f4cd8b6-
    namespace: team
    uid: c1c23680-b094-4fbf-957d-7b3c80bf2bec
    resourceVersion: '863'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:49Z'
    labels: {app: evicted, kueue.x-k8s.io/cluster-queue-name: team, kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: evicted-0,
      pod-template-hash: 557f4cd8b6, workload.codeflare.dev/appwrapper: evicted, workload.codeflare.dev/appwrapper-component: '0',
      workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: a889eca3-b970-4291-8792-3b5e637ad2b4}
    annotations: {kueue.x-k8s.io/workload: appwrapper-evicted-359a4}
    ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: evicted-557f4cd8b6, uid: 2f7d0113-f08a-4bfe-bb06-e27d75c54f92, controller: true,
      blockOwnerDeletion: true}
  spec:
    containers:
    - name: main
      image: busybox
      command: [sh, -c, sleep infinity]
      resources:
        requests: {cpu: 10m}
    restartPolicy: Always
    terminationGracePeriodSeconds: 30
    serviceAccountName: default
    schedulerName: scripted
    priority: 0
  status: {phase: Pending, qosClass: Burstable}
- apiVersion: v1
  kind: Pod
  metadata:
    name: evicted-557f4cd8b6-9f482
    generateName: evicted-557f4cd8b6-
    namespace: team
    uid: cee03d53-938f-4c4c-a70c-5a683817521a
    resourceVersion: '799'
    generation: 1
    creationTimestamp: '2026-12-27T07:00:41Z'
    labels: {app: evicted, kueue.x-k8s.io/cluster-queue-name: team, kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: evicted-0,
      pod-template-hash: 557f4cd8b6, workload.codeflare.dev/appwrapper: evicted, workload.codeflare.dev/appwrapper-component: '0',
      workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: a889eca3-b970-4291-8792-3b5e637ad2b4}
    annotations: {kueue.x-k8s.io/workload: appwrapper-evicted-359a4}
    ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: evicted-557f4cd8b6, uid: 2f7d0113-f08a-4bfe-bb06-e27d75c54f92, controller: true,
      blockOwnerDeletion: true}
  spec:
    containers:
    - name: main
      image: busybox
      command: [sh, -c, sleep infinity]
      resources:
        requests: {cpu: 10m}
    restartPolicy: Always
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
    creationTimestamp: '2026-12-27T07:00:36Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: a889eca3-b970-4291-8792-3b5e637ad2b4}
    name: appwrapper-evicted-359a4
    namespace: team
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, blockOwnerDeletion: true, controller: true, kind: AppWrapper, name: evicted,
      uid: a889eca3-b970-4291-8792-3b5e637ad2b4}
    resourceVersion: '513'
    uid: 31e20ab5-e27b-4927-b5e8-d771a9d004f7
  spec:
    active: true
    podSets:
    - count: 2
      name: evicted-0
      template:
        metadata:
          labels: {app: evicted}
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
          restartPolicy: Always
          schedulerName: scripted
          securityContext: {}
          terminationGracePeriodSeconds: 30
    priority: 0
    queueName: q
  status:
    admission:
      clusterQueue: team
      podSetAssignments:
      - count: 2
        flavors: {cpu: team-plain}
        name: evicted-0
        resourceUsage: {cpu: 20m}
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:36Z', message: Quota reserved in ClusterQueue team, observedGeneration: 1,
      reason: QuotaReserved, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:00:36Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted,
      status: 'True', type: Admitted}
