# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: job, creationTimestamp: '2026-12-27T06:18:32Z'}
status: {}
--- # +0.1s MODIFIED
kind: Pod
metadata:
  name: job-629sn
  creationTimestamp: '2026-12-27T06:18:32Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - name: main
    restartPolicy: Never
    restartPolicyRules:
    - action: Restart
      exitCodes:
        operator: In
        values: [7]
status: {phase: Pending}
--- # +0.1s MODIFIED
kind: Pod
metadata:
  name: job-629sn
  creationTimestamp: '2026-12-27T06:18:32Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - name: main
    restartPolicy: Never
    restartPolicyRules:
    - action: Restart
      exitCodes:
        operator: In
        values: [7]
status:
  phase: Pending
  startTime: '2026-12-27T06:18:32Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T06:18:32Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:18:32Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +1.7s MODIFIED
kind: Pod
metadata:
  name: job-629sn
  creationTimestamp: '2026-12-27T06:18:32Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - name: main
    restartPolicy: Never
    restartPolicyRules:
    - action: Restart
      exitCodes:
        operator: In
        values: [7]
status:
  phase: Running
  startTime: '2026-12-27T06:18:32Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-27T06:18:33Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-27T06:18:33Z'}
  containerStatuses:
  - name: main
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-27T06:18:33Z'}
--- # +3.7s MODIFIED
kind: Pod
metadata:
  name: job-629sn
  creationTimestamp: '2026-12-27T06:18:32Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - name: main
    restartPolicy: Never
    restartPolicyRules:
    - action: Restart
      exitCodes:
        operator: In
        values: [7]
status:
  phase: Running
  startTime: '2026-12-27T06:18:32Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-27T06:18:33Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:18:35Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 7, reason: Error, startedAt: '2026-12-27T06:18:33Z', finishedAt: '2026-12-27T06:18:35Z'}
--- # +4.6s MODIFIED
kind: Pod
metadata:
  name: job-629sn
  creationTimestamp: '2026-12-27T06:18:32Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - name: main
    restartPolicy: Never
    restartPolicyRules:
    - action: Restart
      exitCodes:
        operator: In
        values: [7]
status:
  phase: Running
  startTime: '2026-12-27T06:18:32Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-27T06:18:33Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:18:35Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 1
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2026-12-27T06:18:36Z', finishedAt: '2026-12-27T06:18:36Z'}
    lastState:
      terminated: {exitCode: 7, reason: Error, startedAt: '2026-12-27T06:18:33Z', finishedAt: '2026-12-27T06:18:35Z'}
--- # +5.6s MODIFIED
kind: Pod
metadata:
  name: job-629sn
  creationTimestamp: '2026-12-27T06:18:32Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - name: main
    restartPolicy: Never
    restartPolicyRules:
    - action: Restart
      exitCodes:
        operator: In
        values: [7]
status:
  phase: Running
  startTime: '2026-12-27T06:18:32Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-27T06:18:33Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:18:35Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 1
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2026-12-27T06:18:36Z', finishedAt: '2026-12-27T06:18:36Z'}
--- # +5.9s MODIFIED
kind: Pod
metadata:
  name: job-629sn
  creationTimestamp: '2026-12-27T06:18:32Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - name: main
    restartPolicy: Never
    restartPolicyRules:
    - action: Restart
      exitCodes:
        operator: In
        values: [7]
status:
  phase: Succeeded
  startTime: '2026-12-27T06:18:32Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T06:18:38Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:18:35Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 1
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2026-12-27T06:18:36Z', finishedAt: '2026-12-27T06:18:36Z'}
--- # +6.7s MODIFIED
kind: Job
metadata: {name: job, creationTimestamp: '2026-12-27T06:18:32Z'}
status:
  conditions:
  - {type: SuccessCriteriaMet, status: 'True', reason: CompletionsReached, message: Reached expected number of succeeded pods, lastTransitionTime: '2026-12-27T06:18:38Z'}
--- # +6.7s MODIFIED
kind: Pod
metadata: {name: job-629sn, creationTimestamp: '2026-12-27T06:18:32Z'}
spec:
  nodeName: real-worker
  restartPolicy: Never
  containers:
  - name: main
    restartPolicy: Never
    restartPolicyRules:
    - action: Restart
      exitCodes:
        operator: In
        values: [7]
status:
  phase: Succeeded
  startTime: '2026-12-27T06:18:32Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T06:18:38Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:18:35Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 1
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2026-12-27T06:18:36Z', finishedAt: '2026-12-27T06:18:36Z'}
--- # +6.7s MODIFIED
kind: Job
metadata: {name: job, creationTimestamp: '2026-12-27T06:18:32Z'}
status:
  succeeded: 1
  conditions:
  - {type: SuccessCriteriaMet, status: 'True', reason: CompletionsReached, message: Reached expected number of succeeded pods, lastTransitionTime: '2026-12-27T06:18:38Z'}
  - {type: Complete, status: 'True', reason: CompletionsReached, message: Reached expected number of succeeded pods, lastTransitionTime: '2026-12-27T06:18:38Z'}
