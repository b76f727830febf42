recordedAt: '2026-12-27T07:03:05Z'
wakeAt: null
objects:
- apiVersion: workload.codeflare.dev/v1beta2
  kind: AppWrapper
  metadata:
    annotations: {workload.codeflare.dev.appwrapper/admissionGracePeriodDuration: 7m, workload.codeflare.dev.appwrapper/failureGracePeriodDuration: 13m,
      workload.codeflare.dev.appwrapper/forcefulDeletionGracePeriodDuration: 19m, workload.codeflare.dev.appwrapper/retryPausePeriodDuration: 17m,
      workload.codeflare.dev.appwrapper/successTTLDuration: 29m, workload.codeflare.dev.appwrapper/warmupGracePeriodDuration: 11m}
    creationTimestamp: '2026-12-27T07:02:59Z'
    finalizers: [workload.codeflare.dev/finalizer]
    generation: 2
    labels: {kueue.x-k8s.io/queue-name: on-demand, workload.codeflare.dev/user: admin, workload.codeflare.dev/userid: admin}
    name: on-demand
    namespace: team
    resourceVersion: '604'
    uid: 8da02489-2eff-4c3f-aae9-5688483fc2b3
  spec:
    components:
    - podSetInfos:
      - annotations: {kueue.x-k8s.io/workload: appwrapper-on-demand-1d382}
        labels: {kueue.x-k8s.io/cluster-queue-name: team-cloud, kueue.x-k8s.io/local-queue-name: on-demand, kueue.x-k8s.io/podset: on-demand-0,
          workload.codeflare.dev/node-holder: ee158d459e1f3c24}
        nodeSelector: {team: team, workload.codeflare.dev/node-holder: ee158d459e1f3c24}
        tolerations:
        - {key: team, value: team}
        - {effect: NoSchedule, key: workload.codeflare.dev/on-demand, operator: Exists}
      template:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: on-demand}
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
                  limits: {amd.com/gpu: 4}
                  requests: {cpu: 10m}
              restartPolicy: Never
    suspend: false
  status:
    componentStatus:
    - apiVersion: batch/v1
      conditions:
      - {lastTransitionTime: '2026-12-27T07:03:00Z', message: '', observedGeneration: 2, reason: ComponentCreatedSuccessfully,
        status: 'True', type: ResourcesDeployed}
      kind: Job
      name: on-demand
      podSets:
      - annotations: {workload.codeflare.dev.appwrapper/tas-pod-index-label: batch.kubernetes.io/job-completion-index}
        path: template.spec.template
        replicas: 1
      uid: d6faea0d-9082-4c37-ade8-74a57f023197
    conditions:
    - {lastTransitionTime: '2026-12-27T07:03:00Z', message: Admitted as Workload appwrapper-on-demand-1d382, observedGeneration: 2,
      reason: Resuming, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:03:00Z', message: Admitted as Workload appwrapper-on-demand-1d382, observedGeneration: 2,
      reason: Resuming, status: 'True', type: ResourcesDeployed}
    - {lastTransitionTime: '2026-12-27T07:03:01Z', message: 1 of 1 pod ready, observedGeneration: 2, reason: SufficientPodsReady,
      status: 'True', type: PodsReady}
    - {lastTransitionTime: '2026-12-27T07:03:00Z', message: Admitted as Workload appwrapper-on-demand-1d382, observedGeneration: 2,
      reason: Resuming, status: 'False', type: Unhealthy}
    disruptionCount: 0
    phase: Running
    readyPods: 1/1
    reason: SufficientPodsReady
    resettingCount: 0
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: on-demand
    namespace: team
    uid: d6faea0d-9082-4c37-ade8-74a57f023197
    resourceVersion: '607'
    generation: 1
    creationTimestamp: '2026-12-27T07:03:00Z'
    labels: {workload.codeflare.dev/appwrapper: on-demand, workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-uid: 8da02489-2eff-4c3f-aae9-5688483fc2b3}
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, kind: AppWrapper, name: on-demand, uid: 8da02489-2eff-4c3f-aae9-5688483fc2b3,
      controller: true, blockOwnerDeletion: true}
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels: {batch.kubernetes.io/controller-uid: d6faea0d-9082-4c37-ade8-74a57f023197}
    manualSelector: false
    template:
      metadata:
        labels: {batch.kubernetes.io/controller-uid: d6faea0d-9082-4c37-ade8-74a57f023197, batch.kubernetes.io/job-name: on-demand,
          controller-uid: d6faea0d-9082-4c37-ade8-74a57f023197, job-name: on-demand, kueue.x-k8s.io/cluster-queue-name: team-cloud,
          kueue.x-k8s.io/local-queue-name: on-demand, kueue.x-k8s.io/podset: on-demand-0, workload.codeflare.dev/appwrapper: on-demand,
          workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 8da02489-2eff-4c3f-aae9-5688483fc2b3,
          workload.codeflare.dev/node-holder: ee158d459e1f3c24}
        annotations: {kueue.x-k8s.io/workload: appwrapper-on-demand-1d382}
      spec:
        containers:
        - name: main
          image: busybox
          command: [sh, -c, sleep infinity]
          resources:
            limits: {amd.com/gpu: '4'}
            requests: {cpu: 10m}
        restartPolicy: Never
        terminationGracePeriodSeconds: 30
        nodeSelector: {team: team, workload.codeflare.dev/node-holder: ee158d459e1f3c24}
        schedulerName: default-scheduler
        tolerations:
        - {key: team, value: team}
        - {key: workload.codeflare.dev/on-demand, operator: Exists, effect: NoSchedule}
    completionMode: NonIndexed
    suspend: false
    podReplacementPolicy: TerminatingOrFailed
  status:
    startTime: '2026-12-27T07:03:00Z'
    active: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 1
