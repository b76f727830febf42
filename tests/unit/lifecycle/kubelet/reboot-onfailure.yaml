# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: fastboot-onfailure, creationTimestamp: '2026-12-26T19:19:17Z'}
status: {}
--- # +0.1s MODIFIED
kind: Pod
metadata:
  name: fastboot-onfailure-crbpv
  creationTimestamp: '2026-12-26T19:19:17Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: OnFailure
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.2s MODIFIED
kind: Pod
metadata:
  name: fastboot-onfailure-crbpv
  creationTimestamp: '2026-12-26T19:19:17Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:19:17Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:19:17Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:19:17Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +5.1s MODIFIED
kind: Pod
metadata:
  name: fastboot-onfailure-crbpv
  creationTimestamp: '2026-12-26T19:19:17Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:19:17Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:19:22Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:19:22Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:19:22Z'}
--- # +40.4s MODIFIED
kind: Pod
metadata:
  name: fastboot-onfailure-crbpv
  creationTimestamp: '2026-12-26T19:19:17Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:19:17Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:19:58Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:19:58Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 255, reason: Unknown, startedAt: '2026-12-26T19:19:22Z', finishedAt: '2026-12-26T19:19:56Z'}
--- # +41.6s MODIFIED
kind: Pod
metadata:
  name: fastboot-onfailure-crbpv
  creationTimestamp: '2026-12-26T19:19:17Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:19:17Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:19:59Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:19:59Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 1
    state:
      running: {startedAt: '2026-12-26T19:19:58Z'}
    lastState:
      terminated: {exitCode: 255, reason: Unknown, startedAt: '2026-12-26T19:19:22Z', finishedAt: '2026-12-26T19:19:56Z'}
