"""Asking the API server what someone may do."""

from appwrapper.formats.trees import Json, dig
from appwrapper.kube.client import Client

_REVIEWS = "/apis/authorization.k8s.io/v1"


async def is_allowed(client: Client, asked: Json, user: Json | None = None) -> bool:
    """Says whether the user has the right. Without a user, it asks for the controller itself."""
    if user is None:
        path, subject = f"{_REVIEWS}/selfsubjectaccessreviews", {}
    else:
        path = f"{_REVIEWS}/subjectaccessreviews"
        subject = {"user": user.get("username"), **{key: user.get(key) for key in ("uid", "groups", "extra")}}
    return dig(await client.call("POST", path, {"spec": {**subject, **asked}}), "status", "allowed") is True
