# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: pressure, creationTimestamp: '2026-12-26T19:37:05Z'}
status: {}
--- # +0.3s MODIFIED
kind: Pod
metadata:
  name: pressure-sc6dp
  creationTimestamp: '2026-12-26T19:37:06Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.4s MODIFIED
kind: Pod
metadata:
  name: pressure-sc6dp
  creationTimestamp: '2026-12-26T19:37:06Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:37:06Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:37:06Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:37:06Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +2.9s MODIFIED
kind: Pod
metadata:
  name: pressure-sc6dp
  creationTimestamp: '2026-12-26T19:37:06Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:37:06Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:37:08Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:37:08Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:37:08Z'}
--- # +140.9s MODIFIED
kind: Pod
metadata:
  name: pressure-sc6dp
  creationTimestamp: '2026-12-26T19:37:06Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Failed
  reason: Evicted
  message: 'The node was low on resource: memory. Threshold quantity: 22700Mi, available: 22997988Ki. Container main was using 1645960Ki, request is 0, has larger consumption of memory. '
  startTime: '2026-12-26T19:37:06Z'
  conditions:
  - {type: DisruptionTarget, status: 'True', lastTransitionTime: '2026-12-26T19:39:26Z', reason: TerminationByKubelet, message: 'The node was low on resource: memory. Threshold quantity: 22700Mi, available:
      22997988Ki. Container main was using 1645960Ki, request is 0, has larger consumption of memory. '}
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:39:26Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:39:26Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-26T19:37:08Z', finishedAt: '2026-12-26T19:39:26Z'}
--- # +141.9s MODIFIED
kind: Job
metadata: {name: pressure, creationTimestamp: '2026-12-26T19:37:05Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:39:27Z'}
--- # +142.0s MODIFIED
kind: Job
metadata: {name: pressure, creationTimestamp: '2026-12-26T19:37:05Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:39:27Z'}
  - {type: Failed, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:39:27Z'}
