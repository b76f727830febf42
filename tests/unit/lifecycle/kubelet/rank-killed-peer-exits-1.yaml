# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s MODIFIED
kind: Pod
metadata: {name: pd-worker-0, creationTimestamp: '2026-12-26T19:49:30Z'}
spec:
  nodeName: n2
  restartPolicy: Never
  initContainers:
  - {name: init-pytorch}
  containers:
  - {name: pytorch}
status: {phase: Pending}
--- # +0.1s MODIFIED
kind: Pod
metadata: {name: pd-master-0, creationTimestamp: '2026-12-26T19:49:30Z'}
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: pytorch}
status: {phase: Pending}
--- # +0.1s MODIFIED
kind: Pod
metadata: {name: pd-worker-0, creationTimestamp: '2026-12-26T19:49:30Z'}
spec:
  nodeName: n2
  restartPolicy: Never
  initContainers:
  - {name: init-pytorch}
  containers:
  - {name: pytorch}
status:
  phase: Pending
  startTime: '2026-12-26T19:49:30Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:49:30Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:49:30Z'}
  initContainerStatuses:
  - name: init-pytorch
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
  containerStatuses:
  - name: pytorch
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
--- # +0.2s MODIFIED
kind: Pod
metadata: {name: pd-master-0, creationTimestamp: '2026-12-26T19:49:30Z'}
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: pytorch}
status:
  phase: Pending
  startTime: '2026-12-26T19:49:30Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:49:30Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:49:30Z'}
  containerStatuses:
  - name: pytorch
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +2.2s MODIFIED
kind: Pod
metadata: {name: pd-worker-0, creationTimestamp: '2026-12-26T19:49:30Z'}
spec:
  nodeName: n2
  restartPolicy: Never
  initContainers:
  - {name: init-pytorch}
  containers:
  - {name: pytorch}
status:
  phase: Pending
  startTime: '2026-12-26T19:49:30Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:49:32Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:49:30Z'}
  initContainerStatuses:
  - name: init-pytorch
    ready: false
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:49:31Z'}
  containerStatuses:
  - name: pytorch
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
--- # +2.4s MODIFIED
kind: Pod
metadata: {name: pd-master-0, creationTimestamp: '2026-12-26T19:49:30Z'}
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: pytorch}
status:
  phase: Running
  startTime: '2026-12-26T19:49:30Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:49:32Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:49:32Z'}
  containerStatuses:
  - name: pytorch
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:49:31Z'}
--- # +32.3s MODIFIED
kind: Pod
metadata: {name: pd-worker-0, creationTimestamp: '2026-12-26T19:49:30Z'}
spec:
  nodeName: n2
  restartPolicy: Never
  initContainers:
  - {name: init-pytorch}
  containers:
  - {name: pytorch}
status:
  phase: Pending
  startTime: '2026-12-26T19:49:30Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:49:32Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:49:30Z'}
  initContainerStatuses:
  - name: init-pytorch
    ready: true
    restartCount: 0
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2026-12-26T19:49:31Z', finishedAt: '2026-12-26T19:50:01Z'}
  containerStatuses:
  - name: pytorch
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
--- # +33.3s MODIFIED
kind: Pod
metadata: {name: pd-worker-0, creationTimestamp: '2026-12-26T19:49:30Z'}
spec:
  nodeName: n2
  restartPolicy: Never
  initContainers:
  - {name: init-pytorch}
  containers:
  - {name: pytorch}
status:
  phase: Running
  startTime: '2026-12-26T19:49:30Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:49:32Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-12-26T19:50:03Z'}
  initContainerStatuses:
  - name: init-pytorch
    ready: true
    restartCount: 0
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2026-12-26T19:49:31Z', finishedAt: '2026-12-26T19:50:01Z'}
  containerStatuses:
  - name: pytorch
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-12-26T19:50:02Z'}
--- # +44.4s MODIFIED
kind: Pod
metadata: {name: pd-worker-0, creationTimestamp: '2026-12-26T19:49:30Z'}
spec:
  nodeName: n2
  restartPolicy: Never
  initContainers:
  - {name: init-pytorch}
  containers:
  - {name: pytorch}
status:
  phase: Running
  startTime: '2026-12-26T19:49:30Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:49:32Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:50:14Z'}
  initContainerStatuses:
  - name: init-pytorch
    ready: true
    restartCount: 0
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2026-12-26T19:49:31Z', finishedAt: '2026-12-26T19:50:01Z'}
  containerStatuses:
  - name: pytorch
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-26T19:50:02Z', finishedAt: '2026-12-26T19:50:13Z'}
--- # +45.5s MODIFIED
kind: Pod
metadata: {name: pd-worker-0, creationTimestamp: '2026-12-26T19:49:30Z'}
spec:
  nodeName: n2
  restartPolicy: Never
  initContainers:
  - {name: init-pytorch}
  containers:
  - {name: pytorch}
