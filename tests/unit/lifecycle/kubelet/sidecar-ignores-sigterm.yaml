# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: slow-sidecar, creationTimestamp: '2026-12-26T19:24:08Z'}
status: {}
--- # +0.2s MODIFIED
kind: Pod
metadata:
  name: slow-sidecar-xrmdf
  creationTimestamp: '2026-12-26T19:24:08Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  initContainers:
  - {name: side, restartPolicy: Always}
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.4s MODIFIED
kind: Pod
metadata:
  name: slow-sidecar-xrmdf
  creationTimestamp: '2026-12-26T19:24:08Z'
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
  startTime: '2026-12-26T19:24:08Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:24:08Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:24:08Z'}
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
--- # +9.8s MODIFIED
kind: Pod
metadata:
  name: slow-sidecar-xrmdf
  creationTimestamp: '2026-12-26T19:24:08Z'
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
  startTime: '2026-12-26T19:24:08Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:24:18Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:24:08Z'}
  initContainerStatuses:
  - name: side
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:24:17Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
--- # +12.5s MODIFIED
kind: Pod
metadata:
  name: slow-sidecar-xrmdf
  creationTimestamp: '2026-12-26T19:24:08Z'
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
  startTime: '2026-12-26T19:24:08Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:24:18Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:24:20Z'}
  initContainerStatuses:
  - name: side
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:24:17Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:24:19Z'}
--- # +21.2s MODIFIED
kind: Pod
metadata:
  name: slow-sidecar-xrmdf
  creationTimestamp: '2026-12-26T19:24:08Z'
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
  startTime: '2026-12-26T19:24:08Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:24:18Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:24:29Z'}
  initContainerStatuses:
  - name: side
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:24:17Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2026-12-26T19:24:19Z', finishedAt: '2026-12-26T19:24:24Z'}
--- # +62.5s MODIFIED
kind: Pod
metadata:
  name: slow-sidecar-xrmdf
  creationTimestamp: '2026-12-26T19:24:08Z'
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
  startTime: '2026-12-26T19:24:08Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:25:11Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:24:29Z'}
  initContainerStatuses:
  - name: side
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-26T19:24:17Z', finishedAt: '2026-12-26T19:25:09Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2026-12-26T19:24:19Z', finishedAt: '2026-12-26T19:24:24Z'}
--- # +64.7s MODIFIED
kind: Pod
metadata:
  name: slow-sidecar-xrmdf
  creationTimestamp: '2026-12-26T19:24:08Z'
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
  startTime: '2026-12-26T19:24:08Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:25:11Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:24:29Z'}
  initContainerStatuses:
  - name: side
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-26T19:24:17Z', finishedAt: '2026-12-26T19:25:09Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2026-12-26T19:24:19Z', finishedAt: '2026-12-26T19:24:24Z'}
--- # +65.7s MODIFIED
kind: Job
metadata: {name: slow-sidecar, creationTimestamp: '2026-12-26T19:24:08Z'}
status:
  conditions:
  - {type: SuccessCriteriaMet, status: 'True', reason: CompletionsReached, message: Reached expected number of succeeded pods, lastTransitionTime: '2026-12-26T19:25:14Z'}
--- # +65.8s MODIFIED
kind: Job
metadata: {name: slow-sidecar, creationTimestamp: '2026-12-26T19:24:08Z'}
status:
  succeeded: 1
  conditions:
  - {type: SuccessCriteriaMet, status: 'True', reason: CompletionsReached, message: Reached expected number of succeeded pods, lastTransitionTime: '2026-12-26T19:25:14Z'}
  - {type: Complete, status: 'True', reason: CompletionsReached, message: Reached expected number of succeeded pods, lastTransitionTime: '2026-12-26T19:25:14Z'}
