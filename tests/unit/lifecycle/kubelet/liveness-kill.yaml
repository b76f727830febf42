# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: liveness, creationTimestamp: '2026-12-27T06:18:14Z'}
status: {}
--- # +0.2s MODIFIED
kind: Pod
metadata:
  name: liveness-4q4n7
  creationTimestamp: '2026-12-27T06:18:15Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.3s MODIFIED
kind: Pod
metadata:
  name: liveness-4q4n7
  creationTimestamp: '2026-12-27T06:18:15Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-27T06:18:15Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T06:18:15Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:18:15Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +2.6s MODIFIED
kind: Pod
metadata:
  name: liveness-4q4n7
  creationTimestamp: '2026-12-27T06:18:15Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-27T06:18:15Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-27T06:18:17Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-27T06:18:17Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-27T06:18:16Z'}
--- # +2.9s ADDED
kind: Event
metadata: {name: liveness-4q4n7.18f507e30be09333, creationTimestamp: '2026-12-27T06:18:17Z'}
reason: Unhealthy
message: 'Liveness probe failed: '
lastTimestamp: '2026-12-27T06:18:17Z'
involvedObject: {name: liveness-4q4n7, fieldPath: 'spec.containers{main}'}
--- # +6.6s MODIFIED
kind: Pod
metadata:
  name: liveness-4q4n7
  creationTimestamp: '2026-12-27T06:18:15Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-27T06:18:15Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T06:18:21Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:18:21Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-27T06:18:16Z', finishedAt: '2026-12-27T06:18:20Z'}
--- # +8.7s MODIFIED
kind: Pod
metadata:
  name: liveness-4q4n7
  creationTimestamp: '2026-12-27T06:18:15Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Failed
  startTime: '2026-12-27T06:18:15Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T06:18:21Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:18:21Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-27T06:18:16Z', finishedAt: '2026-12-27T06:18:20Z'}
--- # +8.7s MODIFIED
kind: Job
metadata: {name: liveness, creationTimestamp: '2026-12-27T06:18:14Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-27T06:18:23Z'}
--- # +8.7s MODIFIED
kind: Pod
metadata: {name: liveness-4q4n7, creationTimestamp: '2026-12-27T06:18:15Z'}
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Failed
  startTime: '2026-12-27T06:18:15Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T06:18:21Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:18:21Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-27T06:18:16Z', finishedAt: '2026-12-27T06:18:20Z'}
--- # +8.8s MODIFIED
kind: Job
metadata: {name: liveness, creationTimestamp: '2026-12-27T06:18:14Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-27T06:18:23Z'}
  - {type: Failed, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-27T06:18:23Z'}
--- # +9.0s MODIFIED
kind: Pod
metadata: {name: liveness-4q4n7, creationTimestamp: '2026-12-27T06:18:15Z', deletionTimestamp: '2026-12-27T06:18:24Z', deletionGracePeriodSeconds: 0}
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Failed
  startTime: '2026-12-27T06:18:15Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T06:18:21Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:18:21Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-27T06:18:16Z', finishedAt: '2026-12-27T06:18:20Z'}
--- # +9.0s DELETED
kind: Pod
metadata: {name: liveness-4q4n7, creationTimestamp: '2026-12-27T06:18:15Z', deletionTimestamp: '2026-12-27T06:18:24Z', deletionGracePeriodSeconds: 0}
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Failed
  startTime: '2026-12-27T06:18:15Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T06:18:21Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:18:21Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-27T06:18:16Z', finishedAt: '2026-12-27T06:18:20Z'}
