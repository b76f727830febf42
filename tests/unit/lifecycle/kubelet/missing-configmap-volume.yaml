# Recorded from kubelet 1.34.3 and containerd 1.6.20, without the fields that no rule reads.
--- # +0.0s ADDED
kind: Job
metadata: {name: volume, creationTimestamp: '2026-12-27T06:18:15Z'}
status: {}
--- # +0.5s MODIFIED
kind: Pod
metadata:
  name: volume-cqcq8
  creationTimestamp: '2026-12-27T06:18:16Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker2
  restartPolicy: Never
  containers:
  - {name: main}
status: {phase: Pending}
--- # +0.7s MODIFIED
kind: Pod
metadata:
  name: volume-cqcq8
  creationTimestamp: '2026-12-27T06:18:16Z'
  finalizers: [batch.kubernetes.io/job-tracking]
spec:
  nodeName: real-worker2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-27T06:18:16Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T06:18:16Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:18:16Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
--- # +0.7s ADDED
kind: Event
metadata: {name: volume-cqcq8.18f507e2baa7d5e1, creationTimestamp: '2026-12-27T06:18:16Z'}
reason: FailedMount
message: 'MountVolume.SetUp failed for volume "data" : configmap "absent" not found'
lastTimestamp: '2026-12-27T06:18:16Z'
involvedObject: {name: volume-cqcq8}
--- # +1.2s MODIFIED
kind: Event
metadata: {name: volume-cqcq8.18f507e2baa7d5e1, creationTimestamp: '2026-12-27T06:18:16Z'}
reason: FailedMount
message: 'MountVolume.SetUp failed for volume "data" : configmap "absent" not found'
lastTimestamp: '2026-12-27T06:18:17Z'
involvedObject: {name: volume-cqcq8}
--- # +2.2s MODIFIED
kind: Event
metadata: {name: volume-cqcq8.18f507e2baa7d5e1, creationTimestamp: '2026-12-27T06:18:16Z'}
reason: FailedMount
message: 'MountVolume.SetUp failed for volume "data" : configmap "absent" not found'
lastTimestamp: '2026-12-27T06:18:18Z'
involvedObject: {name: volume-cqcq8}
--- # +4.2s MODIFIED
kind: Event
metadata: {name: volume-cqcq8.18f507e2baa7d5e1, creationTimestamp: '2026-12-27T06:18:16Z'}
reason: FailedMount
message: 'MountVolume.SetUp failed for volume "data" : configmap "absent" not found'
lastTimestamp: '2026-12-27T06:18:20Z'
involvedObject: {name: volume-cqcq8}
--- # +8.3s MODIFIED
kind: Event
metadata: {name: volume-cqcq8.18f507e2baa7d5e1, creationTimestamp: '2026-12-27T06:18:16Z'}
reason: FailedMount
message: 'MountVolume.SetUp failed for volume "data" : configmap "absent" not found'
lastTimestamp: '2026-12-27T06:18:24Z'
involvedObject: {name: volume-cqcq8}
--- # +16.4s MODIFIED
kind: Event
metadata: {name: volume-cqcq8.18f507e2baa7d5e1, creationTimestamp: '2026-12-27T06:18:16Z'}
reason: FailedMount
message: 'MountVolume.SetUp failed for volume "data" : configmap "absent" not found'
lastTimestamp: '2026-12-27T06:18:32Z'
involvedObject: {name: volume-cqcq8}
--- # +32.3s MODIFIED
kind: Event
metadata: {name: volume-cqcq8.18f507e2baa7d5e1, creationTimestamp: '2026-12-27T06:18:16Z'}
reason: FailedMount
message: 'MountVolume.SetUp failed for volume "data" : configmap "absent" not found'
lastTimestamp: '2026-12-27T06:18:48Z'
involvedObject: {name: volume-cqcq8}
--- # +40.2s MODIFIED
kind: Pod
metadata: {name: volume-cqcq8, creationTimestamp: '2026-12-27T06:18:16Z'}
spec:
  nodeName: real-worker2
  restartPolicy: Never
  containers:
  - {name: main}
status:
  phase: Pending
  startTime: '2026-12-27T06:18:16Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-12-27T06:18:16Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-12-27T06:18:16Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ContainerCreating}
