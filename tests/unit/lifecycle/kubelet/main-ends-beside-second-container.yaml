# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: job, creationTimestamp: '2026-12-27T06:18:25Z'}
status: {}
--- # +0.1s MODIFIED
kind: Pod
metadata:
  name: job-qk7pp
  creationTimestamp: '2026-12-27T06:18:26Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
  - {name: mesh-agent}
status: {phase: Pending}
--- # +0.1s MODIFIED
kind: Pod
metadata:
  name: job-qk7pp
  creationTimestamp: '2026-12-27T06:18:26Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
  - {name: mesh-agent}
status:
  phase: Pending
  startTime: '2026-12-27T06:18:26Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T06:18:26Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:18:26Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
  - name: mesh-agent
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +1.7s MODIFIED
kind: Pod
metadata:
  name: job-qk7pp
  creationTimestamp: '2026-12-27T06:18:26Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
  - {name: mesh-agent}
status:
  phase: Running
  startTime: '2026-12-27T06:18:26Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-27T06:18:27Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-27T06:18:27Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-27T06:18:26Z'}
  - name: mesh-agent
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-27T06:18:26Z'}
--- # +3.8s MODIFIED
kind: Pod
metadata:
  name: job-qk7pp
  creationTimestamp: '2026-12-27T06:18:26Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - {name: main}
  - {name: mesh-agent}
status:
  phase: Running
  startTime: '2026-12-27T06:18:26Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-27T06:18:27Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:18:29Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2026-12-27T06:18:26Z', finishedAt: '2026-12-27T06:18:28Z'}
  - name: mesh-agent
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-27T06:18:26Z'}
