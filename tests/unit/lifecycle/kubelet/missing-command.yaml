# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: nocommand, creationTimestamp: '2026-12-26T19:16:00Z'}
status: {}
--- # +0.1s MODIFIED
kind: Pod
metadata:
  name: nocommand-mbqks
  creationTimestamp: '2026-12-26T19:16:01Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.4s MODIFIED
kind: Pod
metadata:
  name: nocommand-mbqks
  creationTimestamp: '2026-12-26T19:16:01Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:16:01Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:16:01Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:01Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +4.8s MODIFIED
kind: Pod
metadata:
  name: nocommand-mbqks
  creationTimestamp: '2026-12-26T19:16:01Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:16:01Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:16:05Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:01Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 128, reason: StartError, message: 'failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed: unable to start container process:
          exec: "pythn": executable file not found in $PATH: unknown', startedAt: '1970-01-01T00:00:00Z', finishedAt: '2026-12-26T19:16:05Z'}
--- # +5.9s MODIFIED
kind: Pod
metadata:
  name: nocommand-mbqks
  creationTimestamp: '2026-12-26T19:16:01Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Failed
  startTime: '2026-12-26T19:16:01Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:16:06Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:01Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 128, reason: StartError, message: 'failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed: unable to start container process:
          exec: "pythn": executable file not found in $PATH: unknown', startedAt: '1970-01-01T00:00:00Z', finishedAt: '2026-12-26T19:16:05Z'}
--- # +7.0s MODIFIED
kind: Job
metadata: {name: nocommand, creationTimestamp: '2026-12-26T19:16:00Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:16:07Z'}
--- # +7.0s MODIFIED
kind: Job
metadata: {name: nocommand, creationTimestamp: '2026-12-26T19:16:00Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:16:07Z'}
  - {type: Failed, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:16:07Z'}
