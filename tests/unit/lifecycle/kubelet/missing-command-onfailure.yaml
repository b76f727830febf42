# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: nocommand-onfailure, creationTimestamp: '2026-12-26T19:37:06Z'}
status: {}
--- # +0.3s MODIFIED
kind: Pod
metadata:
  name: nocommand-onfailure-tc9w6
  creationTimestamp: '2026-12-26T19:37:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.4s MODIFIED
kind: Pod
metadata:
  name: nocommand-onfailure-tc9w6
  creationTimestamp: '2026-12-26T19:37:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:37:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:37:07Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:37:07Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +3.0s MODIFIED
kind: Pod
metadata:
  name: nocommand-onfailure-tc9w6
  creationTimestamp: '2026-12-26T19:37:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:37:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:37:09Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:37:07Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: RunContainerError, message: 'failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed: unable to start container process: exec:
          "pythn": executable file not found in $PATH: unknown'}
    lastState:
      terminated: {exitCode: 128, reason: StartError, message: 'failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed: unable to start container process:
          exec: "pythn": executable file not found in $PATH: unknown', startedAt: '1970-01-01T00:00:00Z', finishedAt: '2026-12-26T19:37:09Z'}
--- # +4.1s MODIFIED
kind: Pod
metadata:
  name: nocommand-onfailure-tc9w6
  creationTimestamp: '2026-12-26T19:37:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:37:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:37:09Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:37:07Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 1
    state:
      waiting: {reason: RunContainerError, message: 'failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed: unable to start container process: exec:
          "pythn": executable file not found in $PATH: unknown'}
    lastState:
      terminated: {exitCode: 128, reason: StartError, message: 'failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed: unable to start container process:
          exec: "pythn": executable file not found in $PATH: unknown', startedAt: '1970-01-01T00:00:00Z', finishedAt: '2026-12-26T19:37:10Z'}
--- # +18.6s MODIFIED
kind: Pod
metadata:
  name: nocommand-onfailure-tc9w6
  creationTimestamp: '2026-12-26T19:37:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:37:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:37:09Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:37:07Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 1
    state:
      waiting: {reason: CrashLoopBackOff, message: back-off 10s restarting failed container=main pod=nocommand-onfailure-tc9w6_default(aae8cbbe-1665-4b7b-bf9e-e9962da79811)}
    lastState:
      terminated: {exitCode: 128, reason: StartError, message: 'failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed: unable to start container process:
          exec: "pythn": executable file not found in $PATH: unknown', startedAt: '1970-01-01T00:00:00Z', finishedAt: '2026-12-26T19:37:10Z'}
--- # +19.2s MODIFIED
kind: Pod
metadata:
  name: nocommand-onfailure-tc9w6
  creationTimestamp: '2026-12-26T19:37:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:37:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:37:09Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:37:07Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 2
    state:
      waiting: {reason: RunContainerError, message: 'failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed: unable to start container process: exec:
          "pythn": executable file not found in $PATH: unknown'}
    lastState:
      terminated: {exitCode: 128, reason: StartError, message: 'failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed: unable to start container process:
          exec: "pythn": executable file not found in $PATH: unknown', startedAt: '1970-01-01T00:00:00Z', finishedAt: '2026-12-26T19:37:25Z'}
--- # +30.6s MODIFIED
kind: Pod
metadata:
  name: nocommand-onfailure-tc9w6
  creationTimestamp: '2026-12-26T19:37:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:37:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:37:09Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:37:07Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 2
    state:
      waiting: {reason: CrashLoopBackOff, message: back-off 20s restarting failed container=main pod=nocommand-onfailure-tc9w6_default(aae8cbbe-1665-4b7b-bf9e-e9962da79811)}
    lastState:
      terminated: {exitCode: 128, reason: StartError, message: 'failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed: unable to start container process:
          exec: "pythn": executable file not found in $PATH: unknown', startedAt: '1970-01-01T00:00:00Z', finishedAt: '2026-12-26T19:37:25Z'}
--- # +46.3s MODIFIED
kind: Pod
metadata:
  name: nocommand-onfailure-tc9w6
  creationTimestamp: '2026-12-26T19:37:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:37:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:37:09Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:37:07Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 3
    state:
      waiting: {reason: RunContainerError, message: 'failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed: unable to start container process: exec:
          "pythn": executable file not found in $PATH: unknown'}
    lastState:
      terminated: {exitCode: 128, reason: StartError, message: 'failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed: unable to start container process:
          exec: "pythn": executable file not found in $PATH: unknown', startedAt: '1970-01-01T00:00:00Z', finishedAt: '2026-12-26T19:37:52Z'}
--- # +59.6s MODIFIED
kind: Pod
metadata:
  name: nocommand-onfailure-tc9w6
  creationTimestamp: '2026-12-26T19:37:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  containers:
  - {name: main}
status:
  phase: Running
  startTime: '2026-12-26T19:37:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:37:09Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:37:07Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 3
    state:
      waiting: {reason: CrashLoopBackOff, message: back-off 40s restarting failed container=main pod=nocommand-onfailure-tc9w6_default(aae8cbbe-1665-4b7b-bf9e-e9962da79811)}
    lastState:
      terminated: {exitCode: 128, reason: StartError, message: 'failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed: unable to start container process:
          exec: "pythn": executable file not found in $PATH: unknown', startedAt: '1970-01-01T00:00:00Z', finishedAt: '2026-12-26T19:37:52Z'}
