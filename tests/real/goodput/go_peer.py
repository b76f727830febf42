"""Putting the Go controller in our controller's place, for the rest of a cluster's life."""

from appwrapper.api import names
from appwrapper.config.settings import Certificates
from appwrapper.tools.manifests import installation
from appwrapper.tools.sandbox import controller, peer
from tests.integration.harness import eventually

# The Go controller gets these anew, with its own address and certificate.
_REPLACED_KINDS = ("Deployment", "Service", "MutatingWebhookConfiguration", "ValidatingWebhookConfiguration")


def replace_our_controller(cluster, program):
    """Returns when our replicas are gone and the Go controller's webhooks answer."""
    delete = ("delete", f"--namespace={names.NAMESPACE}", "--ignore-not-found")
    for each in installation():
        if each["kind"] in _REPLACED_KINDS:
            cluster.kubectl(*delete, each["kind"], each["metadata"]["name"])
    eventually(lambda: not cluster.replicas(), lambda: "our replicas still run")
    cluster.kubectl(*delete, "Secret", Certificates().secret)

    peer.install_peer(cluster.site)
    peer.start_peer(cluster.site, program)
    controller.await_controller(cluster.site)
