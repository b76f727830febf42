# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: wiped-onfailure, creationTimestamp: '2026-12-26T19:41:47Z'}
status: {}
--- # +0.0s MODIFIED
kind: Pod
metadata:
  name: wiped-onfailure-rmn2d
  creationTimestamp: '2026-12-26T19:41:47Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n3
  restartPolicy: OnFailure
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.2s MODIFIED
kind: Pod
metadata:
  name: wiped-onfailure-rmn2d
  creationTimestamp: '2026-12-26T19:41:47Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n3
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:41:47Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:41:47Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:41:47Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +2.9s MODIFIED
kind: Pod
metadata:
  name: wiped-onfailure-rmn2d
  creationTimestamp: '2026-12-26T19:41:47Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n3
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:41:47Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:41:50Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:41:50Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:41:49Z'}
--- # +21.6s MODIFIED
kind: Pod
metadata:
  name: wiped-onfailure-rmn2d
  creationTimestamp: '2026-12-26T19:41:47Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n3
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:41:47Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:42:08Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:42:08Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 1
    state:
      waiting: {reason: ContainerCreating}
    lastState:
      terminated: {exitCode: 137, reason: ContainerStatusUnknown, message: The container could not be located when the pod was deleted.  The container used to be Running}
--- # +22.8s MODIFIED
kind: Pod
metadata:
  name: wiped-onfailure-rmn2d
  creationTimestamp: '2026-12-26T19:41:47Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n3
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:41:47Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:42:10Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:42:10Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 1
    state:
      running: {startedAt: '2026-12-26T19:42:09Z'}
