# Apart from the installation, because these rights can spend money. See docs/administrators/nodes.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- nodesupplies.yaml
- rbac.yaml
