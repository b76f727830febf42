# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: drain-exit0-policy, creationTimestamp: '2026-12-26T19:27:06Z'}
status: {}
--- # +0.1s MODIFIED
kind: Pod
metadata:
  name: drain-exit0-policy-ftllq
  creationTimestamp: '2026-12-26T19:27:06Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.3s MODIFIED
kind: Pod
metadata:
  name: drain-exit0-policy-ftllq
  creationTimestamp: '2026-12-26T19:27:06Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:27:06Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:27:06Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:27:06Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +8.2s MODIFIED
kind: Pod
metadata:
  name: drain-exit0-policy-ftllq
  creationTimestamp: '2026-12-26T19:27:06Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:06Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:14Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:27:14Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:27:13Z'}
--- # +15.0s MODIFIED
kind: Pod
metadata:
  name: drain-exit0-policy-ftllq
  creationTimestamp: '2026-12-26T19:27:06Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:27:06Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:14Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:27:14Z'}
  - {type: DisruptionTarget, status: 'True', lastTransitionTime: '2026-12-26T19:27:21Z', reason: EvictionByEvictionAPI, message: 'Eviction API: evicting'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:27:13Z'}
--- # +15.1s MODIFIED
kind: Pod
metadata:
  name: drain-exit0-policy-ftllq
  creationTimestamp: '2026-12-26T19:27:06Z'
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
  startTime: '2026-12-26T19:27:06Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:14Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:27:14Z'}
  - {type: DisruptionTarget, status: 'True', lastTransitionTime: '2026-12-26T19:27:21Z', reason: EvictionByEvictionAPI, message: 'Eviction API: evicting'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:27:13Z'}
--- # +15.8s MODIFIED
kind: Pod
metadata:
  name: drain-exit0-policy-ftllq
  creationTimestamp: '2026-12-26T19:27:06Z'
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
  startTime: '2026-12-26T19:27:06Z'
  conditions:
  - {type: DisruptionTarget, status: 'True', lastTransitionTime: '2026-12-26T19:27:21Z', reason: EvictionByEvictionAPI, message: 'Eviction API: evicting'}
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:27:14Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:27:14Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:27:13Z'}
--- # +19.3s MODIFIED
kind: Pod
metadata:
  name: drain-exit0-policy-ftllq
  creationTimestamp: '2026-12-26T19:27:06Z'
  deletionTimestamp: '2026-12-26T19:27:51Z'
  deletionGracePeriodSeconds: 30
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Succeeded
  startTime: '2026-12-26T19:27:06Z'
  conditions:
  - {type: DisruptionTarget, status: 'True', lastTransitionTime: '2026-12-26T19:27:21Z', reason: EvictionByEvictionAPI, message: 'Eviction API: evicting'}
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:27:25Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:27:25Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2026-12-26T19:27:13Z', finishedAt: '2026-12-26T19:27:24Z'}
--- # +20.2s MODIFIED
kind: Pod
metadata:
  name: drain-exit0-policy-ftllq
  creationTimestamp: '2026-12-26T19:27:06Z'
  deletionTimestamp: '2026-12-26T19:27:26Z'
  deletionGracePeriodSeconds: 0
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Succeeded
  startTime: '2026-12-26T19:27:06Z'
  conditions:
  - {type: DisruptionTarget, status: 'True', lastTransitionTime: '2026-12-26T19:27:21Z', reason: EvictionByEvictionAPI, message: 'Eviction API: evicting'}
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:27:25Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:27:25Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2026-12-26T19:27:13Z', finishedAt: '2026-12-26T19:27:24Z'}
--- # +20.3s MODIFIED
kind: Job
metadata: {name: drain-exit0-policy, creationTimestamp: '2026-12-26T19:27:06Z'}
status:
  conditions:
  - {type: SuccessCriteriaMet, status: 'True', reason: CompletionsReached, message: Reached expected number of succeeded pods, lastTransitionTime: '2026-12-26T19:27:26Z'}
--- # +20.4s DELETED
kind: Pod
metadata:
  name: drain-exit0-policy-ftllq
  creationTimestamp: '2026-12-26T19:27:06Z'
  deletionTimestamp: '2026-12-26T19:27:26Z'
  deletionGracePeriodSeconds: 0
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Succeeded
  startTime: '2026-12-26T19:27:06Z'
  conditions:
  - {type: DisruptionTarget, status: 'True', lastTransitionTime: '2026-12-26T19:27:21Z', reason: EvictionByEvictionAPI, message: 'Eviction API: evicting'}
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:27:25Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:27:25Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2026-12-26T19:27:13Z', finishedAt: '2026-12-26T19:27:24Z'}
--- # +20.4s MODIFIED
kind: Job
metadata: {name: drain-exit0-policy, creationTimestamp: '2026-12-26T19:27:06Z'}
status:
  succeeded: 1
  conditions:
  - {type: SuccessCriteriaMet, status: 'True', reason: CompletionsReached, message: Reached expected number of succeeded pods, lastTransitionTime: '2026-12-26T19:27:26Z'}
  - {type: Complete, status: 'True', reason: CompletionsReached, message: Reached expected number of succeeded pods, lastTransitionTime: '2026-12-26T19:27:26Z'}
