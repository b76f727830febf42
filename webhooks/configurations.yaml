# The controller fills in each caBundle when it starts.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: appwrapper-mutating-webhook-configuration
webhooks:
- name: mappwrapper.kb.io
  reinvocationPolicy: IfNeeded  # Kueue's webhook may set managedBy after ours has run.
  admissionReviewVersions: [v1]
  failurePolicy: Fail
  sideEffects: None
  clientConfig:
    service:
      namespace: appwrapper-system
      name: appwrapper-webhook-service
      path: /mutate-workload-codeflare-dev-v1beta2-appwrapper
  rules:
  - apiGroups: [workload.codeflare.dev]
    apiVersions: [v1beta2]
    resources: [appwrappers]
    operations: [CREATE, UPDATE]
  matchConditions:
  - name: more-than-finalizers
    expression: >-
      oldObject == null || object.?spec != oldObject.?spec || object.metadata.?labels != oldObject.metadata.?labels
      || object.metadata.?annotations != oldObject.metadata.?annotations
  # On an update it only restores what applying a file again has dropped. Kueue's admission of a job needs no call.
  - name: something-to-restore
    expression: >-
      oldObject == null || oldObject.?spec.?components.orValue([]).exists(
      each, has(each.podSetInfos) || each.?template.?runtimeSnapshot.hasValue())
      || request.?options.?fieldManager.orValue("") in [
      "kubectl-client-side-apply", "kubectl", "helm", "helm-controller", "kustomize-controller", "argocd-controller"]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: appwrapper-validating-webhook-configuration
webhooks:
- name: vappwrapper.kb.io
  admissionReviewVersions: [v1]
  failurePolicy: Fail
  sideEffects: None
  clientConfig:
    service:
      namespace: appwrapper-system
      name: appwrapper-webhook-service
      path: /validate-workload-codeflare-dev-v1beta2-appwrapper
  rules:
  - apiGroups: [workload.codeflare.dev]
    apiVersions: [v1beta2]
    resources: [appwrappers]
    operations: [CREATE, UPDATE]
  matchConditions:
  - name: more-than-finalizers
    expression: >-
      oldObject == null || object.?spec != oldObject.?spec || object.metadata.?labels != oldObject.metadata.?labels
      || object.metadata.?annotations != oldObject.metadata.?annotations
  # Kueue and the controller start and stop a job by `suspend` and the podSetInfos, about which no rule objects.
  # The account's name is not trusted: any other change is reviewed.
  - name: more-than-starting-or-stopping
    expression: >-
      oldObject == null || !["kueue-controller-manager", "appwrapper-controller-manager"].exists(
      account, request.userInfo.username.endsWith(account))
      || object.metadata.?labels != oldObject.metadata.?labels
      || object.metadata.?annotations != oldObject.metadata.?annotations
      || object.?spec.?managedBy != oldObject.?spec.?managedBy
      || object.?spec.?components.orValue([]).map(each, [each.?template, each.?podSets, each.?annotations])
      != oldObject.?spec.?components.orValue([]).map(each, [each.?template, each.?podSets, each.?annotations])
