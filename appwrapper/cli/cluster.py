"""What the commands that talk to a cluster share."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import typer

from appwrapper.api import names
from appwrapper.formats.problems import SetupError
from appwrapper.formats.text import quoted, suggestion
from appwrapper.formats.trees import Json

if TYPE_CHECKING:
    from appwrapper.kube.client import Client
    from appwrapper.kube.connection import Connection

_TYPES = ("aw", "appwrapper", names.PLURAL)
_COMPLETION_SECONDS = 3


class Cluster(NamedTuple):
    connection: "Connection"
    client: "Client"
    namespace: str

    async def wrappers(self, *, everywhere: bool = False) -> list[Json]:
        from appwrapper.kube.client import APPWRAPPERS

        return await self.client.list_all(APPWRAPPERS, None if everywhere else self.namespace)

    async def wrapper(self, name: str) -> Json:
        from appwrapper.kube.client import APPWRAPPERS

        if found := await self.client.get(APPWRAPPERS.path(self.namespace, name)):
            return found
        fix = (
            suggestion(name, (each["metadata"]["name"] for each in await self.wrappers())) or "; check the name and -n"
        )
        raise SetupError(f"there is no AppWrapper {quoted(name)} in namespace {quoted(self.namespace)}{fix}")


@asynccontextmanager
async def connected(kubeconfig: Path | None, context: str | None, namespace: str) -> AsyncIterator[Cluster]:
    from appwrapper.kube.client import ApiError, Client
    from appwrapper.kube.connection import Connection

    connection = await Connection.open(kubeconfig, context, as_user=True)
    client = Client(connection)
    try:
        yield Cluster(connection, client, namespace or connection.namespace)
    except ApiError as error:
        fixes = {
            401: "log in again",
            403: "ask an administrator for the role appwrapper-viewer-role",
            404: f"the cluster does not serve {names.API_VERSION}; check the context",
        }
        raise SetupError(f"{error}; {fixes.get(error.code, 'check the cluster and your kubeconfig')}") from error
    finally:
        await client.close()


def plain_name(text: str | None) -> str | None:
    """Takes `appwrapper/NAME` too, as `kubectl apply -o name` prints it."""
    if text is None:
        return None
    type_, _, name = text.rpartition("/")
    if not name or (type_ and type_.lower().partition(".")[0] not in _TYPES):
        raise typer.BadParameter(f"{quoted(text)} is not an AppWrapper; write NAME or appwrapper/NAME")
    return name


def complete_name(ctx: typer.Context, incomplete: str) -> list[str]:
    import asyncio

    async def look() -> list[Json]:
        given = ctx.params
        async with (
            asyncio.timeout(_COMPLETION_SECONDS),
            connected(given.get("kubeconfig"), given.get("context"), given.get("namespace") or "") as cluster,
        ):
            return await cluster.wrappers()

    try:
        found = asyncio.run(look())
    except (SetupError, TimeoutError):
        return []
    return [name for each in found if (name := each["metadata"]["name"]).startswith(incomplete)]
