# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: wiped-retryable, creationTimestamp: '2026-12-26T19:41:46Z'}
status: {}
--- # +0.1s MODIFIED
kind: Pod
metadata:
  name: wiped-retryable-5vc8z
  creationTimestamp: '2026-12-26T19:41:46Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n3
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.3s MODIFIED
kind: Pod
metadata:
  name: wiped-retryable-5vc8z
  creationTimestamp: '2026-12-26T19:41:46Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n3
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:41:46Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:41:46Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:41:46Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +4.2s MODIFIED
kind: Pod
metadata:
  name: wiped-retryable-5vc8z
  creationTimestamp: '2026-12-26T19:41:46Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n3
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:41:46Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:41:50Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:41:50Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:41:49Z'}
--- # +22.5s MODIFIED
kind: Pod
metadata:
  name: wiped-retryable-5vc8z
  creationTimestamp: '2026-12-26T19:41:46Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n3
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:41:46Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:42:08Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:42:08Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 1
    state:
      waiting: {reason: ContainerCreating}
    lastState:
      terminated: {exitCode: 137, reason: ContainerStatusUnknown, message: The container could not be located when the pod was deleted.  The container used to be Running}
--- # +23.8s MODIFIED
kind: Pod
metadata:
  name: wiped-retryable-5vc8z
  creationTimestamp: '2026-12-26T19:41:46Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n3
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Failed
  startTime: '2026-12-26T19:41:46Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:42:08Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:42:08Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 1
    state:
      terminated: {exitCode: 137, reason: ContainerStatusUnknown, message: The container could not be located when the pod was terminated}
    lastState:
      terminated: {exitCode: 137, reason: ContainerStatusUnknown, message: The container could not be located when the pod was deleted.  The container used to be Running}
--- # +24.6s MODIFIED
kind: Job
metadata: {name: wiped-retryable, creationTimestamp: '2026-12-26T19:41:46Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:42:11Z'}
--- # +24.8s MODIFIED
kind: Job
metadata: {name: wiped-retryable, creationTimestamp: '2026-12-26T19:41:46Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:42:11Z'}
  - {type: Failed, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:42:11Z'}
