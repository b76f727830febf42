"""The webhooks' certificate: kept in a Secret, and made known to the API server."""

import base64
import logging
import ssl
import tempfile
from datetime import timedelta

from appwrapper.api.config import Certificates
from appwrapper.api.problems import SetupError
from appwrapper.api.trees import Json, mappings_at, text_at
from appwrapper.runtime import pki
from appwrapper.runtime.client import ApiError, Client, Resource

log = logging.getLogger(__name__)

_SECRETS = Resource("v1", "secrets", "Secret")
_REGISTRATION = "admissionregistration.k8s.io/v1"
_MUTATING = Resource(_REGISTRATION, "mutatingwebhookconfigurations", "MutatingWebhookConfiguration", False)
_VALIDATING = Resource(_REGISTRATION, "validatingwebhookconfigurations", "ValidatingWebhookConfiguration", False)
_SECRET_KEYS = ("ca.crt", "tls.crt", "tls.key")
_RENEW_WITHIN = timedelta(days=90)


async def provide_certificate(client: Client, settings: Certificates, own_namespace: str) -> ssl.SSLContext:
    issued = await _stored_or_new(client, settings, settings.namespace or own_namespace)
    await _inject(client, _MUTATING, settings.mutating_configuration, issued.authority)
    await _inject(client, _VALIDATING, settings.validating_configuration, issued.authority)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    with tempfile.NamedTemporaryFile() as file:  # `ssl` reads keys only from files.
        file.write(issued.certificate + b"\n" + issued.key)
        file.flush()
        context.load_cert_chain(file.name)
    return context


async def _stored_or_new(client: Client, settings: Certificates, namespace: str) -> pki.Issued:
    host = f"{settings.service}.{namespace}.svc"
    while True:
        secret = await _required(client, _SECRETS, namespace, settings.secret)
        stored = pki.Issued(*(base64.b64decode(text_at(secret, "data", key)) for key in _SECRET_KEYS))
        if pki.is_good_for(stored, host, _RENEW_WITHIN):
            return stored
        issued = pki.issue(settings.authority_name, [host, f"{host}.cluster.local"])
        data = {key: base64.b64encode(value).decode() for key, value in zip(_SECRET_KEYS, issued, strict=True)}
        try:
            await client.call("PUT", _SECRETS.path(namespace, settings.secret), {**secret, "data": data})
        except ApiError as error:
            if error.code != 409:
                raise
        else:
            log.info("Issued a certificate for %s", host)
            return issued


async def _inject(client: Client, resource: Resource, name: str, authority: bytes) -> None:
    configuration = await _required(client, resource, None, name)
    bundle = base64.b64encode(authority).decode()
    clients = [webhook["clientConfig"] for webhook in mappings_at(configuration, "webhooks")]
    if any(each.get("caBundle") != bundle for each in clients):
        for each in clients:
            each["caBundle"] = bundle
        await client.call("PUT", resource.path(None, name), configuration)


async def _required(client: Client, resource: Resource, namespace: str | None, name: str) -> Json:
    found = await client.get(resource.path(namespace, name))
    if found is None:
        where = f" in namespace {namespace}" if namespace else ""
        raise SetupError(
            f"{resource.kind} {name} is missing{where}; install the manifests "
            "(kubectl apply --server-side -k deploy), or run with --no-webhooks"
        )
    return found
