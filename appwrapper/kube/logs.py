"""This module reads containers' logs through the API server."""

import re
from typing import NamedTuple

from appwrapper.kube.client import PODS, ApiError, Client

_MOST_BYTES = 4 * 2**20
_TIMESTAMP = re.compile(rb"^\d{4}-\d\d-\d\dT[^ \n]{1,40} ", re.MULTILINE)


class Log(NamedTuple):
    """A Log is the part of a container's log that was asked for, or only its beginning if that was too long."""

    content: bytes
    is_whole: bool


async def read_log(client: Client, namespace: str, pod: str, query: dict[str, str]) -> Log:
    """Returns the lines that the query selects, or raises ApiError."""
    query = {**query, "timestamps": "true", "limitBytes": str(_MOST_BYTES)}
    stamped = await client.download(f"{PODS.path(namespace, pod)}/log", query)
    # A kubelet that cannot read a log says so with the code 200. Only the missing timestamp tells that from a line.
    if stamped and not _TIMESTAMP.match(stamped):
        raise ApiError(500, stamped[:300].decode(errors="replace"))
    return Log(_TIMESTAMP.sub(b"", stamped), is_whole=len(stamped) < _MOST_BYTES)
