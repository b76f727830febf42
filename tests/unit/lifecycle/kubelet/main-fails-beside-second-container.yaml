# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: two-containers, creationTimestamp: '2026-12-26T19:24:04Z'}
status: {}
--- # +0.2s MODIFIED
kind: Pod
metadata:
  name: two-containers-748xb
  creationTimestamp: '2026-12-26T19:24:04Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
  - {name: logger}
status: {phase: Pending}
--- # +0.4s MODIFIED
kind: Pod
metadata:
  name: two-containers-748xb
  creationTimestamp: '2026-12-26T19:24:04Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
  - {name: logger}
status:
  phase: Pending
  startTime: '2026-12-26T19:24:05Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:24:05Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:24:05Z'}
  containerStatuses:
  - name: logger
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +13.1s MODIFIED
kind: Pod
metadata:
  name: two-containers-748xb
  creationTimestamp: '2026-12-26T19:24:04Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
  - {name: logger}
status:
  phase: Running
  startTime: '2026-12-26T19:24:05Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:24:17Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:24:17Z'}
  containerStatuses:
  - name: logger
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:24:17Z'}
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:24:14Z'}
--- # +16.3s MODIFIED
kind: Pod
metadata:
  name: two-containers-748xb
  creationTimestamp: '2026-12-26T19:24:04Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
  - {name: logger}
status:
  phase: Running
  startTime: '2026-12-26T19:24:05Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:24:17Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:24:21Z'}
  containerStatuses:
  - name: logger
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:24:17Z'}
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:24:14Z', finishedAt: '2026-12-26T19:24:20Z'}
