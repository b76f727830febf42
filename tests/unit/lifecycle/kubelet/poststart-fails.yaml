# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: hook, creationTimestamp: '2026-12-27T06:18:15Z'}
status: {}
--- # +0.2s MODIFIED
kind: Pod
metadata:
  name: hook-vcn9h
  creationTimestamp: '2026-12-27T06:18:15Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.4s MODIFIED
kind: Pod
metadata:
  name: hook-vcn9h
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
--- # +1.7s ADDED
kind: Event
metadata: {name: hook-vcn9h.18f507e2db24e598, creationTimestamp: '2026-12-27T06:18:17Z'}
reason: FailedPostStartHook
message: PostStartHook failed
lastTimestamp: '2026-12-27T06:18:17Z'
involvedObject: {name: hook-vcn9h, fieldPath: 'spec.containers{main}'}
--- # +4.3s MODIFIED
kind: Pod
metadata:
  name: hook-vcn9h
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
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-27T06:18:19Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:18:15Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-27T06:18:17Z', finishedAt: '2026-12-27T06:18:19Z'}
--- # +5.5s MODIFIED
kind: Pod
metadata:
  name: hook-vcn9h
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
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T06:18:20Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:18:15Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-27T06:18:17Z', finishedAt: '2026-12-27T06:18:19Z'}
--- # +6.5s MODIFIED
kind: Job
metadata: {name: hook, creationTimestamp: '2026-12-27T06:18:15Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-27T06:18:21Z'}
--- # +6.6s MODIFIED
kind: Pod
metadata: {name: hook-vcn9h, creationTimestamp: '2026-12-27T06:18:15Z'}
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Failed
  startTime: '2026-12-27T06:18:15Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T06:18:20Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:18:15Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-27T06:18:17Z', finishedAt: '2026-12-27T06:18:19Z'}
--- # +6.6s MODIFIED
kind: Job
metadata: {name: hook, creationTimestamp: '2026-12-27T06:18:15Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-27T06:18:21Z'}
  - {type: Failed, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-27T06:18:21Z'}
