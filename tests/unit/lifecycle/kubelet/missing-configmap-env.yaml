# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: noconfig-env, creationTimestamp: '2026-12-26T19:16:00Z'}
status: {}
--- # +0.0s MODIFIED
kind: Pod
metadata:
  name: noconfig-env-r626s
  creationTimestamp: '2026-12-26T19:16:00Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.1s MODIFIED
kind: Pod
metadata:
  name: noconfig-env-r626s
  creationTimestamp: '2026-12-26T19:16:00Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:16:00Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:16:00Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:00Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +4.9s MODIFIED
kind: Pod
metadata:
  name: noconfig-env-r626s
  creationTimestamp: '2026-12-26T19:16:00Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:16:00Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:16:05Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:00Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: CreateContainerConfigError, message: configmap "absent" not found}
