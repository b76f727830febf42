"""This module reaches a cluster as a user, and gets and lists the AppWrappers in it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from appwrapper.api import names
from appwrapper.client.target import Target
from appwrapper.formats.problems import SetupError
from appwrapper.formats.text import quoted, suggestion
from appwrapper.formats.trees import Json
from appwrapper.kube.client import APPWRAPPERS, ApiError, Client
from appwrapper.kube.connection import Connection
from appwrapper.kube.exec_plugin import CredentialsError


@dataclass(frozen=True, slots=True)
class Cluster:
    """A Cluster is a user's open access to an API server, with the namespace that they work in."""

    connection: Connection
    client: Client
    namespace: str

    async def list_appwrappers(self, *, all_namespaces: bool = False) -> list[Json]:
        """Returns the AppWrappers in the namespace, or in all namespaces."""
        return await self.client.list_all(APPWRAPPERS, None if all_namespaces else self.namespace)

    async def appwrapper_names(self) -> list[str]:
        """Returns the names of the AppWrappers in the namespace."""
        return [each["metadata"]["name"] for each in await self.list_appwrappers()]

    async def get_appwrapper(self, name: str) -> Json:
        """Returns the named AppWrapper, or raises a SetupError that offers the nearest name."""
        if found := await self.client.get(APPWRAPPERS.path(self.namespace, name)):
            return found
        fix = suggestion(name, await self.appwrapper_names()) or "; check the name and -n"
        raise SetupError(f"there is no AppWrapper {quoted(name)} in namespace {quoted(self.namespace)}{fix}")


@asynccontextmanager
async def connect(target: Target, *, may_prompt: bool = True) -> AsyncIterator[Cluster]:
    """Opens the cluster for a block, and turns a request that fails in it into a SetupError that says what to do."""
    connection = await Connection.open(
        target.kubeconfig, target.context, as_user=True, impersonation=target.impersonation, may_prompt=may_prompt
    )
    client = Client(connection)
    try:
        yield Cluster(connection, client, target.namespace or connection.namespace)
    except CredentialsError as error:
        raise SetupError(str(error)) from error
    except ApiError as error:
        raise SetupError(_with_advice(error)) from error
    finally:
        await client.close()


def credentials_error_of(error: BaseException) -> CredentialsError | None:
    """Returns the lack of credentials that kept a request from being sent, or None if it failed for another reason."""
    for each in (error, error.__cause__):
        if isinstance(each, CredentialsError):
            return each
    return None


def _with_advice(error: ApiError) -> str:
    if cause := credentials_error_of(error):
        return str(cause)
    if error.code == 401:
        advice = "log in again"
    elif error.code == 403 and " cannot impersonate " in str(error):
        advice = "ask an administrator for that right, or drop --as and the kubeconfig's `as`"
    elif error.code == 403:
        advice = "ask an administrator for the role appwrapper-viewer-role"
    elif error.code == 404:
        advice = f"the cluster does not serve {names.API_VERSION}; check the context"
    else:
        advice = "check the cluster and your kubeconfig"
    return f"{error}; {advice}"
