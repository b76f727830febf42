"""This module calls the Cluster Manager, with tokens, retries and paging. No secret leaves it in an error."""

import asyncio
import base64
import json
import math
import random
import time
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple
from urllib.parse import quote, quote_plus

import aiohttp
from yarl import URL

from appwrapper.capacity.providers.base import ProviderError
from appwrapper.capacity.providers.credentials import Credentials, is_loopback
from appwrapper.formats.trees import Json, mappings_at, number_at, text_at

_PAGE_SIZE = 100
_ATTEMPTS = 3
_TIMEOUT = 30
_LONGEST_WAIT = 10
_RENEWAL_MARGIN = 60


class _Answer(NamedTuple):
    status: int
    body: Json
    retry_after: int


class ManagerSession:
    """A ManagerSession calls the Cluster Manager with one set of credentials. `title` names their Secret."""

    def __init__(self, credentials: Credentials, title: str, time_to_write: Callable[[], float]) -> None:
        self.credentials = credentials
        self._title = title
        self._time_to_write = time_to_write
        self._http = aiohttp.ClientSession(trust_env=not is_loopback(credentials.url))
        self._refresh_token = credentials.token
        self._access_token = ""
        self._renew_at = 0.0
        self._renewal = asyncio.Lock()

    async def close(self) -> None:
        """Closes its connections."""
        await self._http.close()

    async def call(
        self, method: str, path: str, body: Json | None = None, query: Mapping[str, str] | None = None
    ) -> Json | None:
        """Returns the body of the response, or None if there is no such object. A refused token is renewed once."""
        url = (self.credentials.url / "api/clusters_mgmt/v1" / path).with_query(query)
        for _ in range(2):
            token = await self._token()
            answer = await self._request(method, url, json=body, headers={"Authorization": f"Bearer {token}"})
            if answer.status != 401:
                break
            if token == self._access_token:  # Otherwise another call has renewed it meanwhile.
                self._renew_at = 0
        if answer.status == 404 and method != "POST":
            return None
        if answer.status >= 300:
            subject = f"the credentials in {self._title}" if answer.status == 401 else f"{method} {path}"
            raise self._error(f"the Cluster Manager refuses {subject}", answer, "reason")
        return answer.body

    async def list_all(self, path: str) -> list[Json]:
        """Returns the items on all pages of a collection."""
        items: list[Json] = []
        page = 0
        while True:
            page += 1
            found = await self.call("GET", path, query={"page": str(page), "size": str(_PAGE_SIZE)})
            if found is None:
                raise ProviderError(f"the Cluster Manager has no {path}", permanent=True)
            listed = mappings_at(found, "items")
            items += listed
            # A server may send less than it was asked for, so only the total shows the end.
            if not listed or len(items) >= (number_at(found, "total") or math.inf):
                return items

    async def _token(self) -> str:
        async with self._renewal:
            if self.credentials.is_access_token:
                self._access_token = self.credentials.token
            elif time.monotonic() >= self._renew_at:
                await self._renew()
            return self._access_token

    async def _renew(self) -> None:
        credentials = self.credentials
        headers = {}
        form = {"client_id": credentials.client_id or "cloud-services"}
        if credentials.client_secret:
            form |= {"grant_type": "client_credentials", "scope": "openid"}
            headers["Authorization"] = f"Basic {self._basic()}"
        else:
            form |= {"grant_type": "refresh_token", "refresh_token": self._refresh_token}
        answer = await self._request("POST", credentials.token_url, data=form, headers=headers)
        if answer.status in (400, 401) and self._refresh_token != credentials.token:  # The Secret's own may outlive it.
            self._refresh_token = credentials.token
            await self._renew()
            return
        token = text_at(answer.body, "access_token")
        if answer.status >= 300 or not token or not token.isprintable():
            raise self._error(f"no access token is given for {self._title}", answer, "error_description", "error")
        lifetime = number_at(answer.body, "expires_in") or 300
        self._access_token = token
        self._renew_at = time.monotonic() + max(lifetime - _RENEWAL_MARGIN, lifetime / 2)
        self._refresh_token = text_at(answer.body, "refresh_token") or self._refresh_token

    async def _request(self, method: str, url: URL, **options: Any) -> _Answer:
        """Sends a request, with retries. A write is repeated only if the server has turned it away unread."""
        for attempt in range(1, _ATTEMPTS + 1):
            answer = await self._send(method, url, **options)
            may_repeat = answer.status in (429, 503) or (answer.status >= 500 and method == "GET")
            if not may_repeat or attempt == _ATTEMPTS or answer.retry_after > _LONGEST_WAIT:
                break
            await asyncio.sleep(answer.retry_after + random.uniform(0.1, 0.2) * 2**attempt)
        return answer

    async def _send(self, method: str, url: URL, **options: Any) -> _Answer:
        seconds = _TIMEOUT if method == "GET" else min(_TIMEOUT, self._time_to_write())
        if seconds <= 0:
            raise ProviderError("not sent: this replica no longer leads")
        try:
            async with (
                asyncio.timeout(seconds),
                self._http.request(method, url, allow_redirects=False, **options) as response,
            ):
                content = await response.read()
                wait = response.headers.get("Retry-After", "")
        except (aiohttp.ClientError, TimeoutError) as error:
            # Not chained: the error holds the request's headers.
            raise ProviderError(
                self._redacted(f"no answer from {url.host}: {str(error) or type(error).__name__}")
            ) from None
        try:
            body = json.loads(content)
        except ValueError:
            body = None
        if response.status == 200 and not isinstance(body, dict):  # A proxy's page must not pass for an empty list.
            raise ProviderError(f"{url.host} answers with something other than JSON")
        return _Answer(response.status, body or {}, int(wait) if wait.isdecimal() else 0)

    def _error(self, what: str, answer: _Answer, *fields: str) -> ProviderError:
        words = next(filter(None, (text_at(answer.body, each) for each in fields)), "no reason is given")
        permanent = answer.status < 500 and answer.status not in (408, 429)
        return ProviderError(self._redacted(f"{what}: {words} (HTTP {answer.status})"), permanent=permanent)

    def _basic(self) -> str:
        return base64.b64encode(f"{self.credentials.client_id}:{self.credentials.client_secret}".encode()).decode()

    def _redacted(self, text: str) -> str:
        """Returns the text without any secret, since a server may quote what it was sent."""
        secrets = [self.credentials.token, self.credentials.client_secret, self._refresh_token, self._access_token]
        if self.credentials.client_secret:
            secrets.append(self._basic())
        for secret in filter(None, secrets):
            for spelling in (secret, quote(secret), quote_plus(secret)):
                text = text.replace(spelling, "[hidden]")
        return text
