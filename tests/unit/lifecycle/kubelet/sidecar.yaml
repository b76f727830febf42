# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: sidecar, creationTimestamp: '2026-12-26T19:16:01Z'}
status: {}
--- # +0.0s MODIFIED
kind: Pod
metadata:
  name: sidecar-zrc2r
  creationTimestamp: '2026-12-26T19:16:01Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  initContainers:
  - {name: side, restartPolicy: Always}
  containers:
  - {name: main}
status: {phase: Pending}
--- # +1.0s MODIFIED
kind: Pod
metadata:
  name: sidecar-zrc2r
  creationTimestamp: '2026-12-26T19:16:01Z'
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
  startTime: '2026-12-26T19:16:01Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:16:01Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:01Z'}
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
--- # +4.5s MODIFIED
kind: Pod
metadata:
  name: sidecar-zrc2r
  creationTimestamp: '2026-12-26T19:16:01Z'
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
  startTime: '2026-12-26T19:16:01Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:16:05Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:01Z'}
  initContainerStatuses:
  - name: side
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:16:04Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
--- # +5.6s MODIFIED
kind: Pod
metadata:
  name: sidecar-zrc2r
  creationTimestamp: '2026-12-26T19:16:01Z'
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
  startTime: '2026-12-26T19:16:01Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:16:05Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:16:06Z'}
  initContainerStatuses:
  - name: side
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:16:04Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:16:05Z'}
--- # +10.7s MODIFIED
kind: Pod
metadata:
  name: sidecar-zrc2r
  creationTimestamp: '2026-12-26T19:16:01Z'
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
  startTime: '2026-12-26T19:16:01Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:16:05Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:11Z'}
  initContainerStatuses:
  - name: side
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:16:04Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2026-12-26T19:16:05Z', finishedAt: '2026-12-26T19:16:10Z'}
--- # +11.7s MODIFIED
kind: Pod
metadata:
  name: sidecar-zrc2r
  creationTimestamp: '2026-12-26T19:16:01Z'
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
  startTime: '2026-12-26T19:16:01Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:16:12Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:11Z'}
  initContainerStatuses:
  - name: side
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 143, reason: Error, startedAt: '2026-12-26T19:16:04Z', finishedAt: '2026-12-26T19:16:11Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2026-12-26T19:16:05Z', finishedAt: '2026-12-26T19:16:10Z'}
--- # +13.7s MODIFIED
kind: Pod
metadata:
  name: sidecar-zrc2r
  creationTimestamp: '2026-12-26T19:16:01Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  initContainers:
  - {name: side, restartPolicy: Always}
  containers:
  - {name: main}
status:
  phase: Succeeded
  startTime: '2026-12-26T19:16:01Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:16:12Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:11Z'}
  initContainerStatuses:
  - name: side
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 143, reason: Error, startedAt: '2026-12-26T19:16:04Z', finishedAt: '2026-12-26T19:16:11Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2026-12-26T19:16:05Z', finishedAt: '2026-12-26T19:16:10Z'}
--- # +14.7s MODIFIED
kind: Job
metadata: {name: sidecar, creationTimestamp: '2026-12-26T19:16:01Z'}
status:
  conditions:
  - {type: SuccessCriteriaMet, status: 'True', reason: CompletionsReached, message: Reached expected number of succeeded pods, lastTransitionTime: '2026-12-26T19:16:15Z'}
--- # +14.8s MODIFIED
kind: Job
metadata: {name: sidecar, creationTimestamp: '2026-12-26T19:16:01Z'}
status:
  succeeded: 1
  conditions:
  - {type: SuccessCriteriaMet, status: 'True', reason: CompletionsReached, message: Reached expected number of succeeded pods, lastTransitionTime: '2026-12-26T19:16:15Z'}
  - {type: Complete, status: 'True', reason: CompletionsReached, message: Reached expected number of succeeded pods, lastTransitionTime: '2026-12-26T19:16:15Z'}
