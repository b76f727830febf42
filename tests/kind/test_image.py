"""The image, in real pods beside Kueue's release, running a sample in real containers."""

import json
import subprocess
from contextlib import suppress

from appwrapper.api import names
from appwrapper.manifests import SHIPPED, installation
from appwrapper.sandbox import catalog
from tests.integration.harness import eventually

IMAGE = "appwrapper-controller:kind"  # Any tag but `latest`, which the kubelet would pull.
KUEUE = f"https://github.com/kubernetes-sigs/kueue/releases/download/v{catalog.KUEUE.version}/manifests.yaml"


def apply(kind, source, **options):
    """Tries again while a webhook that has just been installed does not answer yet."""

    def applied():
        with suppress(subprocess.CalledProcessError):
            return kind.kubectl("apply", "--server-side", f"--filename={source}", **options)

    eventually(applied, patience=120, interval=2)


def await_rollout(kind, namespace, name):
    kind.kubectl("rollout", "status", f"--namespace={namespace}", f"deployment/{name}", "--timeout=5m")


def test_a_sample_runs_behind_kueue(docker, kind):
    subprocess.run([docker, "build", f"--tag={IMAGE}", f"--file={SHIPPED / 'Containerfile'}", SHIPPED], check=True)
    kind.load_docker_image(IMAGE)
    apply(kind, "-", input=json.dumps({"apiVersion": "v1", "kind": "List", "items": installation(image=IMAGE)}))
    apply(kind, KUEUE)  # After our CRD, which it looks for as it starts.
    await_rollout(kind, names.NAMESPACE, "appwrapper-controller-manager")
    await_rollout(kind, "kueue-system", "kueue-controller-manager")

    apply(kind, SHIPPED / "samples" / "queues.yaml")
    sample = SHIPPED / "samples" / "job-with-helper.yaml"
    apply(kind, sample)
    kind.kubectl("wait", f"--filename={sample}", "--for=jsonpath={.status.phase}=Succeeded", "--timeout=5m")
    kind.kubectl("wait", "workloads", "--all", "--for=condition=Finished", "--timeout=1m")
    kind.kubectl("delete", f"--filename={sample}", "--timeout=2m")
    assert json.loads(kind.kubectl("get", "jobs,pods", "--output=json"))["items"] == []

    replicas = json.loads(kind.kubectl("get", "pods", f"--namespace={names.NAMESPACE}", "--output=json"))["items"]
    assert [each["status"]["containerStatuses"][0]["restartCount"] for each in replicas] == [0, 0]
