# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: noimage, creationTimestamp: '2026-12-26T19:16:00Z'}
status: {}
--- # +0.0s MODIFIED
kind: Pod
metadata:
  name: noimage-jv4pc
  creationTimestamp: '2026-12-26T19:16:00Z'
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
  name: noimage-jv4pc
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
--- # +3.7s MODIFIED
kind: Pod
metadata:
  name: noimage-jv4pc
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
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:16:04Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:00Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ErrImagePull, message: 'failed to pull and unpack image "localhost/missing:1": failed to resolve reference "localhost/missing:1": failed to do request: Head "http://localhost/v2/missing/manifests/1":
          dial tcp 127.0.0.1:80: connect: connection refused'}
--- # +16.0s MODIFIED
kind: Pod
metadata:
  name: noimage-jv4pc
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
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:16:04Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:00Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ImagePullBackOff, message: 'Back-off pulling image "localhost/missing:1": ErrImagePull: failed to pull and unpack image "localhost/missing:1": failed to resolve reference "localhost/missing:1":
          failed to do request: Head "http://localhost/v2/missing/manifests/1": dial tcp 127.0.0.1:80: connect: connection refused'}
--- # +29.0s MODIFIED
kind: Pod
metadata:
  name: noimage-jv4pc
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
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:16:04Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:00Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ErrImagePull, message: 'failed to pull and unpack image "localhost/missing:1": failed to resolve reference "localhost/missing:1": failed to do request: Head "http://localhost/v2/missing/manifests/1":
          dial tcp 127.0.0.1:80: connect: connection refused'}
--- # +43.0s MODIFIED
kind: Pod
metadata:
  name: noimage-jv4pc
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
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:16:04Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:00Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ImagePullBackOff, message: 'Back-off pulling image "localhost/missing:1": ErrImagePull: failed to pull and unpack image "localhost/missing:1": failed to resolve reference "localhost/missing:1":
          failed to do request: Head "http://localhost/v2/missing/manifests/1": dial tcp 127.0.0.1:80: connect: connection refused'}
--- # +55.0s MODIFIED
kind: Pod
metadata:
  name: noimage-jv4pc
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
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-12-26T19:16:04Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-26T19:16:00Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ErrImagePull, message: 'failed to pull and unpack image "localhost/missing:1": failed to resolve reference "localhost/missing:1": failed to do request: Head "http://localhost/v2/missing/manifests/1":
          dial tcp 127.0.0.1:80: connect: connection refused'}
