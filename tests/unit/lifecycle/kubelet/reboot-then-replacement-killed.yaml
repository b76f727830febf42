# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: fails-later, creationTimestamp: '2026-12-27T06:19:11Z'}
status: {}
--- # +0.1s MODIFIED
kind: Pod
metadata:
  name: fails-later-2hhlt
  creationTimestamp: '2026-12-27T06:19:11Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.1s MODIFIED
kind: Pod
metadata:
  name: fails-later-2hhlt
  creationTimestamp: '2026-12-27T06:19:11Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-27T06:19:11Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T06:19:11Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:19:11Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +1.9s MODIFIED
kind: Pod
metadata:
  name: fails-later-2hhlt
  creationTimestamp: '2026-12-27T06:19:11Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-27T06:19:11Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-27T06:19:13Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-27T06:19:13Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-27T06:19:12Z'}
--- # +3.8s MODIFIED
kind: Pod
metadata:
  name: fails-later-2hhlt
  creationTimestamp: '2026-12-27T06:19:11Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-27T06:19:11Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T06:19:14Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:19:14Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 255, reason: Unknown, startedAt: '2026-12-27T06:19:12Z', finishedAt: '2026-12-27T06:19:13Z'}
--- # +4.9s MODIFIED
kind: Pod
metadata:
  name: fails-later-2hhlt
  creationTimestamp: '2026-12-27T06:19:11Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Failed
  startTime: '2026-12-27T06:19:11Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T06:19:14Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:19:14Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 255, reason: Unknown, startedAt: '2026-12-27T06:19:12Z', finishedAt: '2026-12-27T06:19:13Z'}
--- # +5.1s MODIFIED
kind: Pod
metadata: {name: fails-later-2hhlt, creationTimestamp: '2026-12-27T06:19:11Z'}
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Failed
  startTime: '2026-12-27T06:19:11Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T06:19:14Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:19:14Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 255, reason: Unknown, startedAt: '2026-12-27T06:19:12Z', finishedAt: '2026-12-27T06:19:13Z'}
--- # +11.9s MODIFIED
kind: Pod
metadata:
  name: fails-later-9ckvg
  creationTimestamp: '2026-12-27T06:19:23Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Pending}
--- # +12.0s MODIFIED
kind: Pod
metadata:
  name: fails-later-9ckvg
  creationTimestamp: '2026-12-27T06:19:23Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-27T06:19:23Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T06:19:23Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:19:23Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +12.9s MODIFIED
kind: Pod
metadata:
  name: fails-later-9ckvg
  creationTimestamp: '2026-12-27T06:19:23Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-27T06:19:23Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-27T06:19:24Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-27T06:19:24Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-27T06:19:23Z'}
--- # +13.9s MODIFIED
kind: Pod
metadata:
  name: fails-later-9ckvg
  creationTimestamp: '2026-12-27T06:19:23Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-27T06:19:23Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-27T06:19:24Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:19:25Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-27T06:19:23Z', finishedAt: '2026-12-27T06:19:24Z'}
--- # +15.1s MODIFIED
kind: Pod
metadata:
  name: fails-later-9ckvg
  creationTimestamp: '2026-12-27T06:19:23Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Failed
  startTime: '2026-12-27T06:19:23Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T06:19:26Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:19:25Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-27T06:19:23Z', finishedAt: '2026-12-27T06:19:24Z'}
--- # +16.0s MODIFIED
kind: Pod
metadata: {name: fails-later-9ckvg, creationTimestamp: '2026-12-27T06:19:23Z'}
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Failed
  startTime: '2026-12-27T06:19:23Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T06:19:26Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:19:25Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-27T06:19:23Z', finishedAt: '2026-12-27T06:19:24Z'}
--- # +16.0s MODIFIED
kind: Job
metadata: {name: fails-later, creationTimestamp: '2026-12-27T06:19:11Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-27T06:19:27Z'}
--- # +16.1s MODIFIED
kind: Job
metadata: {name: fails-later, creationTimestamp: '2026-12-27T06:19:11Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-27T06:19:27Z'}
  - {type: Failed, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-27T06:19:27Z'}
