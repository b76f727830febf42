"""What each contender submits. All run the same ranks, and differ only in their settings."""

from pathlib import Path

import yaml

from appwrapper.api import names
from appwrapper.tools.manifests import SHIPPED

CONTENDERS = ("defaults", "recommended", "go", "job")
NAME = "training"
CLAIM = "checkpoints"
RANK_LABEL = "batch.kubernetes.io/job-name"
FLAG_FOLDER = "/run/goodput"  # Each node has a /run of its own.

_ENDLESS = 10**9
_HANG_SECONDS = 20
_HANG_START_SECONDS = 120
_PROBE_SECONDS = 2

_ANNOTATIONS = {
    "defaults": {},
    "recommended": {
        "fastRecovery": "true",
        "hangTimeoutDuration": f"{_HANG_SECONDS}s",
        "hangStartTimeoutDuration": "2m",
        "hangPattern": "saved step",
        "retryRefillPeriodDuration": "1m",
        "failureRules": (
            "- {message: ECC error, action: RetryForFree, blameNode: true}\n"
            "- {message: CUDA out of memory, action: Fail}"
        ),
    },
    "go": {
        "retryLimit": "1000",
        "retryPausePeriodDuration": "0s",
        "failureGracePeriodDuration": "0s",
        "forcefulDeletionGracePeriodDuration": "0s",
        # It notices a pod that is missing or stuck only once these have passed, counted from the attempt's start.
        "admissionGracePeriodDuration": "10s",
        "warmupGracePeriodDuration": "30s",
    },
}


def manifests(contender, queue):
    """Returns the objects that the contender's user creates."""
    wrapper = yaml.safe_load((SHIPPED / "samples" / "training.yaml").read_text())
    scripts, service, job = (each["template"] for each in wrapper["spec"]["components"])
    pod_spec = job["spec"]["template"]["spec"]
    _add_launcher(scripts, pod_spec)
    _keep_ranks_apart(pod_spec)
    if contender in ("go", "job"):
        _leave_lost_nodes_at_once(pod_spec)
        _probe_for_hangs(pod_spec)

    if contender == "job":
        _restart_without_a_wrapper(job)
        job["metadata"]["labels"] = {names.QUEUE_LABEL: queue}
        return [scripts, service, job]

    settings = _ANNOTATIONS[contender]
    wrapper["metadata"]["labels"] = {names.QUEUE_LABEL: queue}
    wrapper["metadata"]["annotations"] = {names.ANNOTATION_PREFIX + key: value for key, value in settings.items()}
    return [wrapper]


def _add_launcher(scripts, pod_spec):
    scripts["data"]["launcher.py"] = Path(__file__).with_name("launcher.py").read_text()
    [container] = pod_spec["containers"]
    container["command"] = ["python", "-u", "/scripts/launcher.py"]
    [steps] = [each for each in container["env"] if each["name"] == "STEPS"]
    steps["value"] = str(_ENDLESS)
    container["volumeMounts"].append({"name": "node", "mountPath": "/node", "readOnly": True})
    pod_spec["volumes"].append({"name": "node", "hostPath": {"path": FLAG_FOLDER, "type": "DirectoryOrCreate"}})


def _keep_ranks_apart(pod_spec):
    apart = {"labelSelector": {"matchLabels": {RANK_LABEL: NAME}}, "topologyKey": "kubernetes.io/hostname"}
    pod_spec["affinity"] = {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [apart]}}


def _leave_lost_nodes_at_once(pod_spec):
    """By default, Kubernetes evicts a pod five minutes after it has noticed that the node is lost."""
    pod_spec["tolerations"] = [
        {"key": f"node.kubernetes.io/{taint}", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 0}
        for taint in ("not-ready", "unreachable")
    ]


def _probe_for_hangs(pod_spec):
    """Neither peer looks for hangs, but the kubelet can. The probes have the limits of the recommended settings."""

    def probe(test, failures):
        return {
            "exec": {"command": ["sh", "-c", test]},
            "periodSeconds": _PROBE_SECONDS,
            "timeoutSeconds": 10,  # A busy machine must not pass for a hang.
            "failureThreshold": failures,
            "terminationGracePeriodSeconds": 1,
        }

    checkpoint = "/checkpoints/latest.pt"
    has_saved = f"test {checkpoint} -nt /tmp/started"
    has_saved_lately = f"test $(expr $(date +%s) - $(stat -c %Y {checkpoint})) -lt {_HANG_SECONDS}"
    [container] = pod_spec["containers"]
    container["startupProbe"] = probe(has_saved, _HANG_START_SECONDS // _PROBE_SECONDS)
    container["livenessProbe"] = probe(has_saved_lately, 1)


def _restart_without_a_wrapper(job):
    """The kubelet restarts a failed rank in place, and the Job replaces a pod as soon as that is being deleted.

    There is no podFailurePolicy. With no limit to protect it gains nothing, and it would make the Job wait for a pod's
    end, which a dead node never reports.
    """
    job["spec"]["backoffLimit"] = _ENDLESS
    job["spec"]["podReplacementPolicy"] = "TerminatingOrFailed"
    job["spec"]["template"]["spec"]["restartPolicy"] = "OnFailure"
