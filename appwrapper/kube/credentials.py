"""This module keeps a connection's credentials fresh, and puts them on each request.

Both classes are aiohttp middlewares. One that has no credentials raises CredentialsError, and sends nothing.
"""

import asyncio
import ssl
import tempfile
import time
from typing import Any

import aiohttp

from appwrapper.kube.exec_plugin import CredentialsError, ExecCredential, ExecPlugin

_RELOAD_INTERVAL = 60


class LoadedCredentials:
    """LoadedCredentials are those that the `kubernetes` client reads, from a kubeconfig or from a service account.

    The client renews a service account's token by itself. A kubeconfig's `loader` has to be asked, so that it reads a
    `tokenFile` again or renews an OIDC token.
    """

    def __init__(self, configuration: Any, loader: Any = None) -> None:
        self._configuration = configuration
        self._loader = loader
        self._reload_at = time.monotonic() + _RELOAD_INTERVAL

    async def __call__(self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
        """Sends the request with credentials. If the server rejects them, the next request gets new ones."""
        try:
            if self._loader and time.monotonic() >= self._reload_at:
                self._reload_at = time.monotonic() + _RELOAD_INTERVAL
                await self._loader.load_and_set(self._configuration)
            settings = await self._configuration.auth_settings()
        except Exception as error:  # The loaders raise whatever a file or an identity provider happens to cause.
            raise CredentialsError(f"cannot renew the credentials: {error}") from error
        for setting in settings.values():
            request.headers["Authorization"] = setting["value"].strip()
        response = await send(request)
        if response.status == 401:
            self._reload_at = 0
        return response


class PluginCredentials:
    """PluginCredentials come from an exec plugin. As in kubectl, they serve until they expire or are rejected."""

    def __init__(self, plugin: ExecPlugin, tls: ssl.SSLContext, *, may_prompt: bool) -> None:
        self._plugin = plugin
        self._tls = tls
        self._may_prompt = may_prompt
        self._credential: ExecCredential | None = None
        self._renewal: asyncio.Task[ExecCredential] | None = None

    async def __call__(self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
        """Sends the request with credentials. If the server rejects them, the next request gets new ones."""
        credential = await self.obtain()
        if credential.token:
            request.headers["Authorization"] = f"Bearer {credential.token}"
        if credential.certificate:
            request.headers["Connection"] = "close"  # A pooled connection would keep its certificate past a renewal.
        response = await send(request)
        if response.status == 401 and self._credential is credential:
            self._credential = None
        return response

    async def obtain(self) -> ExecCredential:
        """Returns a credential, and first runs the plugin if the last one no longer serves.

        All who wait share one run, so that a person is prompted once. That run outlives a request that times out,
        because a login can take longer than a request may.
        """
        if self._credential and time.time() < self._credential.expires_at:
            return self._credential
        if self._renewal is None or self._renewal.done():
            self._renewal = asyncio.create_task(self._renew())
        return await asyncio.shield(self._renewal)

    async def _renew(self) -> ExecCredential:
        credential = await self._plugin.run(may_prompt=self._may_prompt)
        if credential.certificate:
            self._load_certificate(credential)
        self._credential = credential
        return credential

    def _load_certificate(self, credential: ExecCredential) -> None:
        """Makes new connections present the certificate. The `ssl` module reads one only from a file."""
        try:
            with tempfile.NamedTemporaryFile("w", suffix=".pem") as file:
                file.write(f"{credential.certificate}\n{credential.key}\n")
                file.flush()
                self._tls.load_cert_chain(file.name)
        except OSError as error:
            raise self._plugin.error(f"printed a certificate that cannot be loaded: {error}") from error
