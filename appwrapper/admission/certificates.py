"""The webhooks' certificate: from a Secret that the replicas share, or from a mounted folder."""

import asyncio
import base64
import logging
from abc import ABC, abstractmethod
from datetime import timedelta
from pathlib import Path

from appwrapper.config.settings import Certificates
from appwrapper.formats.problems import SetupError
from appwrapper.formats.trees import Json, mappings_at, text_at
from appwrapper.kube import pki
from appwrapper.kube.client import SECRETS, ApiError, Client, Resource
from appwrapper.kube.serving import serve_with, server_context

log = logging.getLogger(__name__)

_REGISTRATION = "admissionregistration.k8s.io/v1"
_MUTATING = Resource(_REGISTRATION, "mutatingwebhookconfigurations", "MutatingWebhookConfiguration", False)
_VALIDATING = Resource(_REGISTRATION, "validatingwebhookconfigurations", "ValidatingWebhookConfiguration", False)
_SECRET_KEYS = ("ca.crt", "tls.crt", "tls.key")
_RENEW_WITHIN = timedelta(days=90)
_CHECK_EVERY = 10


class CertificateSource(ABC):
    """A CertificateSource keeps `context` current. Call `refresh` once before serving."""

    def __init__(self) -> None:
        self.context = server_context()
        self._serving: tuple[bytes, bytes] | None = None

    @abstractmethod
    async def refresh(self) -> None:
        """Serves the newest certificate."""

    async def run(self) -> None:
        """Refreshes at intervals, until it is cancelled."""
        while True:
            await asyncio.sleep(_CHECK_EVERY)
            try:
                await self.refresh()
            except (ApiError, SetupError) as error:
                log.warning("Cannot check the webhooks' certificate: %s", error)

    def _serve(self, certificate: bytes, key: bytes) -> None:
        if (certificate, key) != self._serving:
            try:
                serve_with(self.context, certificate, key)
            except OSError as error:
                raise SetupError(f"cannot use tls.crt and tls.key: {error}") from error
            self._serving = (certificate, key)
            log.info("Serving a new certificate")


class MountedCertificate(CertificateSource):
    """A MountedCertificate is in files that someone else, such as cert-manager, renews and tells the API server of."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder

    async def refresh(self) -> None:
        """Serves what the folder holds now."""
        try:
            self._serve(*((self._folder / name).read_bytes() for name in ("tls.crt", "tls.key")))
        except OSError as error:
            raise SetupError(f"cannot read {error.filename}: {error.strerror}") from error


class SharedCertificate(CertificateSource):
    """A SharedCertificate is in a Secret that any replica may renew. A new authority is trusted before it is served."""

    def __init__(self, client: Client, settings: Certificates, own_namespace: str) -> None:
        super().__init__()
        self._client = client
        self._settings = settings
        self._namespace = settings.namespace or own_namespace
        self._announced: bytes | None = None

    async def refresh(self) -> None:
        """Renews the Secret if it is due, tells the API server of its authority, and serves it."""
        for _ in range(4):
            try:
                return await self._refresh()
            except ApiError as error:
                if error.code != 409:  # Else another replica was quicker.
                    raise
        return await self._refresh()

    async def _refresh(self) -> None:
        # Read before the Secret: an older bundle can then never overwrite a newer one.
        configurations = [
            (resource.path(None, name), await self._required(resource, name))
            for resource, name in (
                (_MUTATING, self._settings.mutating_configuration),
                (_VALIDATING, self._settings.validating_configuration),
            )
        ]
        issued = await self._stored_or_new()
        bundle = base64.b64encode(issued.authority).decode()
        for path, configuration in configurations:
            clients = [webhook["clientConfig"] for webhook in mappings_at(configuration, "webhooks")]
            if any(each.get("caBundle") != bundle for each in clients):
                for each in clients:
                    each["caBundle"] = bundle
                await self._client.call("PUT", path, configuration)
        # Every API server has had a whole round to learn of an authority that was announced last time. And there is no
        # reason to wait if the present certificate is no longer trusted.
        if (
            self._announced == issued.authority
            or not self._serving
            or not pki.is_trusted(self._serving[0], issued.authority)
        ):
            self._serve(issued.certificate, issued.key)
        self._announced = issued.authority

    async def _stored_or_new(self) -> pki.Issued:
        host = f"{self._settings.service}.{self._namespace}.svc"
        secret = await self._required(SECRETS, self._settings.secret)
        stored = pki.Issued(*(base64.b64decode(text_at(secret, "data", key)) for key in _SECRET_KEYS))
        if pki.is_good_for(stored, host, _RENEW_WITHIN):
            return stored
        issued = pki.issue(self._settings.authority_name, [host, f"{host}.cluster.local"])
        issued = issued._replace(authority=issued.authority + pki.unexpired(stored.authority))
        data = {key: base64.b64encode(value).decode() for key, value in zip(_SECRET_KEYS, issued, strict=True)}
        await self._client.call("PUT", SECRETS.path(self._namespace, self._settings.secret), {**secret, "data": data})
        log.info("Issued a certificate for %s", host)
        return issued

    async def _required(self, resource: Resource, name: str) -> Json:
        found = await self._client.get(resource.path(self._namespace, name))
        if found is None:
            where = f" in namespace {self._namespace}" if resource.namespaced else ""
            raise SetupError(
                f"{resource.kind} {name} is missing{where}; install the manifests "
                "(kubectl apply --server-side -k deploy), or run with --no-webhooks"
            )
        return found
