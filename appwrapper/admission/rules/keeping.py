"""These rules check what a component's annotations say about surviving a retry."""

from appwrapper.api import names
from appwrapper.api.policy import Keep, role_for
from appwrapper.api.resource import Component
from appwrapper.formats.problems import Findings, Problem

KEEP_ANNOTATION = f"{names.ANNOTATION_PREFIX}keep"


def is_claim(api_version: str, kind: str) -> bool:
    """Says whether this is a PersistentVolumeClaim, whose data usually goes when it does."""
    return (api_version, kind) == ("v1", "PersistentVolumeClaim")


def check_keeping(component: Component) -> Findings:
    """Refuses to keep what runs pods, and warns of a claim that says nothing about being kept."""
    if role_for(component.settings).keep is not Keep.NEVER and component.has_containers:
        message = (
            "is only for a component without pods, because kept pods would have no quota; remove it, or use runOnce"
        )
        return Findings([Problem(f"annotations[{KEEP_ANNOTATION}]", message)])
    if is_claim(component.api_version, component.kind) and "keep" not in component.settings:
        message = (
            "this PersistentVolumeClaim is deleted, with its data, at every retry and suspension; "
            f'set {KEEP_ANNOTATION} here to "untilDeleted" or "forever", or to "never" if it is only scratch space'
        )
        return Findings(warnings=[Problem("annotations", message)])
    return Findings()


def check_new_keeping(component: Component) -> Findings:
    """Checks a changed annotation. The controller does not edit the owner of an object that it has created."""
    findings = check_keeping(component)
    if role_for(component.settings).keep is Keep.FOREVER and not findings.problems:
        message = "comes too late if the object exists: that goes with the AppWrapper unless you remove its owner"
        findings.warnings.append(Problem(f"annotations[{KEEP_ANNOTATION}]", message))
    return findings
