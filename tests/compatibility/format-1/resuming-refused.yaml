recordedAt: '2026-12-27T07:00:48Z'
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
    name: refused
    namespace: team
    resourceVersion: '700'
    uid: 44cc1de4-cdf3-4932-aa6e-1dafc8f8c541
  spec:
    components:
    - template:
        apiVersion: v1
        kind: Service
        metadata: {name: refused}
        spec:
          clusterIP: None
          selector: {app: refused}
    - podSetInfos:
      - annotations: {kueue.x-k8s.io/workload: appwrapper-refused-63285}
        labels: {kueue.x-k8s.io/cluster-queue-name: team, kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: refused-0}
      template:
        apiVersion: v1
        kind: Pod
        metadata: {name: refused}
        spec:
          containers:
          - command: [sh, -c, sleep infinity]
            image: busybox
            name: main
            resources:
              requests: {cpu: 10m}
          restartPolicy: Never
          serviceAccountName: later
  status:
    componentStatus:
    - apiVersion: v1
      conditions:
      - {lastTransitionTime: '2026-12-27T07:00:40Z', message: '', observedGeneration: 2, reason: ComponentCreatedSuccessfully,
        status: 'True', type: ResourcesDeployed}
      kind: Service
      name: refused
      podSets: []
      uid: 801f0474-684e-498a-b62d-ef5345d46447
    - apiVersion: v1
      kind: Pod
      name: refused
      podSets:
      - {path: template, replicas: 1}
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:39Z', message: Admitted as Workload appwrapper-refused-63285, observedGeneration: 2,
      reason: Resuming, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:00:39Z', message: Admitted as Workload appwrapper-refused-63285, observedGeneration: 2,
      reason: Resuming, status: 'True', type: ResourcesDeployed}
    - {lastTransitionTime: '2026-12-27T07:00:39Z', message: 'Cannot create Pod refused (spec.components[1]): pods "refused"
        is forbidden: error looking up service account team/later: serviceaccount "later" not found', observedGeneration: 2,
      reason: CreateFailed, status: 'False', type: PodsReady}
    - {lastTransitionTime: '2026-12-27T07:00:39Z', message: Admitted as Workload appwrapper-refused-63285, observedGeneration: 2,
      reason: Resuming, status: 'False', type: Unhealthy}
    disruptionCount: 0
    phase: Resuming
    readyPods: 0/1
    reason: CreateFailed
    resettingCount: 0
- apiVersion: v1
  kind: Service
  metadata:
    name: refused
    namespace: team
    uid: 801f0474-684e-498a-b62d-ef5345d46447
    resourceVersion: '662'
    creationTimestamp: '2026-12-27T07:00:39Z'
    labels: {workload.codeflare.dev/appwrapper: refused, workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-uid: 44cc1de4-cdf3-4932-aa6e-1dafc8f8c541}
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, kind: AppWrapper, name: refused, uid: 44cc1de4-cdf3-4932-aa6e-1dafc8f8c541,
      controller: true, blockOwnerDeletion: true}
  spec:
    selector: {app: refused}
    clusterIP: None
    clusterIPs: [None]
    type: ClusterIP
    sessionAffinity: None
    ipFamilies: [IPv4]
    ipFamilyPolicy: SingleStack
    internalTrafficPolicy: Cluster
  status:
    loadBalancer: {}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    creationTimestamp: '2026-12-27T07:00:35Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: 44cc1de4-cdf3-4932-aa6e-1dafc8f8c541}
    name: appwrapper-refused-63285
    namespace: team
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, blockOwnerDeletion: true, controller: true, kind: AppWrapper, name: refused,
      uid: 44cc1de4-cdf3-4932-aa6e-1dafc8f8c541}
    resourceVersion: '490'
    uid: 1a5f244a-53f1-48d0-92d6-d14e4335dd3e
  spec:
    active: true
    podSets:
    - count: 1
      name: refused-0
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
    priority: 0
    queueName: q
  status:
    admission:
      clusterQueue: team
      podSetAssignments:
      - count: 1
        flavors: {cpu: team-plain}
        name: refused-0
        resourceUsage: {cpu: 10m}
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:35Z', message: Quota reserved in ClusterQueue team, observedGeneration: 1,
      reason: QuotaReserved, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:00:35Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted,
      status: 'True', type: Admitted}
