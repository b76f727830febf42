# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: loop1, creationTimestamp: '2026-12-26T19:27:07Z'}
status: {}
--- # +0.2s MODIFIED
kind: Pod
metadata:
  name: loop1-hzn28
  creationTimestamp: '2026-12-26T19:27:07Z'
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
  name: loop1-hzn28
  creationTimestamp: '2026-12-26T19:27:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:27:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:27:07Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:27:07Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +5.3s MODIFIED
kind: Pod
metadata:
  name: loop1-hzn28
  creationTimestamp: '2026-12-26T19:27:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:12Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:27:12Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:27:11Z'}
--- # +6.3s MODIFIED
kind: Pod
metadata:
  name: loop1-hzn28
  creationTimestamp: '2026-12-26T19:27:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:12Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:27:13Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:27:11Z', finishedAt: '2026-12-26T19:27:13Z'}
--- # +7.2s MODIFIED
kind: Pod
metadata:
  name: loop1-hzn28
  creationTimestamp: '2026-12-26T19:27:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:12Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:27:14Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 1
    state:
      running: {startedAt: '2026-12-26T19:27:14Z'}
    lastState:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:27:11Z', finishedAt: '2026-12-26T19:27:13Z'}
--- # +8.3s MODIFIED
kind: Pod
metadata:
  name: loop1-hzn28
  creationTimestamp: '2026-12-26T19:27:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:12Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:27:15Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 1
    state:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:27:14Z', finishedAt: '2026-12-26T19:27:15Z'}
    lastState:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:27:11Z', finishedAt: '2026-12-26T19:27:13Z'}
--- # +9.4s MODIFIED
kind: Pod
metadata:
  name: loop1-hzn28
  creationTimestamp: '2026-12-26T19:27:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:12Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:27:15Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 1
    state:
      waiting: {reason: CrashLoopBackOff, message: back-off 10s restarting failed container=main pod=loop1-hzn28_default(0e33d2fb-1c76-4169-bfd7-ba0e74f23f0f)}
    lastState:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:27:14Z', finishedAt: '2026-12-26T19:27:15Z'}
--- # +20.6s MODIFIED
kind: Pod
metadata:
  name: loop1-hzn28
  creationTimestamp: '2026-12-26T19:27:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:12Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:27:28Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 2
    state:
      running: {startedAt: '2026-12-26T19:27:27Z'}
    lastState:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:27:14Z', finishedAt: '2026-12-26T19:27:15Z'}
--- # +21.6s MODIFIED
kind: Pod
metadata:
  name: loop1-hzn28
  creationTimestamp: '2026-12-26T19:27:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:12Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:27:29Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 2
    state:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:27:27Z', finishedAt: '2026-12-26T19:27:28Z'}
    lastState:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:27:14Z', finishedAt: '2026-12-26T19:27:15Z'}
--- # +32.0s MODIFIED
kind: Pod
metadata:
  name: loop1-hzn28
  creationTimestamp: '2026-12-26T19:27:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:12Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:27:29Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 2
    state:
      waiting: {reason: CrashLoopBackOff, message: back-off 20s restarting failed container=main pod=loop1-hzn28_default(0e33d2fb-1c76-4169-bfd7-ba0e74f23f0f)}
    lastState:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:27:27Z', finishedAt: '2026-12-26T19:27:28Z'}
--- # +43.4s MODIFIED
kind: Pod
metadata:
  name: loop1-hzn28
  creationTimestamp: '2026-12-26T19:27:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:12Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:27:50Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 3
    state:
      running: {startedAt: '2026-12-26T19:27:50Z'}
    lastState:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:27:27Z', finishedAt: '2026-12-26T19:27:28Z'}
--- # +44.4s MODIFIED
kind: Pod
metadata:
  name: loop1-hzn28
  creationTimestamp: '2026-12-26T19:27:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:12Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:27:51Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 3
    state:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:27:50Z', finishedAt: '2026-12-26T19:27:51Z'}
    lastState:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:27:27Z', finishedAt: '2026-12-26T19:27:28Z'}
--- # +59.0s MODIFIED
kind: Pod
metadata:
  name: loop1-hzn28
  creationTimestamp: '2026-12-26T19:27:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:12Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:27:51Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 3
    state:
      waiting: {reason: CrashLoopBackOff, message: back-off 40s restarting failed container=main pod=loop1-hzn28_default(0e33d2fb-1c76-4169-bfd7-ba0e74f23f0f)}
    lastState:
      terminated: {exitCode: 3, reason: Error, startedAt: '2026-12-26T19:27:50Z', finishedAt: '2026-12-26T19:27:51Z'}
