# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: deadline-pod, creationTimestamp: '2026-12-26T19:16:01Z'}
status: {}
--- # +0.1s MODIFIED
kind: Pod
metadata:
  name: deadline-pod-6zspg
  creationTimestamp: '2026-12-26T19:16:01Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.9s MODIFIED
kind: Pod
metadata:
  name: deadline-pod-6zspg
  creationTimestamp: '2026-12-26T19:16:01Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:16:02Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:16:02Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:02Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +4.2s MODIFIED
kind: Pod
metadata:
  name: deadline-pod-6zspg
  creationTimestamp: '2026-12-26T19:16:01Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:16:02Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:16:05Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:16:05Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:16:05Z'}
--- # +26.0s MODIFIED
kind: Pod
metadata:
  name: deadline-pod-6zspg
  creationTimestamp: '2026-12-26T19:16:01Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:16:02Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:16:05Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:27Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:16:05Z'}
--- # +29.8s MODIFIED
kind: Pod
metadata:
  name: deadline-pod-6zspg
  creationTimestamp: '2026-12-26T19:16:01Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Failed
  reason: DeadlineExceeded
  message: Pod was active on the node longer than the specified deadline
  startTime: '2026-12-26T19:16:02Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:16:31Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:27Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-26T19:16:05Z', finishedAt: '2026-12-26T19:16:31Z'}
--- # +30.8s MODIFIED
kind: Job
metadata: {name: deadline-pod, creationTimestamp: '2026-12-26T19:16:01Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:16:32Z'}
--- # +30.9s MODIFIED
kind: Job
metadata: {name: deadline-pod, creationTimestamp: '2026-12-26T19:16:01Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:16:32Z'}
  - {type: Failed, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:16:32Z'}
