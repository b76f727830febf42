# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: init-loop, creationTimestamp: '2026-12-26T19:37:07Z'}
status: {}
--- # +0.0s MODIFIED
kind: Pod
metadata:
  name: init-loop-xwxjh
  creationTimestamp: '2026-12-26T19:37:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  initContainers:
  - {name: init}
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.2s MODIFIED
kind: Pod
metadata:
  name: init-loop-xwxjh
  creationTimestamp: '2026-12-26T19:37:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  initContainers:
  - {name: init}
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:37:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:37:07Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:37:07Z'}
  initContainerStatuses:
  - name: init
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
--- # +2.2s MODIFIED
kind: Pod
metadata:
  name: init-loop-xwxjh
  creationTimestamp: '2026-12-26T19:37:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  initContainers:
  - {name: init}
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:37:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:37:09Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:37:07Z'}
  initContainerStatuses:
  - name: init
    ready: false
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:37:09Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
--- # +3.3s MODIFIED
kind: Pod
metadata:
  name: init-loop-xwxjh
  creationTimestamp: '2026-12-26T19:37:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  initContainers:
  - {name: init}
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:37:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:37:09Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:37:07Z'}
  initContainerStatuses:
  - name: init
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 7, reason: Error, startedAt: '2026-12-26T19:37:09Z', finishedAt: '2026-12-26T19:37:10Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
--- # +4.3s MODIFIED
kind: Pod
metadata:
  name: init-loop-xwxjh
  creationTimestamp: '2026-12-26T19:37:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  initContainers:
  - {name: init}
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:37:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:37:09Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:37:07Z'}
  initContainerStatuses:
  - name: init
    ready: false
    restartCount: 1
    state:
      running: {startedAt: '2026-12-26T19:37:11Z'}
    lastState:
      terminated: {exitCode: 7, reason: Error, startedAt: '2026-12-26T19:37:09Z', finishedAt: '2026-12-26T19:37:10Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
--- # +5.5s MODIFIED
kind: Pod
metadata:
  name: init-loop-xwxjh
  creationTimestamp: '2026-12-26T19:37:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  initContainers:
  - {name: init}
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:37:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:37:09Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:37:07Z'}
  initContainerStatuses:
  - name: init
    ready: false
    restartCount: 1
    state:
      terminated: {exitCode: 7, reason: Error, startedAt: '2026-12-26T19:37:11Z', finishedAt: '2026-12-26T19:37:12Z'}
    lastState:
      terminated: {exitCode: 7, reason: Error, startedAt: '2026-12-26T19:37:09Z', finishedAt: '2026-12-26T19:37:10Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
--- # +19.9s MODIFIED
kind: Pod
metadata:
  name: init-loop-xwxjh
  creationTimestamp: '2026-12-26T19:37:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  initContainers:
  - {name: init}
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:37:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:37:09Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:37:07Z'}
  initContainerStatuses:
  - name: init
    ready: false
    restartCount: 1
    state:
      waiting: {reason: CrashLoopBackOff, message: back-off 10s restarting failed container=init pod=init-loop-xwxjh_default(4812bbe0-e836-4986-a50c-429d9bbaada1)}
    lastState:
      terminated: {exitCode: 7, reason: Error, startedAt: '2026-12-26T19:37:11Z', finishedAt: '2026-12-26T19:37:12Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
--- # +20.5s MODIFIED
kind: Pod
metadata:
  name: init-loop-xwxjh
  creationTimestamp: '2026-12-26T19:37:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  initContainers:
  - {name: init}
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:37:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:37:09Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:37:07Z'}
  initContainerStatuses:
  - name: init
    ready: false
    restartCount: 2
    state:
      running: {startedAt: '2026-12-26T19:37:27Z'}
    lastState:
      terminated: {exitCode: 7, reason: Error, startedAt: '2026-12-26T19:37:11Z', finishedAt: '2026-12-26T19:37:12Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
--- # +21.5s MODIFIED
kind: Pod
metadata:
  name: init-loop-xwxjh
  creationTimestamp: '2026-12-26T19:37:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  initContainers:
  - {name: init}
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:37:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:37:09Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:37:07Z'}
  initContainerStatuses:
  - name: init
    ready: false
    restartCount: 2
    state:
      terminated: {exitCode: 7, reason: Error, startedAt: '2026-12-26T19:37:27Z', finishedAt: '2026-12-26T19:37:28Z'}
    lastState:
      terminated: {exitCode: 7, reason: Error, startedAt: '2026-12-26T19:37:11Z', finishedAt: '2026-12-26T19:37:12Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
--- # +31.9s MODIFIED
kind: Pod
metadata:
  name: init-loop-xwxjh
  creationTimestamp: '2026-12-26T19:37:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  initContainers:
  - {name: init}
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:37:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:37:09Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:37:07Z'}
  initContainerStatuses:
  - name: init
    ready: false
    restartCount: 2
    state:
      waiting: {reason: CrashLoopBackOff, message: back-off 20s restarting failed container=init pod=init-loop-xwxjh_default(4812bbe0-e836-4986-a50c-429d9bbaada1)}
    lastState:
      terminated: {exitCode: 7, reason: Error, startedAt: '2026-12-26T19:37:27Z', finishedAt: '2026-12-26T19:37:28Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
--- # +47.6s MODIFIED
kind: Pod
metadata:
  name: init-loop-xwxjh
  creationTimestamp: '2026-12-26T19:37:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  initContainers:
  - {name: init}
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:37:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:37:09Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:37:07Z'}
  initContainerStatuses:
  - name: init
    ready: false
    restartCount: 3
    state:
      running: {startedAt: '2026-12-26T19:37:54Z'}
    lastState:
      terminated: {exitCode: 7, reason: Error, startedAt: '2026-12-26T19:37:27Z', finishedAt: '2026-12-26T19:37:28Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
--- # +48.6s MODIFIED
kind: Pod
metadata:
  name: init-loop-xwxjh
  creationTimestamp: '2026-12-26T19:37:07Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: n1
  restartPolicy: OnFailure
  initContainers:
  - {name: init}
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-26T19:37:07Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:37:09Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:37:07Z'}
  initContainerStatuses:
  - name: init
    ready: false
    restartCount: 3
    state:
      terminated: {exitCode: 7, reason: Error, startedAt: '2026-12-26T19:37:54Z', finishedAt: '2026-12-26T19:37:55Z'}
    lastState:
      terminated: {exitCode: 7, reason: Error, startedAt: '2026-12-26T19:37:27Z', finishedAt: '2026-12-26T19:37:28Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
