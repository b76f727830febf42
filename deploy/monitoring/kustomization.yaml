# Apart from the installation, because it needs the Prometheus operator's CRDs.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: appwrapper-system
resources:
- service-monitor.yaml
- alerts.yaml
