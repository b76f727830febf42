# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: loop10, creationTimestamp: '2026-12-26T19:27:08Z'}
status: {}
--- # +0.1s MODIFIED
kind: Pod
metadata:
  name: loop10-szmpj
  creationTimestamp: '2026-12-26T19:27:08Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.5s MODIFIED
kind: Pod
metadata:
  name: loop10-szmpj
  creationTimestamp: '2026-12-26T19:27:08Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:27:08Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:27:08Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:27:08Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +4.1s MODIFIED
kind: Pod
metadata:
  name: loop10-szmpj
  creationTimestamp: '2026-12-26T19:27:08Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:08Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:12Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:27:12Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:27:12Z'}
--- # +14.4s MODIFIED
kind: Pod
metadata:
  name: loop10-szmpj
  creationTimestamp: '2026-12-26T19:27:08Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:08Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:12Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:27:23Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:27:12Z', finishedAt: '2026-12-26T19:27:22Z'}
--- # +15.5s MODIFIED
kind: Pod
metadata:
  name: loop10-szmpj
  creationTimestamp: '2026-12-26T19:27:08Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:08Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:12Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:27:24Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 1
    state:
      running: {startedAt: '2026-12-26T19:27:23Z'}
    lastState:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:27:12Z', finishedAt: '2026-12-26T19:27:22Z'}
--- # +25.9s MODIFIED
kind: Pod
metadata:
  name: loop10-szmpj
  creationTimestamp: '2026-12-26T19:27:08Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:08Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:12Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:27:34Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 1
    state:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:27:23Z', finishedAt: '2026-12-26T19:27:33Z'}
    lastState:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:27:12Z', finishedAt: '2026-12-26T19:27:22Z'}
--- # +37.9s MODIFIED
kind: Pod
metadata:
  name: loop10-szmpj
  creationTimestamp: '2026-12-26T19:27:08Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:08Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:12Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:27:34Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 1
    state:
      waiting: {reason: CrashLoopBackOff, message: back-off 10s restarting failed container=main pod=loop10-szmpj_default(0d339c87-ae8a-4220-9803-1fff103670c3)}
    lastState:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:27:23Z', finishedAt: '2026-12-26T19:27:33Z'}
--- # +38.3s MODIFIED
kind: Pod
metadata:
  name: loop10-szmpj
  creationTimestamp: '2026-12-26T19:27:08Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:08Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:12Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:27:46Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 2
    state:
      running: {startedAt: '2026-12-26T19:27:46Z'}
    lastState:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:27:23Z', finishedAt: '2026-12-26T19:27:33Z'}
--- # +48.4s MODIFIED
kind: Pod
metadata:
  name: loop10-szmpj
  creationTimestamp: '2026-12-26T19:27:08Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:08Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:12Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:27:57Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 2
    state:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:27:46Z', finishedAt: '2026-12-26T19:27:56Z'}
    lastState:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:27:23Z', finishedAt: '2026-12-26T19:27:33Z'}
--- # +62.0s MODIFIED
kind: Pod
metadata:
  name: loop10-szmpj
  creationTimestamp: '2026-12-26T19:27:08Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:08Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:12Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:27:57Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 2
    state:
      waiting: {reason: CrashLoopBackOff, message: back-off 20s restarting failed container=main pod=loop10-szmpj_default(0d339c87-ae8a-4220-9803-1fff103670c3)}
    lastState:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:27:46Z', finishedAt: '2026-12-26T19:27:56Z'}
--- # +75.6s MODIFIED
kind: Pod
metadata:
  name: loop10-szmpj
  creationTimestamp: '2026-12-26T19:27:08Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:08Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:12Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:28:24Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 3
    state:
      running: {startedAt: '2026-12-26T19:28:23Z'}
    lastState:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:27:46Z', finishedAt: '2026-12-26T19:27:56Z'}
--- # +85.7s MODIFIED
kind: Pod
metadata:
  name: loop10-szmpj
  creationTimestamp: '2026-12-26T19:27:08Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:08Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:12Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:28:34Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 3
    state:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:28:23Z', finishedAt: '2026-12-26T19:28:33Z'}
    lastState:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:27:46Z', finishedAt: '2026-12-26T19:27:56Z'}
