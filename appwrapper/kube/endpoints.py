"""The endpoints for the kubelet's probes and for Prometheus."""

import hashlib
import ssl
import time
from collections.abc import Callable

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from appwrapper.formats.trees import dig, mapping_at
from appwrapper.kube import pki
from appwrapper.kube.access import is_allowed
from appwrapper.kube.client import ApiError, Client
from appwrapper.kube.serving import serve_with, server_context

_PATH = "/metrics"
_TRUST_PERIOD = 60


def probe_app(is_ready: Callable[[], bool]) -> web.Application:
    """Returns the application that answers /healthz and /readyz."""

    async def healthz(_: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def readyz(_: web.Request) -> web.Response:
        return web.Response(text="ok\n") if is_ready() else web.Response(status=503, text="not ready\n")

    app = web.Application()
    app.add_routes([web.get("/healthz", healthz), web.get("/readyz", readyz)])
    return app


def metrics_tls() -> ssl.SSLContext:
    """Returns a TLS context with a certificate that is made for this process alone."""
    tls = server_context()
    issued = pki.issue("appwrapper-metrics", ["localhost", "127.0.0.1"])
    serve_with(tls, issued.certificate, issued.key)
    return tls


def metrics_app(client: Client) -> web.Application:
    """Returns the application that serves /metrics to callers whom the API server allows to get that path."""
    trusted_until: dict[bytes, float] = {}

    async def scrape(request: web.Request) -> web.Response:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not token.strip() or not token.isascii():
            raise web.HTTPUnauthorized(text="a bearer token is needed\n")
        digest, now = hashlib.sha256(token.encode()).digest(), time.monotonic()
        for expired in [each for each, until in trusted_until.items() if until < now]:
            del trusted_until[expired]
        if digest not in trusted_until:
            await _check(client, token.strip())
            trusted_until[digest] = now + _TRUST_PERIOD
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.router.add_get(_PATH, scrape)
    return app


async def _check(client: Client, token: str) -> None:
    try:
        review = await client.call("POST", "/apis/authentication.k8s.io/v1/tokenreviews", {"spec": {"token": token}})
        if dig(review, "status", "authenticated") is not True:
            raise web.HTTPUnauthorized(text="the token is not valid\n")
        asked = {"nonResourceAttributes": {"verb": "get", "path": _PATH}}
        if not await is_allowed(client, asked, mapping_at(review, "status", "user")):
            raise web.HTTPForbidden(text="bind the ClusterRole appwrapper-metrics-reader to this caller\n")
    except ApiError as error:
        raise web.HTTPServiceUnavailable(text="the caller cannot be checked just now\n") from error
