# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: td, creationTimestamp: '2026-12-26T19:33:26Z'}
status: {}
--- # +0.1s MODIFIED
kind: Pod
metadata:
  name: td-0-rzw5d
  creationTimestamp: '2026-12-26T19:33:26Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.1s MODIFIED
kind: Pod
metadata:
  name: td-0-rzw5d
  creationTimestamp: '2026-12-26T19:33:26Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:33:26Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:33:26Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:33:26Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +0.1s MODIFIED
kind: Pod
metadata:
  name: td-1-l4nkw
  creationTimestamp: '2026-12-26T19:33:26Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.2s MODIFIED
kind: Pod
metadata:
  name: td-1-l4nkw
  creationTimestamp: '2026-12-26T19:33:26Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:33:27Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:33:27Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:33:27Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +2.1s MODIFIED
kind: Pod
metadata:
  name: td-1-l4nkw
  creationTimestamp: '2026-12-26T19:33:26Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:33:27Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:33:28Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:33:28Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:33:28Z'}
--- # +2.1s MODIFIED
kind: Pod
metadata:
  name: td-0-rzw5d
  creationTimestamp: '2026-12-26T19:33:26Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:33:26Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:33:28Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:33:28Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:33:28Z'}
--- # +25.9s MODIFIED
kind: Pod
metadata:
  name: td-0-rzw5d
  creationTimestamp: '2026-12-26T19:33:26Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:33:26Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:33:28Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:33:28Z'}
  - {type: DisruptionTarget, status: 'True', lastTransitionTime: '2026-12-26T19:33:52Z', reason: EvictionByEvictionAPI, message: 'Eviction API: evicting'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:33:28Z'}
--- # +26.0s MODIFIED
kind: Pod
metadata:
  name: td-0-rzw5d
  creationTimestamp: '2026-12-26T19:33:26Z'
  deletionTimestamp: '2026-12-26T19:34:22Z'
  deletionGracePeriodSeconds: 30
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:33:26Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:33:28Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:33:28Z'}
  - {type: DisruptionTarget, status: 'True', lastTransitionTime: '2026-12-26T19:33:52Z', reason: EvictionByEvictionAPI, message: 'Eviction API: evicting'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:33:28Z'}
--- # +26.2s MODIFIED
kind: Pod
metadata:
  name: td-0-rzw5d
  creationTimestamp: '2026-12-26T19:33:26Z'
  deletionTimestamp: '2026-12-26T19:34:22Z'
  deletionGracePeriodSeconds: 30
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:33:26Z'
  conditions:
  - {type: DisruptionTarget, status: 'True', lastTransitionTime: '2026-12-26T19:33:52Z', reason: EvictionByEvictionAPI, message: 'Eviction API: evicting'}
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:33:28Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:33:28Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:33:28Z'}
--- # +57.1s MODIFIED
kind: Pod
metadata: {name: td-0-rzw5d, creationTimestamp: '2026-12-26T19:33:26Z', deletionTimestamp: '2026-12-26T19:34:22Z', deletionGracePeriodSeconds: 30}
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Failed
  startTime: '2026-12-26T19:33:26Z'
  conditions:
  - {type: DisruptionTarget, status: 'True', lastTransitionTime: '2026-12-26T19:33:52Z', reason: EvictionByEvictionAPI, message: 'Eviction API: evicting'}
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:34:23Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:34:23Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-26T19:33:28Z', finishedAt: '2026-12-26T19:34:23Z'}
--- # +57.7s MODIFIED
kind: Pod
metadata: {name: td-0-rzw5d, creationTimestamp: '2026-12-26T19:33:26Z', deletionTimestamp: '2026-12-26T19:34:24Z', deletionGracePeriodSeconds: 0}
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Failed
  startTime: '2026-12-26T19:33:26Z'
  conditions:
  - {type: DisruptionTarget, status: 'True', lastTransitionTime: '2026-12-26T19:33:52Z', reason: EvictionByEvictionAPI, message: 'Eviction API: evicting'}
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:34:23Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:34:23Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-26T19:33:28Z', finishedAt: '2026-12-26T19:34:23Z'}
--- # +57.7s DELETED
kind: Pod
metadata: {name: td-0-rzw5d, creationTimestamp: '2026-12-26T19:33:26Z', deletionTimestamp: '2026-12-26T19:34:24Z', deletionGracePeriodSeconds: 0}
spec:
  nodeName: n2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Failed
  startTime: '2026-12-26T19:33:26Z'
  conditions:
  - {type: DisruptionTarget, status: 'True', lastTransitionTime: '2026-12-26T19:33:52Z', reason: EvictionByEvictionAPI, message: 'Eviction API: evicting'}
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:34:23Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:34:23Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-26T19:33:28Z', finishedAt: '2026-12-26T19:34:23Z'}
--- # +60.6s MODIFIED
kind: Pod
metadata:
  name: td-1-l4nkw
  creationTimestamp: '2026-12-26T19:33:26Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:33:27Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:33:28Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:34:27Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 1, reason: Error, startedAt: '2026-12-26T19:33:28Z', finishedAt: '2026-12-26T19:34:27Z'}
--- # +61.8s MODIFIED
kind: Pod
metadata:
  name: td-1-l4nkw
  creationTimestamp: '2026-12-26T19:33:26Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Failed
  startTime: '2026-12-26T19:33:27Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:34:28Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:34:27Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 1, reason: Error, startedAt: '2026-12-26T19:33:28Z', finishedAt: '2026-12-26T19:34:27Z'}
