"""This module is the command `appwrapper manifests`."""

import re
from typing import Annotated

import typer

from appwrapper.api import names


def manifests(
    image: Annotated[str | None, typer.Option(help="The controller's image.")] = None,
    namespace: Annotated[str, typer.Option(help="Where the controller runs.")] = names.NAMESPACE,
    nodes_on_demand: Annotated[bool, typer.Option("--nodes-on-demand", help="Add its CRD and its rights.")] = False,
) -> None:
    """Print the manifests that install the controller.

    Pipe them to: kubectl apply --server-side -f -
    """
    from appwrapper.formats.dumping import to_yaml
    from appwrapper.tools.manifests import installation

    if not re.fullmatch(r"[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?", namespace):
        raise typer.BadParameter("use up to 63 lowercase letters, digits and hyphens", param_hint="--namespace")
    if image is not None and not re.fullmatch(r"[!-~]+", image):
        raise typer.BadParameter("write it like registry.example.com/appwrapper:1.0", param_hint="--image")

    typer.echo(to_yaml(installation(namespace, image, nodes_on_demand=nodes_on_demand)), nl=False)
