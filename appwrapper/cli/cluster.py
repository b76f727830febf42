"""This module reads the flags and the names that the commands which talk to a cluster share."""

from pathlib import Path

import typer

from appwrapper.api import names
from appwrapper.client.target import Target
from appwrapper.formats.problems import SetupError
from appwrapper.formats.text import quoted
from appwrapper.kube.impersonation import Impersonation

_TYPES = ("aw", "appwrapper", names.PLURAL)
_COMPLETION_SECONDS = 3


def target_of(ctx: typer.Context) -> Target:
    """Returns the cluster and the identity that a command's flags name.

    It reads the flags from the context, by their parameters' names, because completion has nothing else.
    """
    flags = ctx.params
    kubeconfig = Path(flags["kubeconfig"]) if flags.get("kubeconfig") else None
    impersonation = Impersonation(flags.get("impersonate") or "", tuple(flags.get("impersonate_groups") or ()))
    return Target(kubeconfig, flags.get("context"), flags.get("namespace") or "", impersonation)


def plain_name(text: str | None) -> str | None:
    """Returns the name in `NAME` or in `appwrapper/NAME`, which is what `kubectl apply -o name` prints."""
    if text is None:
        return None
    type_, _, name = text.rpartition("/")
    is_other_type = type_ and type_.lower().partition(".")[0] not in _TYPES
    if not name or is_other_type:
        raise typer.BadParameter(f"{quoted(text)} is not an AppWrapper; write NAME or appwrapper/NAME")
    return name


def complete_name(ctx: typer.Context, incomplete: str) -> list[str]:
    """Returns the AppWrappers' names that begin with the text, or none if the cluster does not answer quickly."""
    import asyncio

    from appwrapper.client.cluster import connect

    async def list_names() -> list[str]:
        async with asyncio.timeout(_COMPLETION_SECONDS), connect(target_of(ctx), may_prompt=False) as cluster:
            return await cluster.appwrapper_names()

    try:
        found = asyncio.run(list_names())
    except (SetupError, TimeoutError):
        return []
    return [name for name in found if name.startswith(incomplete)]
