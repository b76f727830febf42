apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- ../crds
- ../webhooks
- controller.yaml
- controller-rbac.yaml
- metrics.yaml
- user-rbac.yaml
