# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: slowboot-retryable, creationTimestamp: '2026-12-26T19:23:42Z'}
status: {}
--- # +0.4s MODIFIED
kind: Pod
metadata:
  name: slowboot-retryable-wqmrp
  creationTimestamp: '2026-12-26T19:23:43Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.6s MODIFIED
kind: Pod
metadata:
  name: slowboot-retryable-wqmrp
  creationTimestamp: '2026-12-26T19:23:43Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:23:43Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:23:43Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:23:43Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +9.2s MODIFIED
kind: Pod
metadata:
  name: slowboot-retryable-wqmrp
  creationTimestamp: '2026-12-26T19:23:43Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:23:43Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:23:51Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:23:51Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:23:50Z'}
--- # +65.0s MODIFIED
kind: Pod
metadata:
  name: slowboot-retryable-wqmrp
  creationTimestamp: '2026-12-26T19:23:43Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:23:43Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:23:51Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:24:47Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:23:50Z'}
--- # +88.7s MODIFIED
kind: Pod
metadata:
  name: slowboot-retryable-wqmrp
  creationTimestamp: '2026-12-26T19:23:43Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:23:43Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:25:11Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:24:47Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 255, reason: Unknown, startedAt: '2026-12-26T19:23:50Z', finishedAt: '2026-12-26T19:25:10Z'}
--- # +89.9s MODIFIED
kind: Pod
metadata:
  name: slowboot-retryable-wqmrp
  creationTimestamp: '2026-12-26T19:23:43Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Failed
  startTime: '2026-12-26T19:23:43Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:25:11Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:24:47Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 255, reason: Unknown, startedAt: '2026-12-26T19:23:50Z', finishedAt: '2026-12-26T19:25:10Z'}
--- # +91.0s MODIFIED
kind: Job
metadata: {name: slowboot-retryable, creationTimestamp: '2026-12-26T19:23:42Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:25:13Z'}
--- # +91.0s MODIFIED
kind: Job
metadata: {name: slowboot-retryable, creationTimestamp: '2026-12-26T19:23:42Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:25:13Z'}
  - {type: Failed, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:25:13Z'}
