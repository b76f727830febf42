# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.1s MODIFIED
kind: Pod
metadata:
  name: forced-hdw7m
  creationTimestamp: '2026-12-26T19:24:00Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.3s MODIFIED
kind: Pod
metadata:
  name: forced-hdw7m
  creationTimestamp: '2026-12-26T19:24:00Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:24:00Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:24:00Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:24:00Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +16.2s MODIFIED
kind: Pod
metadata:
  name: forced-hdw7m
  creationTimestamp: '2026-12-26T19:24:00Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:24:00Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:24:16Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:24:16Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:24:16Z'}
--- # +30.8s MODIFIED
kind: Pod
metadata: {name: forced-hdw7m, creationTimestamp: '2026-12-26T19:24:00Z', deletionTimestamp: '2026-12-26T19:26:01Z', deletionGracePeriodSeconds: 90}
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:24:00Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:24:16Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:24:16Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:24:16Z'}
