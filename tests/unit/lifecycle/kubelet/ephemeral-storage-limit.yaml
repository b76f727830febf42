# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: disk, creationTimestamp: '2026-12-26T19:16:01Z'}
status: {}
--- # +0.0s MODIFIED
kind: Pod
metadata:
  name: disk-qnjkq
  creationTimestamp: '2026-12-26T19:16:01Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.3s MODIFIED
kind: Pod
metadata:
  name: disk-qnjkq
  creationTimestamp: '2026-12-26T19:16:01Z'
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
--- # +3.9s MODIFIED
kind: Pod
metadata:
  name: disk-qnjkq
  creationTimestamp: '2026-12-26T19:16:01Z'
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
      running: {startedAt: '2026-12-26T19:16:05Z'}
--- # +18.7s MODIFIED
kind: Pod
metadata:
  name: disk-qnjkq
  creationTimestamp: '2026-12-26T19:16:01Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Failed
  reason: Evicted
  message: 'Pod ephemeral local storage usage exceeds the total limit of containers 5Mi. '
  startTime: '2026-12-26T19:16:02Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:16:20Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:20Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-26T19:16:05Z', finishedAt: '2026-12-26T19:16:20Z'}
--- # +19.7s MODIFIED
kind: Job
metadata: {name: disk, creationTimestamp: '2026-12-26T19:16:01Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:16:21Z'}
--- # +19.7s MODIFIED
kind: Job
metadata: {name: disk, creationTimestamp: '2026-12-26T19:16:01Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:16:21Z'}
  - {type: Failed, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:16:21Z'}
