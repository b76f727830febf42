# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: storage-exit-0, creationTimestamp: '2026-12-27T07:11:10Z'}
status: {}
--- # +0.2s MODIFIED
kind: Pod
metadata:
  name: storage-exit-0-ptf8b
  creationTimestamp: '2026-12-27T07:11:11Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker2
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.5s MODIFIED
kind: Pod
metadata:
  name: storage-exit-0-ptf8b
  creationTimestamp: '2026-12-27T07:11:11Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-27T07:11:11Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T07:11:11Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T07:11:11Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +2.2s MODIFIED
kind: Pod
metadata:
  name: storage-exit-0-ptf8b
  creationTimestamp: '2026-12-27T07:11:11Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-27T07:11:11Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-27T07:11:12Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-27T07:11:12Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-27T07:11:12Z'}
--- # +51.2s ADDED
kind: Event
metadata: {name: storage-exit-0-ptf8b.18f50ad1c9d4876c, creationTimestamp: '2026-12-27T07:12:02Z'}
reason: Evicted
message: 'Usage of EmptyDir volume "data" exceeds the limit "1Mi". '
lastTimestamp: '2026-12-27T07:12:02Z'
involvedObject: {name: storage-exit-0-ptf8b}
--- # +51.6s MODIFIED
kind: Pod
metadata:
  name: storage-exit-0-ptf8b
  creationTimestamp: '2026-12-27T07:11:11Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Succeeded
  startTime: '2026-12-27T07:11:11Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T07:12:02Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T07:12:02Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2026-12-27T07:11:12Z', finishedAt: '2026-12-27T07:12:02Z'}
--- # +52.6s MODIFIED
kind: Pod
metadata: {name: storage-exit-0-ptf8b, creationTimestamp: '2026-12-27T07:11:11Z'}
spec:
  nodeName: real-worker2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Succeeded
  startTime: '2026-12-27T07:11:11Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T07:12:02Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T07:12:02Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2026-12-27T07:11:12Z', finishedAt: '2026-12-27T07:12:02Z'}
--- # +52.6s MODIFIED
kind: Job
metadata: {name: storage-exit-0, creationTimestamp: '2026-12-27T07:11:10Z'}
status:
  conditions:
  - {type: SuccessCriteriaMet, status: 'True', reason: CompletionsReached, message: Reached expected number of succeeded pods, lastTransitionTime: '2026-12-27T07:12:03Z'}
--- # +52.7s MODIFIED
kind: Job
metadata: {name: storage-exit-0, creationTimestamp: '2026-12-27T07:11:10Z'}
status:
  succeeded: 1
  conditions:
  - {type: SuccessCriteriaMet, status: 'True', reason: CompletionsReached, message: Reached expected number of succeeded pods, lastTransitionTime: '2026-12-27T07:12:03Z'}
  - {type: Complete, status: 'True', reason: CompletionsReached, message: Reached expected number of succeeded pods, lastTransitionTime: '2026-12-27T07:12:03Z'}
