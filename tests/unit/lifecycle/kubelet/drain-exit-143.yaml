# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: drain-job, creationTimestamp: '2026-12-26T19:27:04Z'}
status: {}
--- # +0.1s MODIFIED
kind: Pod
metadata:
  name: drain-job-66vdm
  creationTimestamp: '2026-12-26T19:27:04Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.2s MODIFIED
kind: Pod
metadata:
  name: drain-job-66vdm
  creationTimestamp: '2026-12-26T19:27:04Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:27:04Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:27:04Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:27:04Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +8.6s MODIFIED
kind: Pod
metadata:
  name: drain-job-66vdm
  creationTimestamp: '2026-12-26T19:27:04Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:04Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:13Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:27:13Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:27:11Z'}
--- # +16.7s MODIFIED
kind: Pod
metadata:
  name: drain-job-66vdm
  creationTimestamp: '2026-12-26T19:27:04Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:04Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:13Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:27:13Z'}
  - {type: DisruptionTarget, status: 'True', lastTransitionTime: '2026-12-26T19:27:21Z', reason: EvictionByEvictionAPI, message: 'Eviction API: evicting'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:27:11Z'}
--- # +16.8s MODIFIED
kind: Pod
metadata:
  name: drain-job-66vdm
  creationTimestamp: '2026-12-26T19:27:04Z'
  deletionTimestamp: '2026-12-26T19:27:51Z'
  deletionGracePeriodSeconds: 30
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:04Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:13Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:27:13Z'}
  - {type: DisruptionTarget, status: 'True', lastTransitionTime: '2026-12-26T19:27:21Z', reason: EvictionByEvictionAPI, message: 'Eviction API: evicting'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:27:11Z'}
--- # +17.9s MODIFIED
kind: Job
metadata: {name: drain-job, creationTimestamp: '2026-12-26T19:27:04Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:27:22Z'}
--- # +18.1s MODIFIED
kind: Pod
metadata: {name: drain-job-66vdm, creationTimestamp: '2026-12-26T19:27:04Z', deletionTimestamp: '2026-12-26T19:27:51Z', deletionGracePeriodSeconds: 30}
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:04Z'
  conditions:
  - {type: DisruptionTarget, status: 'True', lastTransitionTime: '2026-12-26T19:27:21Z', reason: EvictionByEvictionAPI, message: 'Eviction API: evicting'}
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:13Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:27:13Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:27:11Z'}
