"""Our own controller, from the production manifests and with their rights."""

import sys

from appwrapper.api import names
from appwrapper.api.config_file import load_config
from appwrapper.sandbox import catalog
from appwrapper.sandbox.access import answers
from appwrapper.sandbox.files import SHIPPED, parse_objects, write_private
from appwrapper.sandbox.install import kustomize
from appwrapper.sandbox.site import Site, on_loopback


def start_controller(site: Site, config: str) -> None:
    webhooks, probes = next(site.ports), f"127.0.0.1:{next(site.ports)}"
    rendered = kustomize(site.tools.program(catalog.KUBERNETES, "kubectl"), SHIPPED / "deploy")
    objects = on_loopback(parse_objects(rendered), webhooks)
    if not load_config(config.encode(), "--config").config.webhooks_enabled:
        objects = [each for each in objects if "webhooks" not in each]
    metadata = {"name": names.CONFIG_MAP, "namespace": names.NAMESPACE}
    config_map = {
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "metadata": metadata,
        "data": {names.CONFIG_KEY: config},
    }
    site.install([*objects, config_map])
    write_private(site.state / "controller-probes", probes)
    site.processes.start(
        "controller",
        [
            sys.executable,
            *("-m", "appwrapper", "run"),
            f"--kubeconfig={site.access.kubeconfig_for(names.NAMESPACE, names.SERVICE_ACCOUNT)}",
            f"--webhook-address=127.0.0.1:{webhooks}",
            f"--health-address={probes}",
        ],
        {"TMPDIR": str(site.state)},  # It is killed, so it cannot remove its temporary files.
    )


def await_controller(site: Site) -> None:
    """Until an AppWrapper passes every webhook, ours and Kueue's."""
    probes = (site.state / "controller-probes").read_text()
    site.processes.wait_until("the controller", lambda: answers(f"http://{probes}/readyz"))
    pod = {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": "trial"},
        "spec": {"containers": [{"name": "trial", "image": "trial"}]},
    }
    trial = {
        "apiVersion": names.API_VERSION,
        "kind": names.KIND,
        "metadata": {"generateName": "trial-"},
        "spec": {"components": [{"template": pod}]},
    }
    path = f"/apis/{names.API_VERSION}/namespaces/default/{names.PLURAL}?dryRun=All"
    site.processes.wait_until("the webhooks", lambda: site.access.post(path, trial).ok)