status:
  phase: Failed
  startTime: '2026-12-26T19:49:30Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:50:15Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:50:14Z'}
  initContainerStatuses:
  - name: init-pytorch
    ready: true
    restartCount: 0
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2026-12-26T19:49:31Z', finishedAt: '2026-12-26T19:50:01Z'}
  containerStatuses:
  - name: pytorch
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-26T19:50:02Z', finishedAt: '2026-12-26T19:50:13Z'}
--- # +45.5s MODIFIED
kind: Pod
metadata: {name: pd-master-0, creationTimestamp: '2026-12-26T19:49:30Z'}
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: pytorch}
status:
  phase: Running
  startTime: '2026-12-26T19:49:30Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:49:32Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:50:15Z'}
  containerStatuses:
  - name: pytorch
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 1, reason: Error, startedAt: '2026-12-26T19:49:31Z', finishedAt: '2026-12-26T19:50:15Z'}
--- # +45.6s MODIFIED
kind: Pod
metadata: {name: pd-master-0, creationTimestamp: '2026-12-26T19:49:30Z', deletionTimestamp: '2026-12-26T19:50:45Z', deletionGracePeriodSeconds: 30}
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: pytorch}
status:
  phase: Running
  startTime: '2026-12-26T19:49:30Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:49:32Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:50:15Z'}
  containerStatuses:
  - name: pytorch
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 1, reason: Error, startedAt: '2026-12-26T19:49:31Z', finishedAt: '2026-12-26T19:50:15Z'}
--- # +45.6s MODIFIED
kind: Pod
metadata: {name: pd-worker-0, creationTimestamp: '2026-12-26T19:49:30Z', deletionTimestamp: '2026-12-26T19:50:15Z', deletionGracePeriodSeconds: 0}
spec:
  nodeName: n2
  restartPolicy: Never
  initContainers:
  - {name: init-pytorch}
  containers:
  - {name: pytorch}
status:
  phase: Failed
  startTime: '2026-12-26T19:49:30Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:50:15Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:50:14Z'}
  initContainerStatuses:
  - name: init-pytorch
    ready: true
    restartCount: 0
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2026-12-26T19:49:31Z', finishedAt: '2026-12-26T19:50:01Z'}
  containerStatuses:
  - name: pytorch
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-26T19:50:02Z', finishedAt: '2026-12-26T19:50:13Z'}
--- # +45.7s DELETED
kind: Pod
metadata: {name: pd-worker-0, creationTimestamp: '2026-12-26T19:49:30Z', deletionTimestamp: '2026-12-26T19:50:15Z', deletionGracePeriodSeconds: 0}
spec:
  nodeName: n2
  restartPolicy: Never
  initContainers:
  - {name: init-pytorch}
  containers:
  - {name: pytorch}
status:
  phase: Failed
  startTime: '2026-12-26T19:49:30Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:50:15Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:50:14Z'}
  initContainerStatuses:
  - name: init-pytorch
    ready: true
    restartCount: 0
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2026-12-26T19:49:31Z', finishedAt: '2026-12-26T19:50:01Z'}
  containerStatuses:
  - name: pytorch
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-12-26T19:50:02Z', finishedAt: '2026-12-26T19:50:13Z'}
--- # +46.7s MODIFIED
kind: Pod
metadata: {name: pd-master-0, creationTimestamp: '2026-12-26T19:49:30Z', deletionTimestamp: '2026-12-26T19:50:45Z', deletionGracePeriodSeconds: 30}
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: pytorch}
status:
  phase: Failed
  startTime: '2026-12-26T19:49:30Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:50:16Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:50:15Z'}
  containerStatuses:
  - name: pytorch
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 1, reason: Error, startedAt: '2026-12-26T19:49:31Z', finishedAt: '2026-12-26T19:50:15Z'}
--- # +47.5s MODIFIED
kind: Pod
metadata: {name: pd-master-0, creationTimestamp: '2026-12-26T19:49:30Z', deletionTimestamp: '2026-12-26T19:50:17Z', deletionGracePeriodSeconds: 0}
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: pytorch}
status:
  phase: Failed
  startTime: '2026-12-26T19:49:30Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:50:16Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:50:15Z'}
  containerStatuses:
  - name: pytorch
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 1, reason: Error, startedAt: '2026-12-26T19:49:31Z', finishedAt: '2026-12-26T19:50:15Z'}
--- # +47.5s DELETED
kind: Pod
metadata: {name: pd-master-0, creationTimestamp: '2026-12-26T19:49:30Z', deletionTimestamp: '2026-12-26T19:50:17Z', deletionGracePeriodSeconds: 0}
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
  - {name: pytorch}
status:
  phase: Failed
  startTime: '2026-12-26T19:49:30Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-26T19:50:16Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:50:15Z'}
  containerStatuses:
  - name: pytorch
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 1, reason: Error, startedAt: '2026-12-26T19:49:31Z', finishedAt: '2026-12-26T19:50:15Z'}
