recordedAt: '2026-12-27T07:00:57Z'
wakeAt: '2026-12-27T07:31:54Z'
objects:
- apiVersion: workload.codeflare.dev/v1beta2
  kind: AppWrapper
  metadata:
    annotations: {workload.codeflare.dev.appwrapper/admissionGracePeriodDuration: 7m, workload.codeflare.dev.appwrapper/deleteAfterFinishedDuration: 31m,
      workload.codeflare.dev.appwrapper/deletionOnFailureGracePeriodDuration: 0s, workload.codeflare.dev.appwrapper/failureGracePeriodDuration: 13m,
      workload.codeflare.dev.appwrapper/forcefulDeletionGracePeriodDuration: 19m, workload.codeflare.dev.appwrapper/retryLimit: '0',
      workload.codeflare.dev.appwrapper/retryPausePeriodDuration: 17m, workload.codeflare.dev.appwrapper/successTTLDuration: 29m,
      workload.codeflare.dev.appwrapper/warmupGracePeriodDuration: 11m}
    creationTimestamp: '2026-12-27T07:00:32Z'
    finalizers: [workload.codeflare.dev/finalizer]
    generation: 2
    labels: {kueue.x-k8s.io/queue-name: q, workload.codeflare.dev/user: admin, workload.codeflare.dev/userid: admin}
    name: failed
    namespace: team
    resourceVersion: '948'
    uid: 5d2b8e22-8dfb-49ed-af0e-656a9bbac2de
  spec:
    components:
    - podSetInfos:
      - annotations: {kueue.x-k8s.io/workload: appwrapper-failed-d2026}
        labels: {kueue.x-k8s.io/cluster-queue-name: team, kueue.x-k8s.io/local-queue-name: q, kueue.x-k8s.io/podset: failed-0}
      template:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: failed}
        spec:
          backoffLimit: 0
          completions: 1
          parallelism: 1
          template:
            spec:
              containers:
              - command: [sh, -c, sleep 3; exit 3]
                image: busybox
                name: main
                resources:
                  requests: {cpu: 10m}
              restartPolicy: Never
  status:
    attempts:
    - {container: main, endTime: '2026-12-27T07:00:46Z', exitCode: 3, message: 'Job failed failed: Job has reached the
        specified backoff limit; Pod failed-psff4 on node node-0 failed: container main exited with code 3', node: node-0,
      pod: failed-psff4, reason: FailedComponent, spentRetry: false, startTime: '2026-12-27T07:00:39Z'}
    componentStatus:
    - apiVersion: batch/v1
      conditions:
      - {lastTransitionTime: '2026-12-27T07:00:53Z', message: '', observedGeneration: 2, reason: DeletionComplete, status: 'False',
        type: ResourcesDeployed}
      kind: Job
      name: failed
      podSets:
      - annotations: {workload.codeflare.dev.appwrapper/tas-pod-index-label: batch.kubernetes.io/job-completion-index}
        path: template.spec.template
        replicas: 1
      uid: e9cd7bff-131f-4d93-a33e-6224e9579ff3
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:53Z', message: Nothing is deployed, observedGeneration: 2, reason: Failed,
      status: 'False', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:00:53Z', message: Nothing is deployed, observedGeneration: 2, reason: Failed,
      status: 'False', type: ResourcesDeployed}
    - {lastTransitionTime: '2026-12-27T07:00:44Z', message: The attempt has ended, observedGeneration: 2, reason: Failed,
      status: 'False', type: PodsReady}
    - {lastTransitionTime: '2026-12-27T07:00:44Z', message: 'Job failed failed: Job has reached the specified backoff
        limit; Pod failed-psff4 on node node-0 failed: container main exited with code 3; no retry is left (0 of 0 spent)',
      observedGeneration: 2, reason: FailedComponent, status: 'True', type: Unhealthy}
    - {lastTransitionTime: '2026-12-27T07:00:53Z', message: The components and their pods are gone, observedGeneration: 2,
      reason: DeletionComplete, status: 'False', type: DeletingResources}
    disruptionCount: 0
    phase: Failed
    readyPods: 0/1
    reason: FailedComponent
    resettingCount: 0
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    creationTimestamp: '2026-12-27T07:00:35Z'
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: 5d2b8e22-8dfb-49ed-af0e-656a9bbac2de}
    name: appwrapper-failed-d2026
    namespace: team
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, blockOwnerDeletion: true, controller: true, kind: AppWrapper, name: failed,
      uid: 5d2b8e22-8dfb-49ed-af0e-656a9bbac2de}
    resourceVersion: '962'
    uid: e0ee3383-5af5-40db-bf05-edb25c707d99
  spec:
    active: true
    podSets:
    - count: 1
      name: failed-0
      template:
        metadata: {}
        spec:
          containers:
          - command: [sh, -c, sleep 3; exit 3]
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
        name: failed-0
        resourceUsage: {cpu: 10m}
    conditions:
    - {lastTransitionTime: '2026-12-27T07:00:35Z', message: Quota reserved in ClusterQueue team, observedGeneration: 1,
      reason: QuotaReserved, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:00:35Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted,
      status: 'True', type: Admitted}
    - {lastTransitionTime: '2026-12-27T07:00:54Z', message: AppWrapper failed, observedGeneration: 1, reason: Failed,
      status: 'True', type: Finished}
