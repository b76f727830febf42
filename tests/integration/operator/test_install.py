"""The manifests."""

import subprocess
import sys

import pytest

from appwrapper.tools.manifests import SHIPPED, installation, parse_objects
from tests.integration.harness import RBAC, RefusedError, eventually
from tests.manifests import appwrapper, pod, typed


def printed(*flags):
    command = [sys.executable, "-m", "appwrapper", "manifests", *flags]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def by_name(objects):
    return {(each["kind"], each["metadata"]["name"]): each for each in objects}


def test_the_command_and_kustomize_give_the_same_objects(sandbox):
    rendered = sandbox.access.kubectl("kustomize", SHIPPED / "deploy").stdout
    assert by_name(parse_objects(printed())) == by_name(parse_objects(rendered))


def test_another_namespace_and_image_leave_no_trace_of_the_defaults():
    text = printed("--namespace", "batch", "--image", "example.com/aw:1")
    assert ("appwrapper-system" in text, ":latest" in text) == (False, False)
    assert "image: example.com/aw:1" in text


def test_the_deployment_is_valid_and_its_pods_pass_the_restricted_profile(team):
    team.patch("Namespace", team.namespace, metadata={"labels": {"pod-security.kubernetes.io/enforce": "restricted"}})
    eventually(lambda: team.is_refused(lambda: team.create(pod(), dryRun="All")))
    objects = by_name(installation(team.namespace))
    team.create(objects["ServiceAccount", "appwrapper-controller-manager"])
    team.create(objects["Deployment", "appwrapper-controller-manager"], fieldValidation="Strict")
    eventually(lambda: team.get("Deployment", "appwrapper-controller-manager")["status"].get("readyReplicas") == 2)


def test_one_labelled_cluster_role_adds_a_wrapped_kind(team):
    team.add_kind(verbs=())
    with pytest.raises(RefusedError, match="aggregate-to-manager"):
        team.submit(pod(), team.widget())
    verbs = ["get", "list", "watch", "create", "delete"]
    rule = {"apiGroups": [f"{team.namespace}.example.com"], "resources": ["widgets"], "verbs": verbs}
    role = typed(RBAC, "ClusterRole", team.namespace, rules=[rule])
    role["metadata"]["labels"] = {"workload.codeflare.dev/aggregate-to-manager": "true"}
    team.create(role)
    eventually(lambda: not team.is_refused(lambda: team.submit(pod(), team.widget())))
    team.ready()


@pytest.mark.parametrize(("role", "may_create"), [("view", False), ("edit", True), ("admin", True)])
def test_the_standard_roles_cover_appwrappers(team, role, may_create):
    reference = {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": role}
    team.create(typed(RBAC, "RoleBinding", "ann", roleRef=reference, subjects=[{"kind": "User", "name": "ann"}]))
    caller = {"Impersonate-User": "ann"}
    eventually(lambda: not team.is_refused(lambda: team.call("GET", team.path("AppWrapper"), headers=caller)))
    assert team.is_refused(lambda: team.create(appwrapper(pod()), headers=caller)) is not may_create


def test_no_selector_takes_the_pods_of_kueue_or_of_the_go_controller_for_ours():
    objects = by_name(installation())
    ours = objects["Deployment", "appwrapper-controller-manager"]["spec"]["template"]["metadata"]["labels"]
    theirs = {"control-plane": "controller-manager", "app.kubernetes.io/name": "appwrapper"}
    selectors = [each["spec"]["selector"] for (kind, _), each in objects.items() if kind == "Service"]
    selectors.append(objects["PodDisruptionBudget", "appwrapper-controller-manager"]["spec"]["selector"]["matchLabels"])
    assert [(each.items() <= ours.items(), each.items() <= theirs.items()) for each in selectors] == [(True, False)] * 3


def test_the_documented_uninstall_keeps_the_namespace(sandbox):
    flags = ["--dry-run=client", "--ignore-not-found", "--selector=!kubernetes.io/metadata.name", "--filename=-"]
    deleted = sandbox.access.kubectl("delete", "--output=name", *flags, stdin=printed()).stdout
    assert ("customresourcedefinition" in deleted, "namespace/" in deleted) == (True, False)
