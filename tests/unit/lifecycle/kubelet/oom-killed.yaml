# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: oom, creationTimestamp: '2026-12-26T19:16:00Z'}
status: {}
--- # +0.0s MODIFIED
kind: Pod
metadata:
  name: oom-wnw8v
  creationTimestamp: '2026-12-26T19:16:00Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.1s MODIFIED
kind: Pod
metadata:
  name: oom-wnw8v
  creationTimestamp: '2026-12-26T19:16:00Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:16:00Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:16:00Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:00Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +4.9s MODIFIED
kind: Pod
metadata:
  name: oom-wnw8v
  creationTimestamp: '2026-12-26T19:16:00Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:16:00Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:16:05Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:16:05Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:16:04Z'}
--- # +8.2s MODIFIED
kind: Pod
metadata:
  name: oom-wnw8v
  creationTimestamp: '2026-12-26T19:16:00Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:16:00Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:16:05Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:08Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: OOMKilled, startedAt: '2026-12-26T19:16:04Z', finishedAt: '2026-12-26T19:16:08Z'}
--- # +9.6s MODIFIED
kind: Pod
metadata:
  name: oom-wnw8v
  creationTimestamp: '2026-12-26T19:16:00Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Failed
  startTime: '2026-12-26T19:16:00Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:16:10Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:08Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: OOMKilled, startedAt: '2026-12-26T19:16:04Z', finishedAt: '2026-12-26T19:16:08Z'}
--- # +10.2s MODIFIED
kind: Job
metadata: {name: oom, creationTimestamp: '2026-12-26T19:16:00Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:16:10Z'}
--- # +10.3s MODIFIED
kind: Job
metadata: {name: oom, creationTimestamp: '2026-12-26T19:16:00Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:16:10Z'}
  - {type: Failed, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:16:10Z'}
