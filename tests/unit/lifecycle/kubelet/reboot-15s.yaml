# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: fastboot-retryable, creationTimestamp: '2026-12-26T19:19:17Z'}
status: {}
--- # +0.1s MODIFIED
kind: Pod
metadata:
  name: fastboot-retryable-7tgx4
  creationTimestamp: '2026-12-26T19:19:17Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.2s MODIFIED
kind: Pod
metadata:
  name: fastboot-retryable-7tgx4
  creationTimestamp: '2026-12-26T19:19:17Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:19:17Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:19:17Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:19:17Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +5.9s MODIFIED
kind: Pod
metadata:
  name: fastboot-retryable-7tgx4
  creationTimestamp: '2026-12-26T19:19:17Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:19:17Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:19:22Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:19:22Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:19:22Z'}
--- # +41.1s MODIFIED
kind: Pod
metadata:
  name: fastboot-retryable-7tgx4
  creationTimestamp: '2026-12-26T19:19:17Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:19:17Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:19:58Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:19:58Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 255, reason: Unknown, startedAt: '2026-12-26T19:19:22Z', finishedAt: '2026-12-26T19:19:56Z'}
--- # +42.3s MODIFIED
kind: Pod
metadata:
  name: fastboot-retryable-7tgx4
  creationTimestamp: '2026-12-26T19:19:17Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Failed
  startTime: '2026-12-26T19:19:17Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:19:58Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:19:58Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 255, reason: Unknown, startedAt: '2026-12-26T19:19:22Z', finishedAt: '2026-12-26T19:19:56Z'}
--- # +43.1s MODIFIED
kind: Job
metadata: {name: fastboot-retryable, creationTimestamp: '2026-12-26T19:19:17Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:20:00Z'}
--- # +43.2s MODIFIED
kind: Job
metadata: {name: fastboot-retryable, creationTimestamp: '2026-12-26T19:19:17Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:20:00Z'}
  - {type: Failed, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:20:00Z'}
