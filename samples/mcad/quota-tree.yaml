# MCAD's quota tree for two teams, for `appwrapper migrate`.
apiVersion: quota.codeflare.dev/v1alpha1
kind: QuotaSubtree
metadata:
  name: company
  labels: {tree: quota_team}
spec:
  children:
  - name: company
    quotas:
      requests: {cpu: 64, nvidia.com/gpu: 16}
---
apiVersion: quota.codeflare.dev/v1alpha1
kind: QuotaSubtree
metadata:
  name: teams
  labels: {tree: quota_team}
spec:
  parent: company
  children:
  - name: research
    quotas:
      requests: {cpu: 40, nvidia.com/gpu: 12}
  - name: interns
    quotas:
      hardLimit: true
      requests: {cpu: 8, nvidia.com/gpu: 2}
