"""Somebody else's admission webhook, on loopback, for one namespace."""

import base64
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from appwrapper.kube import pki
from appwrapper.kube.serving import serve_with, server_context
from tests.integration.harness import eventually
from tests.manifests import typed

_KIND = "ValidatingWebhookConfiguration"
_CANARY = "canary"


class Webhook(ThreadingHTTPServer):
    """It holds each review for `delay` seconds or until it is released, and then denies it if it has a `denial`."""

    request_queue_size = 128

    def __init__(self, port, delay, denial):
        super().__init__(("127.0.0.1", port), _Handler)
        self.delay, self.denial = delay, denial
        self.reviewed = []
        self.released = threading.Event()

    def handle_error(self, request, client_address):
        """The API server has given up on a review that was held."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["request"]
        denial = _CANARY
        if request["name"] != _CANARY:
            self.server.reviewed.append(request["name"])
            self.server.released.wait(self.server.delay)
            denial = self.server.denial
        response = {"uid": request["uid"], "allowed": not denial, "status": {"message": denial}}
        body = json.dumps({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": response})
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@contextmanager
def webhook(team, resource, *, operation="CREATE", delay=0, denial="", timeout=30):
    """Yields the webhook once the API server calls it. With a `delay` of None, it hangs."""
    port, issued, tls = next(team.sandbox.site.ports), pki.issue("test", ["127.0.0.1"]), server_context()
    serve_with(tls, issued.certificate, issued.key)
    server = Webhook(port, delay, denial)
    server.socket = tls.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    anywhere = {"apiGroups": ["*"], "apiVersions": ["*"]}
    entry = {
        "name": "tenant.example.com",
        "clientConfig": {"url": f"https://127.0.0.1:{port}/", "caBundle": base64.b64encode(issued.authority).decode()},
        "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": team.namespace}},
        "rules": [
            {**anywhere, "operations": [operation], "resources": [resource]},
            {**anywhere, "operations": ["CREATE"], "resources": ["secrets"]},
        ],
        "admissionReviewVersions": ["v1"],
        "sideEffects": "None",
        "timeoutSeconds": timeout,
    }
    team.create(typed("admissionregistration.k8s.io/v1", _KIND, team.namespace, webhooks=[entry]))
    try:
        eventually(lambda: team.is_refused(lambda: team.create(typed("v1", "Secret", _CANARY), dryRun="All")))
        yield server
    finally:
        server.denial = ""
        server.released.set()
        team.delete(_KIND, team.namespace)
        eventually(lambda: not team.is_refused(lambda: team.create(typed("v1", "Secret", _CANARY), dryRun="All")))
        server.shutdown()
        server.server_close()
