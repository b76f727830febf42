# Two ranks train a small model with torch.distributed, on CPUs and with no operator. Every attempt resumes from the last
# checkpoint, so the final weights are the same however often it is preempted, drained or killed.
# It needs a PersistentVolumeClaim called `checkpoints` that both ranks can mount (ReadWriteMany). Its annotations are
# the settings that docs/users/long-jobs.md recommends.
apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata:
  name: training
  labels:
    kueue.x-k8s.io/queue-name: default-queue
  annotations:
    workload.codeflare.dev.appwrapper/fastRecovery: "true"
    workload.codeflare.dev.appwrapper/hangTimeoutDuration: 10m
    workload.codeflare.dev.appwrapper/hangStartTimeoutDuration: 30m
    workload.codeflare.dev.appwrapper/hangPattern: saved step
    workload.codeflare.dev.appwrapper/retryRefillPeriodDuration: 1h
    workload.codeflare.dev.appwrapper/failureRules: |
      - {message: ECC error, action: RetryForFree, blameNode: true}
      - {message: CUDA out of memory, action: Fail}
spec:
  components:
  - template:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: training
      data:
        train.py: |
          import hashlib
          import os
          import signal
          import sys
          from datetime import timedelta
          from pathlib import Path

          import torch
          import torch.distributed as dist
          from torch import nn

          STEPS = int(os.environ["STEPS"])
          CHECKPOINT_INTERVAL = 50
          CHECKPOINT = Path("/checkpoints/latest.pt")

          # A container's first process ignores SIGTERM by default. Exit code 0 would claim that the work is done.
          signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))

          rank = int(os.environ["JOB_COMPLETION_INDEX"])
          dist.init_process_group("gloo", rank=rank, world_size=2, timeout=timedelta(minutes=5))

          torch.set_num_threads(1)
          torch.use_deterministic_algorithms(True)
          torch.manual_seed(0)
          model = nn.Sequential(nn.Linear(16, 64), nn.Tanh(), nn.Linear(64, 1))
          optimizer = torch.optim.SGD(model.parameters(), lr=0.01, momentum=0.9)

          steps_done = 0
          if CHECKPOINT.exists():
              saved = torch.load(CHECKPOINT)
              model.load_state_dict(saved["model"])
              optimizer.load_state_dict(saved["optimizer"])
              steps_done = saved["step"]
          print(f"starting after step {steps_done}")


          def batch(step):
              """Returns data that depends only on the step and the rank, so that a resumed run sees the same."""
              generator = torch.Generator().manual_seed(2 * step + rank)
              inputs = torch.randn(64, 16, generator=generator)
              return inputs, inputs.sin().mean(dim=1, keepdim=True)


          def save(step):
              """Replaces the checkpoint by a rename, so that a crash leaves the old one or the new one, never half."""
              partial = CHECKPOINT.with_suffix(".partial")
              with partial.open("wb") as file:
                  torch.save({"model": model.state_dict(), "optimizer": optimizer.state_dict(), "step": step}, file)
                  file.flush()
                  os.fsync(file.fileno())
              partial.replace(CHECKPOINT)


          parallel_model = nn.parallel.DistributedDataParallel(model)
          for step in range(steps_done + 1, STEPS + 1):
              inputs, targets = batch(step)
              loss = nn.functional.mse_loss(parallel_model(inputs), targets)
              optimizer.zero_grad()
              loss.backward()
              optimizer.step()
              if rank == 0 and step % CHECKPOINT_INTERVAL == 0:
                  save(step)
                  print(f"saved step {step}, loss {loss.item():.5f}")

          weights = nn.utils.parameters_to_vector(model.parameters()).detach()
          print(f"final weights: {hashlib.sha256(weights.numpy().tobytes()).hexdigest()}")
          dist.barrier()
          dist.destroy_process_group()

          # Skip Python's shutdown, during which Gloo's remaining threads can abort a rank that has finished.
          sys.stdout.flush()
          os._exit(0)
  - template:
      apiVersion: v1
      kind: Service
      metadata:
        name: training
      spec:
        clusterIP: None  # It only gives each rank a name in DNS.
        publishNotReadyAddresses: true
        selector:
          batch.kubernetes.io/job-name: training
  - template:
      apiVersion: batch/v1
      kind: Job
      metadata:
        name: training
      spec:
        completionMode: Indexed
        completions: 2
        parallelism: 2
        backoffLimit: 0  # One rank cannot rejoin alone, so the AppWrapper restarts both.
        template:
          spec:
            restartPolicy: Never
            subdomain: training
            terminationGracePeriodSeconds: 5  # A rank that waits for a lost peer cannot handle SIGTERM.
            containers:
            - name: rank
              image: pytorch/pytorch:2.8.0-cuda12.8-cudnn9-runtime
              command: [python, -u, /scripts/train.py]
              env:
              - {name: STEPS, value: "2000"}
              - {name: MASTER_ADDR, value: training-0.training}
              - {name: MASTER_PORT, value: "29500"}
              resources:
                requests: {cpu: 500m, memory: 512Mi}
              volumeMounts:
              - {name: scripts, mountPath: /scripts}
              - {name: checkpoints, mountPath: /checkpoints}
            volumes:
            - name: scripts
              configMap: {name: training}
            - name: checkpoints
              persistentVolumeClaim: {claimName: checkpoints}
