"""Serving HTTP and HTTPS."""

import ssl
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from appwrapper.formats.addresses import Address
from appwrapper.formats.problems import SetupError

_SHUTDOWN_PATIENCE = 9  # For requests in flight. The API server gives up on a webhook after 10 seconds.


def server_context() -> ssl.SSLContext:
    """Returns a TLS context for a server, without a certificate yet."""
    return ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)


def serve_with(context: ssl.SSLContext, certificate: bytes, key: bytes) -> None:
    """Serves the certificate from the next connection on. A pair that does not match leaves the context as it was."""
    with tempfile.NamedTemporaryFile() as file:  # `ssl` reads keys only from files.
        file.write(certificate + b"\n" + key)
        file.flush()
        server_context().load_cert_chain(file.name)
        context.load_cert_chain(file.name)


@asynccontextmanager
async def serving(app: web.Application, address: Address, tls: ssl.SSLContext | None = None) -> AsyncIterator[None]:
    """Serves the application for as long as the block lasts."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=_SHUTDOWN_PATIENCE)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, address.host or None, address.port, ssl_context=tls).start()
        except OSError as error:
            raise SetupError(f"cannot listen on {address.host}:{address.port}: {error.strerror}") from error
        yield
    finally:
        await runner.cleanup()