- apiVersion: v1
  kind: Pod
  metadata:
    name: on-demand-2zlzv
    generateName: on-demand-
    namespace: team
    uid: 26b80429-55e2-4ecb-ac14-a141d75e2e30
    resourceVersion: '602'
    generation: 1
    creationTimestamp: '2026-12-27T07:03:00Z'
    labels: {batch.kubernetes.io/controller-uid: d6faea0d-9082-4c37-ade8-74a57f023197, batch.kubernetes.io/job-name: on-demand,
      controller-uid: d6faea0d-9082-4c37-ade8-74a57f023197, job-name: on-demand, kueue.x-k8s.io/cluster-queue-name: team-cloud,
      kueue.x-k8s.io/local-queue-name: on-demand, kueue.x-k8s.io/podset: on-demand-0, workload.codeflare.dev/appwrapper: on-demand,
      workload.codeflare.dev/appwrapper-component: '0', workload.codeflare.dev/appwrapper-podset: '0', workload.codeflare.dev/appwrapper-uid: 8da02489-2eff-4c3f-aae9-5688483fc2b3,
      workload.codeflare.dev/node-holder: ee158d459e1f3c24}
    annotations: {kueue.x-k8s.io/workload: appwrapper-on-demand-1d382}
    ownerReferences:
    - {apiVersion: batch/v1, kind: Job, name: on-demand, uid: d6faea0d-9082-4c37-ade8-74a57f023197, controller: true,
      blockOwnerDeletion: true}
    finalizers: [batch.kubernetes.io/job-tracking]
  spec:
    containers:
    - name: main
      image: busybox
      command: [sh, -c, sleep infinity]
      resources:
        limits: {amd.com/gpu: '4'}
        requests: {amd.com/gpu: '4', cpu: 10m}
    restartPolicy: Never
    terminationGracePeriodSeconds: 30
    nodeSelector: {team: team, workload.codeflare.dev/node-holder: ee158d459e1f3c24}
    serviceAccountName: default
    nodeName: aw-98a012443066-node
    schedulerName: default-scheduler
    priority: 0
  status:
    phase: Running
    conditions:
    - {type: Simulated, status: 'True', lastProbeTime: null, lastTransitionTime: null, message: never}
    - {type: ContainersReady, status: 'True', lastProbeTime: null, lastTransitionTime: '2026-12-27T07:03:00Z'}
    - {type: Initialized, status: 'True', lastProbeTime: null, lastTransitionTime: '2026-12-27T07:03:00Z'}
    - {type: Ready, status: 'True', lastProbeTime: null, lastTransitionTime: '2026-12-27T07:03:00Z'}
    - {type: PodScheduled, status: 'True', lastProbeTime: null, lastTransitionTime: '2026-12-27T07:03:00Z'}
    podIP: 10.128.0.3
    podIPs:
    - {ip: 10.128.0.3}
    startTime: '2026-12-27T07:03:00Z'
    containerStatuses:
    - name: main
      state:
        running: {startedAt: '2026-12-27T07:03:00Z'}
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
    annotations: {workload.codeflare.dev/created-by: workload.codeflare.dev/appwrapper-controller}
    creationTimestamp: '2026-12-27T07:02:59Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: 8da02489-2eff-4c3f-aae9-5688483fc2b3}
    name: appwrapper-on-demand-1d382
    namespace: team
    ownerReferences:
    - {apiVersion: workload.codeflare.dev/v1beta2, blockOwnerDeletion: true, controller: true, kind: AppWrapper, name: on-demand,
      uid: 8da02489-2eff-4c3f-aae9-5688483fc2b3}
    resourceVersion: '606'
    uid: fa63d75f-6e56-4073-ba9c-f18aa1c364b6
  spec:
    active: true
    podSets:
    - count: 1
      name: on-demand-0
      template:
        metadata: {}
        spec:
          containers:
          - command: [sh, -c, sleep infinity]
            image: busybox
            imagePullPolicy: Always
            name: main
            resources:
              limits: {amd.com/gpu: '4'}
              requests: {cpu: 10m}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
          restartPolicy: Never
      topologyRequest: {podIndexLabel: batch.kubernetes.io/job-completion-index}
    priority: 0
    queueName: on-demand
  status:
    admission:
      clusterQueue: team-cloud
      podSetAssignments:
      - count: 1
        flavors: {amd.com/gpu: team-cloud, cpu: team-cloud}
        name: on-demand-0
        resourceUsage: {amd.com/gpu: '4', cpu: 10m}
    admissionChecks:
    - lastTransitionTime: '2026-12-27T07:03:00Z'
      message: 'Its nodes are ready: 1 of group gpu-a'
      name: team-cloud
      podSetUpdates:
      - labels: {workload.codeflare.dev/node-holder: ee158d459e1f3c24}
        name: on-demand-0
        nodeSelector: {workload.codeflare.dev/node-holder: ee158d459e1f3c24}
        tolerations:
        - {effect: NoSchedule, key: workload.codeflare.dev/on-demand, operator: Exists}
      state: Ready
    conditions:
    - {lastTransitionTime: '2026-12-27T07:03:00Z', message: Quota reserved in ClusterQueue team-cloud, observedGeneration: 1,
      reason: QuotaReserved, status: 'True', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-27T07:03:00Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted,
      status: 'True', type: Admitted}
    - {lastTransitionTime: '2026-12-27T07:03:01Z', message: The pods are ready, observedGeneration: 1, reason: Started,
      status: 'True', type: PodsReady}
