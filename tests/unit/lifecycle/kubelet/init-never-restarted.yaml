# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: job, creationTimestamp: '2026-12-27T06:18:08Z'}
status: {}
--- # +0.1s MODIFIED
kind: Pod
metadata:
  name: job-gmvdd
  creationTimestamp: '2026-12-27T06:18:08Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: OnFailure
  initContainers:
  - {name: init, restartPolicy: Never}
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.1s MODIFIED
kind: Pod
metadata:
  name: job-gmvdd
  creationTimestamp: '2026-12-27T06:18:08Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: OnFailure
  initContainers:
  - {name: init, restartPolicy: Never}
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-27T06:18:08Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T06:18:08Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:18:08Z'}
  initContainerStatuses:
  - name: init
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
--- # +1.7s MODIFIED
kind: Pod
metadata:
  name: job-gmvdd
  creationTimestamp: '2026-12-27T06:18:08Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: OnFailure
  initContainers:
  - {name: init, restartPolicy: Never}
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-27T06:18:08Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-27T06:18:10Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:18:08Z'}
  initContainerStatuses:
  - name: init
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-27T06:18:09Z', finishedAt: '2026-12-27T06:18:09Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
--- # +2.9s MODIFIED
kind: Pod
metadata:
  name: job-gmvdd
  creationTimestamp: '2026-12-27T06:18:08Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: OnFailure
  initContainers:
  - {name: init, restartPolicy: Never}
  containers:
  - {name: main}
status:
  phase: Failed
  startTime: '2026-12-27T06:18:08Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T06:18:11Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:18:08Z'}
  initContainerStatuses:
  - name: init
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-27T06:18:09Z', finishedAt: '2026-12-27T06:18:09Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
--- # +3.9s MODIFIED
kind: Pod
metadata: {name: job-gmvdd, creationTimestamp: '2026-12-27T06:18:08Z'}
spec:
  nodeName: real-worker
  restartPolicy: OnFailure
  initContainers:
  - {name: init, restartPolicy: Never}
  containers:
  - {name: main}
status:
  phase: Failed
  startTime: '2026-12-27T06:18:08Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T06:18:11Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:18:08Z'}
  initContainerStatuses:
  - name: init
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-27T06:18:09Z', finishedAt: '2026-12-27T06:18:09Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
--- # +3.9s MODIFIED
kind: Job
metadata: {name: job, creationTimestamp: '2026-12-27T06:18:08Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-27T06:18:12Z'}
--- # +3.9s MODIFIED
kind: Job
metadata: {name: job, creationTimestamp: '2026-12-27T06:18:08Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-27T06:18:12Z'}
  - {type: Failed, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-27T06:18:12Z'}
