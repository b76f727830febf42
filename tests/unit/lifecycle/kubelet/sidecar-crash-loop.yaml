# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: sidecar-crash, creationTimestamp: '2026-12-26T19:24:10Z'}
status: {}
--- # +0.2s MODIFIED
kind: Pod
metadata:
  name: sidecar-crash-6zc55
  creationTimestamp: '2026-12-26T19:24:10Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  initContainers:
  - {name: side, restartPolicy: Always}
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.3s MODIFIED
kind: Pod
metadata:
  name: sidecar-crash-6zc55
  creationTimestamp: '2026-12-26T19:24:10Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  initContainers:
  - {name: side, restartPolicy: Always}
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:24:10Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:24:10Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:24:10Z'}
  initContainerStatuses:
  - name: side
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
--- # +9.4s MODIFIED
kind: Pod
metadata:
  name: sidecar-crash-6zc55
  creationTimestamp: '2026-12-26T19:24:10Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  initContainers:
  - {name: side, restartPolicy: Always}
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:24:10Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:24:19Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:24:10Z'}
  initContainerStatuses:
  - name: side
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:24:18Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
--- # +11.9s MODIFIED
kind: Pod
metadata:
  name: sidecar-crash-6zc55
  creationTimestamp: '2026-12-26T19:24:10Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  initContainers:
  - {name: side, restartPolicy: Always}
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:24:10Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:24:19Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:24:22Z'}
  initContainerStatuses:
  - name: side
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:24:18Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:24:20Z'}
--- # +18.6s MODIFIED
kind: Pod
metadata:
  name: sidecar-crash-6zc55
  creationTimestamp: '2026-12-26T19:24:10Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  initContainers:
  - {name: side, restartPolicy: Always}
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:24:10Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:24:19Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:24:28Z'}
  initContainerStatuses:
  - name: side
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 9, reason: Error, startedAt: '2026-12-26T19:24:18Z', finishedAt: '2026-12-26T19:24:25Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:24:20Z'}
--- # +24.0s MODIFIED
kind: Pod
metadata:
  name: sidecar-crash-6zc55
  creationTimestamp: '2026-12-26T19:24:10Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  initContainers:
  - {name: side, restartPolicy: Always}
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:24:10Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:24:19Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:24:34Z'}
  initContainerStatuses:
  - name: side
    ready: true
    restartCount: 1
    state:
      running: {startedAt: '2026-12-26T19:24:33Z'}
    lastState:
      terminated: {exitCode: 9, reason: Error, startedAt: '2026-12-26T19:24:18Z', finishedAt: '2026-12-26T19:24:25Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:24:20Z'}
--- # +28.9s MODIFIED
kind: Pod
metadata:
  name: sidecar-crash-6zc55
  creationTimestamp: '2026-12-26T19:24:10Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  initContainers:
  - {name: side, restartPolicy: Always}
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:24:10Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:24:19Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:24:39Z'}
  initContainerStatuses:
  - name: side
    ready: false
    restartCount: 1
    state:
      terminated: {exitCode: 9, reason: Error, startedAt: '2026-12-26T19:24:33Z', finishedAt: '2026-12-26T19:24:39Z'}
    lastState:
      terminated: {exitCode: 9, reason: Error, startedAt: '2026-12-26T19:24:18Z', finishedAt: '2026-12-26T19:24:25Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:24:20Z'}
--- # +44.1s MODIFIED
kind: Pod
metadata:
  name: sidecar-crash-6zc55
  creationTimestamp: '2026-12-26T19:24:10Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  initContainers:
  - {name: side, restartPolicy: Always}
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:24:10Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:24:19Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:24:39Z'}
  initContainerStatuses:
  - name: side
    ready: false
    restartCount: 1
    state:
      terminated: {exitCode: 9, reason: Error, startedAt: '2026-12-26T19:24:33Z', finishedAt: '2026-12-26T19:24:39Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:24:20Z'}
--- # +45.4s MODIFIED
kind: Pod
metadata:
  name: sidecar-crash-6zc55
  creationTimestamp: '2026-12-26T19:24:10Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  initContainers:
  - {name: side, restartPolicy: Always}
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:24:10Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:24:19Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:24:55Z'}
  initContainerStatuses:
  - name: side
    ready: true
    restartCount: 2
    state:
      running: {startedAt: '2026-12-26T19:24:54Z'}
    lastState:
      terminated: {exitCode: 9, reason: Error, startedAt: '2026-12-26T19:24:33Z', finishedAt: '2026-12-26T19:24:39Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:24:20Z'}
--- # +51.4s MODIFIED
kind: Pod
metadata:
  name: sidecar-crash-6zc55
  creationTimestamp: '2026-12-26T19:24:10Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  initContainers:
  - {name: side, restartPolicy: Always}
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:24:10Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:24:19Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:25:01Z'}
  initContainerStatuses:
  - name: side
    ready: false
    restartCount: 2
    state:
      terminated: {exitCode: 9, reason: Error, startedAt: '2026-12-26T19:24:54Z', finishedAt: '2026-12-26T19:25:00Z'}
    lastState:
      terminated: {exitCode: 9, reason: Error, startedAt: '2026-12-26T19:24:33Z', finishedAt: '2026-12-26T19:24:39Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:24:20Z'}
