# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: liveness, creationTimestamp: '2026-12-26T19:24:07Z'}
status: {}
--- # +0.2s MODIFIED
kind: Pod
metadata:
  name: liveness-tp4vc
  creationTimestamp: '2026-12-26T19:24:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.4s MODIFIED
kind: Pod
metadata:
  name: liveness-tp4vc
  creationTimestamp: '2026-12-26T19:24:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:24:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:24:07Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:24:07Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +12.5s MODIFIED
kind: Pod
metadata:
  name: liveness-tp4vc
  creationTimestamp: '2026-12-26T19:24:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:24:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:24:19Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:24:19Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:24:18Z'}
--- # +31.3s MODIFIED
kind: Pod
metadata:
  name: liveness-tp4vc
  creationTimestamp: '2026-12-26T19:24:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:24:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:24:38Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:24:38Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-26T19:24:18Z', finishedAt: '2026-12-26T19:24:37Z'}
--- # +33.4s MODIFIED
kind: Pod
metadata:
  name: liveness-tp4vc
  creationTimestamp: '2026-12-26T19:24:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Failed
  startTime: '2026-12-26T19:24:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:24:38Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:24:38Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-26T19:24:18Z', finishedAt: '2026-12-26T19:24:37Z'}
--- # +34.4s MODIFIED
kind: Job
metadata: {name: liveness, creationTimestamp: '2026-12-26T19:24:07Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:24:41Z'}
--- # +34.4s MODIFIED
kind: Job
metadata: {name: liveness, creationTimestamp: '2026-12-26T19:24:07Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:24:41Z'}
  - {type: Failed, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:24:41Z'}
