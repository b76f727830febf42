"""Reaching the API server with a kubeconfig or a pod's service account."""

import ipaddress
import os
import time
import urllib.request
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, Self

import aiohttp
from kubernetes.aio import config as kubeconfig
from kubernetes.aio.client.configuration import Configuration
from kubernetes.aio.client.rest import RESTClientObject
from yarl import URL

from appwrapper.api import names
from appwrapper.formats.problems import SetupError
from appwrapper.formats.trees import text_at

_POD_NAMESPACE = Path("/var/run/secrets/kubernetes.io/serviceaccount/namespace")
_AT_HOME = "~/.kube/config"
_CREDENTIALS_LIFETIME = 60


def own_namespace() -> str:
    return _POD_NAMESPACE.read_text().strip() if _POD_NAMESPACE.exists() else names.NAMESPACE


class Connection:
    """The `kubernetes` package reads the credentials. Requests go out as plain JSON, without its models."""

    def __init__(self, configuration: Any, reload: Callable[[], Awaitable[None]], namespace: str) -> None:
        self.namespace = namespace  # The one that kubectl would use.
        self.server: str = configuration.host
        self._configuration = configuration
        self._reload = reload
        self._reload_at = time.monotonic() + _CREDENTIALS_LIFETIME
        configuration.disable_strict_ssl_verification = True  # Python 3.13 would refuse older clusters' authorities.
        self._tls = RESTClientObject(configuration).ssl_context

    @classmethod
    async def open(cls, path: Path | None, context: str | None, *, as_user: bool = False) -> Self:
        """Looks where kubectl does. But only a user prefers `~/.kube/config` to a pod's service account."""
        configuration = Configuration()
        chosen = str(path or "") or os.environ.get("KUBECONFIG") or (_at_home() if as_user else "")
        try:
            if not chosen and not context and "KUBERNETES_SERVICE_HOST" in os.environ:

                async def load_in_cluster() -> None:
                    kubeconfig.load_incluster_config(configuration, try_refresh_token=False)

                await load_in_cluster()
                return cls(configuration, load_in_cluster, own_namespace())
            files = _usable(chosen or _AT_HOME)
            loader = await kubeconfig.load_kube_config(files, context, configuration, persist_config=False)
            namespace = text_at(loader.current_context, "context", "namespace") or "default"
            return cls(configuration, lambda: loader.load_and_set(configuration), namespace)
        except Exception as error:  # The loader raises whatever a malformed file happens to cause.
            source = chosen or "~/.kube/config or the pod's service account"
            fix = f"{'correct --context, or ' if context else ''}name a working file with --kubeconfig"
            raise SetupError(f"cannot load {source}: {error}; {fix}") from error

    def session(self, *middlewares: aiohttp.ClientMiddlewareType, **options: Any) -> aiohttp.ClientSession:
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(ssl=self._tls),
            headers={"User-Agent": "appwrapper-controller"},
            middlewares=(*middlewares, self._authenticate),
            proxy=self._configuration.proxy or _proxy_from_environment(URL(self.server)),
            **options,
        )

    async def _authenticate(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        if time.monotonic() >= self._reload_at:
            self._reload_at = time.monotonic() + _CREDENTIALS_LIFETIME
            await self._reload()
        for setting in (await self._configuration.auth_settings()).values():
            request.headers["Authorization"] = setting["value"].strip()
        request.server_hostname = self._configuration.tls_server_name
        response = await send(request)
        if response.status == 401:
            self._reload_at = 0
        return response


def _at_home() -> str:
    return _AT_HOME if Path(_AT_HOME).expanduser().is_file() else ""


def _usable(paths: str) -> str:
    """kubectl passes over missing and empty files."""
    files = [Path(each).expanduser() for each in paths.split(os.pathsep)]
    usable = [str(each) for each in files if each.is_file() and each.read_bytes().strip()]
    if not usable:
        raise ValueError("it is missing or empty")
    return os.pathsep.join(usable)


def _proxy_from_environment(server: URL) -> str | None:
    host = server.host or ""
    try:
        local = ipaddress.ip_address(host).is_loopback
    except ValueError:
        local = host == "localhost"
    return None if local or urllib.request.proxy_bypass(host) else urllib.request.getproxies().get(server.scheme)
