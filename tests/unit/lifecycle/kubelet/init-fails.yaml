# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: initfail, creationTimestamp: '2026-12-26T19:16:01Z'}
status: {}
--- # +0.1s MODIFIED
kind: Pod
metadata:
  name: initfail-vwt4n
  creationTimestamp: '2026-12-26T19:16:01Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  initContainers:
  - {name: init}
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.7s MODIFIED
kind: Pod
metadata:
  name: initfail-vwt4n
  creationTimestamp: '2026-12-26T19:16:01Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  initContainers:
  - {name: init}
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:16:01Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:16:01Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:01Z'}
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
--- # +4.3s MODIFIED
kind: Pod
metadata:
  name: initfail-vwt4n
  creationTimestamp: '2026-12-26T19:16:01Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  initContainers:
  - {name: init}
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:16:01Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:16:05Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:01Z'}
  initContainerStatuses:
  - name: init
    ready: false
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:16:04Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
--- # +5.5s MODIFIED
kind: Pod
metadata:
  name: initfail-vwt4n
  creationTimestamp: '2026-12-26T19:16:01Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  initContainers:
  - {name: init}
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:16:01Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:16:05Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:01Z'}
  initContainerStatuses:
  - name: init
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 7, reason: Error, startedAt: '2026-12-26T19:16:04Z', finishedAt: '2026-12-26T19:16:05Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
--- # +6.9s MODIFIED
kind: Pod
metadata:
  name: initfail-vwt4n
  creationTimestamp: '2026-12-26T19:16:01Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  initContainers:
  - {name: init}
  containers:
  - {name: main}
status:
  phase: Failed
  startTime: '2026-12-26T19:16:01Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:16:08Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:01Z'}
  initContainerStatuses:
  - name: init
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 7, reason: Error, startedAt: '2026-12-26T19:16:04Z', finishedAt: '2026-12-26T19:16:05Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
--- # +7.9s MODIFIED
kind: Job
metadata: {name: initfail, creationTimestamp: '2026-12-26T19:16:01Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:16:09Z'}
--- # +7.9s MODIFIED
kind: Job
metadata: {name: initfail, creationTimestamp: '2026-12-26T19:16:01Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:16:09Z'}
  - {type: Failed, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:16:09Z'}
