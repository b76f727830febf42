"""The HTTP side of the webhooks and the probes."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from aiohttp import web
from aiohttp.typedefs import Handler

from appwrapper.admission.handlers import Reviewer, denial
from appwrapper.api import names
from appwrapper.controller import metrics
from appwrapper.formats.decoding import decode
from appwrapper.formats.trees import Json, dig, text_at
from appwrapper.kube.client import ApiError

log = logging.getLogger(__name__)

# An update carries two objects of up to 3 MiB, which escaping can swell sixfold.
_LARGEST_REVIEW = 40 * 2**20
_REVIEW_DEADLINE = 9  # The API server gives up after 10 seconds.

Judge = Callable[[Json], Awaitable[Json]]


def webhook_app(reviewer: Reviewer, is_draining: Callable[[], bool]) -> web.Application:
    @web.middleware
    async def around(request: web.Request, handler: Handler) -> web.StreamResponse:
        began = time.monotonic()
        response = await handler(request)
        metrics.WEBHOOK_TIME.labels("mutate" if request.path == names.MUTATE_PATH else "validate").observe(
            time.monotonic() - began
        )
        if is_draining():  # Or the API server would keep its connection to this replica until it breaks.
            response.force_close()
        return response

    app = web.Application(client_max_size=_LARGEST_REVIEW, middlewares=[around])
    app.router.add_post(names.MUTATE_PATH, _handler(reviewer.mutate))
    app.router.add_post(names.VALIDATE_PATH, _handler(reviewer.validate))
    return app


def probe_app(is_ready: Callable[[], bool]) -> web.Application:
    async def healthz(_: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def readyz(_: web.Request) -> web.Response:
        return web.Response(text="ok\n") if is_ready() else web.Response(status=503, text="not ready\n")

    app = web.Application()
    app.add_routes([web.get("/healthz", healthz), web.get("/readyz", readyz)])
    return app


def _handler(judge: Judge) -> Callable[[web.Request], Awaitable[web.Response]]:
    async def handle(http_request: web.Request) -> web.Response:
        try:
            body = await http_request.read()
        except (web.RequestPayloadError, ConnectionError) as error:
            raise web.HTTPBadRequest(text="the body cannot be read\n") from error
        try:
            request = dig(decode(body), "request")
        except ValueError as error:
            raise web.HTTPBadRequest(text="the body is not JSON\n") from error
        if not text_at(request, "uid"):
            raise web.HTTPBadRequest(text="the body is not an AdmissionReview with a request.uid\n")
        return _answer(request["uid"], await _judged(judge, request))

    return handle


async def _judged(judge: Judge, request: Json) -> Json:
    """Whatever goes wrong is a denial."""
    needed = {"CREATE": ["object"], "UPDATE": ["object", "oldObject"]}.get(text_at(request, "operation"))
    if needed is None:
        return denial(400, "request.operation: must be CREATE or UPDATE")
    for field in needed:
        if not isinstance(dig(request, field, "metadata"), dict) or dig(request, field, "kind") != names.KIND:
            return denial(400, f"request.{field}: must be an AppWrapper")
    if not isinstance(request.get("userInfo"), dict):
        return denial(400, "request.userInfo: is missing")
    try:
        async with asyncio.timeout(_REVIEW_DEADLINE):
            return await judge(request)
    except (ApiError, TimeoutError) as error:
        reason = str(error) or "the API server is slow"
        log.warning("Cannot finish an admission review: %s", reason)
        return denial(503, f"cannot check this AppWrapper just now ({reason}); try again")
    except Exception as error:
        log.error("Refused an admission review that could not be read: %r", error)
        return denial(400, "this AppWrapper does not have the shape that its CRD describes")


def _answer(uid: str, response: Json) -> web.Response:
    review = {
        "apiVersion": "admission.k8s.io/v1",
        "kind": "AdmissionReview",
        "response": {**response, "uid": uid},
    }
    return web.json_response(review)
