# MCAD's v1beta1 AppWrapper, for `appwrapper migrate`. It cannot be applied as it is.
apiVersion: workload.codeflare.dev/v1beta1
kind: AppWrapper
metadata:
  name: nightly
  labels:
    quota_team: research
spec:
  priority: 10
  schedulingSpec:
    minAvailable: 2
    requeuing: {timeInSeconds: 120, growthType: exponential, maxTimeInSeconds: 1800, maxNumRequeuings: 5}
    dispatchDuration: {limit: 86400}
  resources:
    GenericItems:
    - replicas: 1
      completionstatus: Complete
      custompodresources:
      - replicas: 2
        requests: {cpu: 4, nvidia.com/gpu: 1}
      generictemplate:
        apiVersion: batch/v1
        kind: Job
        metadata:
          name: nightly
        spec:
          parallelism: 2
          completions: 2
          template:
            spec:
              restartPolicy: Never
              containers:
              - name: main
                image: busybox
                command: [sleep, "1"]
                resources:
                  limits: {cpu: 4, nvidia.com/gpu: 1}
