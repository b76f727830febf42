# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: emptydir, creationTimestamp: '2026-12-26T19:16:02Z'}
status: {}
--- # +0.1s MODIFIED
kind: Pod
metadata:
  name: emptydir-4zckz
  creationTimestamp: '2026-12-26T19:16:02Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.6s MODIFIED
kind: Pod
metadata:
  name: emptydir-4zckz
  creationTimestamp: '2026-12-26T19:16:02Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:16:02Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:16:02Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:02Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +3.6s MODIFIED
kind: Pod
metadata:
  name: emptydir-4zckz
  creationTimestamp: '2026-12-26T19:16:02Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:16:02Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:16:05Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:16:05Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:16:04Z'}
--- # +31.9s MODIFIED
kind: Pod
metadata:
  name: emptydir-4zckz
  creationTimestamp: '2026-12-26T19:16:02Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Failed
  reason: Evicted
  message: 'Usage of EmptyDir volume "v" exceeds the limit "5Mi". '
  startTime: '2026-12-26T19:16:02Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:16:33Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:33Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-26T19:16:04Z', finishedAt: '2026-12-26T19:16:33Z'}
--- # +32.9s MODIFIED
kind: Job
metadata: {name: emptydir, creationTimestamp: '2026-12-26T19:16:02Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:16:34Z'}
--- # +32.9s MODIFIED
kind: Job
metadata: {name: emptydir, creationTimestamp: '2026-12-26T19:16:02Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:16:34Z'}
  - {type: Failed, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:16:34Z'}
