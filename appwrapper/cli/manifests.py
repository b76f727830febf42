"""This module is the command `appwrapper manifests`."""

import re
from typing import Annotated

import typer

from appwrapper.api import names
from appwrapper.formats.identifiers import DNS_LABEL_RULE, is_dns_label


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

    if not is_dns_label(namespace):
        raise typer.BadParameter(f"use {DNS_LABEL_RULE}", param_hint="--namespace")
    if image is not None and not re.fullmatch(r"[!-~]+", image):
        raise typer.BadParameter("write it like registry.example.com/appwrapper:1.0", param_hint="--image")

    typer.echo(to_yaml(installation(namespace, image, nodes_on_demand=nodes_on_demand)), nl=False)
