# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: job, creationTimestamp: '2026-12-27T06:18:05Z'}
status: {}
--- # +0.3s ADDED
kind: Pod
metadata:
  name: job-htsjw
  creationTimestamp: '2026-12-27T06:18:05Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker2
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.5s MODIFIED
kind: Pod
metadata:
  name: job-htsjw
  creationTimestamp: '2026-12-27T06:18:05Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker2
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Failed, reason: TopologyAffinityError, message: 'Pod was rejected: Resources cannot be allocated with Topology locality', startTime: '2026-12-27T06:18:05Z'}
--- # +1.3s MODIFIED
kind: Job
metadata: {name: job, creationTimestamp: '2026-12-27T06:18:05Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-27T06:18:06Z'}
--- # +1.4s MODIFIED
kind: Pod
metadata: {name: job-htsjw, creationTimestamp: '2026-12-27T06:18:05Z'}
spec:
  nodeName: real-worker2
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Failed, reason: TopologyAffinityError, message: 'Pod was rejected: Resources cannot be allocated with Topology locality', startTime: '2026-12-27T06:18:05Z'}
--- # +1.5s MODIFIED
kind: Job
metadata: {name: job, creationTimestamp: '2026-12-27T06:18:05Z'}
status:
  conditions:
  - {type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-27T06:18:06Z'}
  - {type: Failed, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-12-27T06:18:06Z'}
