# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: outofcpu, creationTimestamp: '2026-12-26T19:24:02Z'}
status: {}
--- # +0.1s ADDED
kind: Pod
metadata:
  name: outofcpu-2p2d2
  creationTimestamp: '2026-12-26T19:24:02Z'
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
  name: outofcpu-2p2d2
  creationTimestamp: '2026-12-26T19:24:02Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Failed, reason: OutOfcpu, message: 'Pod was rejected: Node didn''t have enough resource: cpu, requested: 3000, used: 220, capacity: 2000', startTime: '2026-12-26T19:24:02Z'}
--- # +1.2s MODIFIED
kind: Job
metadata: {name: outofcpu, creationTimestamp: '2026-12-26T19:24:02Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:24:03Z'}
--- # +1.4s MODIFIED
kind: Job
metadata: {name: outofcpu, creationTimestamp: '2026-12-26T19:24:02Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:24:03Z'}
  - {type: Failed, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-26T19:24:03Z'}