- apiVersion: workload.codeflare.dev/v1alpha1
  kind: NodeSupply
  metadata:
    creationTimestamp: '2026-12-27T07:02:39Z'
    finalizers: [workload.codeflare.dev/finalizer]
    generation: 1
    name: team-cloud
    resourceVersion: '582'
    uid: 45e21b5a-7c22-4470-8beb-0cd929edda22
  spec:
    groups:
    - allocatable: {amd.com/gpu: 4, cpu: '15', memory: 60Gi}
      flavor: team-cloud
      instanceType: gpu
      name: gpu-a
      template: workers
    idleTime: 37m
    maxNodes: 8
    provider: {clusterID: '', kind: MachineSets, namespace: team, secretName: appwrapper-cluster-manager}
    replaceAfter: 5m
    retryLimit: 3
    retryPause: 1m
    timeout: 41m
  status:
    claims:
    - namespace: team
      reservationTime: '2026-12-27T07:03:00Z'
      shares:
      - {count: 1, group: gpu-a, key: ee158d459e1f3c24}
      uid: fa63d75f-6e56-4073-ba9c-f18aa1c364b6
      workload: appwrapper-on-demand-1d382
    conditions:
    - {lastTransitionTime: '2026-12-27T07:02:43Z', message: Nodes can be ordered, observedGeneration: 1, reason: Active,
      status: 'True', type: Active}
    machines:
    - {group: gpu-a, holder: ee158d459e1f3c24, idleSince: '2026-12-27T07:02:59Z', name: aw-98a012443066, node: aw-98a012443066-node,
      orderTime: '2026-12-27T07:02:44Z', proven: true, revision: 7519ae}
    - {group: gpu-a, idleSince: '2026-12-27T07:02:59Z', name: aw-c40697391e51, node: aw-c40697391e51-node, orderTime: '2026-12-27T07:02:44Z',
      proven: true, revision: 7519ae}
    nodes: 2
