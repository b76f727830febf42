# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: oom-child, creationTimestamp: '2026-12-26T19:24:11Z'}
status: {}
--- # +0.2s MODIFIED
kind: Pod
metadata:
  name: oom-child-csshk
  creationTimestamp: '2026-12-26T19:24:11Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.5s MODIFIED
kind: Pod
metadata:
  name: oom-child-csshk
  creationTimestamp: '2026-12-26T19:24:11Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:24:11Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:24:11Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:24:11Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +8.4s MODIFIED
kind: Pod
metadata:
  name: oom-child-csshk
  creationTimestamp: '2026-12-26T19:24:11Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:24:11Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:24:19Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:24:19Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:24:18Z'}
--- # +13.8s MODIFIED
kind: Pod
metadata:
  name: oom-child-csshk
  creationTimestamp: '2026-12-26T19:24:11Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:24:11Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:24:19Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:24:25Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 0, reason: OOMKilled, startedAt: '2026-12-26T19:24:18Z', finishedAt: '2026-12-26T19:24:22Z'}
--- # +19.7s MODIFIED
kind: Pod
metadata:
  name: oom-child-csshk
  creationTimestamp: '2026-12-26T19:24:11Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Succeeded
  startTime: '2026-12-26T19:24:11Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:24:31Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:24:25Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 0, reason: OOMKilled, startedAt: '2026-12-26T19:24:18Z', finishedAt: '2026-12-26T19:24:22Z'}
--- # +20.7s MODIFIED
kind: Job
metadata: {name: oom-child, creationTimestamp: '2026-12-26T19:24:11Z'}
status:
  conditions:
  - {type: SuccessCriteriaMet, status: 'True', reason: CompletionsReached, message: Reached expected number of succeeded pods, lastTransitionTime: '2026-12-26T19:24:32Z'}
--- # +20.8s MODIFIED
kind: Job
metadata: {name: oom-child, creationTimestamp: '2026-12-26T19:24:11Z'}
status:
  succeeded: 1
  conditions:
  - {type: SuccessCriteriaMet, status: 'True', reason: CompletionsReached, message: Reached expected number of succeeded pods, lastTransitionTime: '2026-12-26T19:24:32Z'}
  - {type: Complete, status: 'True', reason: CompletionsReached, message: Reached expected number of succeeded pods, lastTransitionTime: '2026-12-26T19:24:32Z'}
