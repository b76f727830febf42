# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: poststart, creationTimestamp: '2026-12-26T19:24:12Z'}
status: {}
--- # +0.1s MODIFIED
kind: Pod
metadata:
  name: poststart-zq6fx
  creationTimestamp: '2026-12-26T19:24:12Z'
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
  name: poststart-zq6fx
  creationTimestamp: '2026-12-26T19:24:12Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:24:12Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:24:12Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:24:12Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +14.5s MODIFIED
kind: Pod
metadata:
  name: poststart-zq6fx
  creationTimestamp: '2026-12-26T19:24:12Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:24:12Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:24:26Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:24:12Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-26T19:24:19Z', finishedAt: '2026-12-26T19:24:24Z'}
--- # +19.9s MODIFIED
kind: Pod
metadata:
  name: poststart-zq6fx
  creationTimestamp: '2026-12-26T19:24:12Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Failed
  startTime: '2026-12-26T19:24:12Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:24:32Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:24:12Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-26T19:24:19Z', finishedAt: '2026-12-26T19:24:24Z'}
--- # +21.0s MODIFIED
kind: Job
metadata: {name: poststart, creationTimestamp: '2026-12-26T19:24:12Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:24:33Z'}
--- # +21.0s MODIFIED
kind: Job
metadata: {name: poststart, creationTimestamp: '2026-12-26T19:24:12Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:24:33Z'}
  - {type: Failed, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:24:33Z'}
