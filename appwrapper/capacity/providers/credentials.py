"""This module reads the Secret that opens the Cluster Manager."""

import base64
import ipaddress
import json
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

from yarl import URL

from appwrapper.capacity.providers.base import ProviderError
from appwrapper.formats.documents import decoded
from appwrapper.formats.trees import Json, mapping_at, text_at

_URL = "https://api.openshift.com"
_TOKEN_URL = "https://sso.redhat.com/auth/realms/redhat-external/protocol/openid-connect/token"


@dataclass(frozen=True, slots=True)
class Credentials:
    """Credentials are a token or a service account for the Cluster Manager.

    The addresses are in the Secret too, so that only its owner decides where it is sent.
    """

    url: URL
    token_url: URL
    token: str = field(repr=False)
    client_id: str
    client_secret: str = field(repr=False)

    @property
    def is_access_token(self) -> bool:
        """Says whether the token is used as it is, and not exchanged for an access token."""
        with suppress(ValueError, IndexError):
            claims = json.loads(base64.urlsafe_b64decode(self.token.split(".")[1] + "=="))
            return text_at(claims, "typ") == "Bearer"
        return False

    @classmethod
    def parse(cls, secret: Json | None, title: str) -> Self:
        """Returns the credentials in a Secret, or raises a ProviderError that calls the Secret by `title`."""

        def refusal(words: str) -> ProviderError:
            return ProviderError(f"{title} {words}", permanent=True)

        def value(key: str) -> str:
            with suppress(ValueError):
                # As saved by an editor or by echo, with a byte order mark or a line end.
                text = decoded(base64.b64decode(mapping_at(secret, "data").get(key) or "")).strip()
                if text.isascii() and text.isprintable():
                    return text
            raise refusal(f"has a key {key} that is not one line of ASCII; store the value alone")

        def address(key: str, default: str) -> URL:
            with suppress(ValueError):
                url = URL(value(key) or default)
                is_private = url.scheme == "https" or (url.scheme == "http" and is_loopback(url))
                if url.host and not url.user and is_private:
                    return url
            raise refusal(f"has a key {key} that is not an https address; correct or remove it")

        if secret is None:
            raise refusal("does not exist; create it with the key token, or clientID and clientSecret")
        found = cls(
            url=address("url", _URL),
            token_url=address("tokenURL", _TOKEN_URL),
            token=value("token"),
            client_id=value("clientID"),
            client_secret=value("clientSecret"),
        )
        if not found.token and not (found.client_id and found.client_secret):
            raise refusal("needs the key token, or the keys clientID and clientSecret")
        return found


def is_loopback(url: URL) -> bool:
    """Says whether a URL's host is a loopback address. No host name counts as one."""
    with suppress(ValueError):
        return ipaddress.ip_address(url.host or "").is_loopback
    return False
