"""`appwrapper run`"""

import logging
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from appwrapper.api.config import Address
from appwrapper.cli.errors import reported


class LogLevel(StrEnum):
    DEBUG = "debug"
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"


def _address(text: str, flag: str) -> Address:
    try:
        return Address.parse(text)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint=flag) from error


def run(
    kubeconfig: Annotated[
        Path | None,
        typer.Option(help="Default: $KUBECONFIG, the pod's service account, then ~/.kube/config."),
    ] = None,
    context: Annotated[str | None, typer.Option(help="The kubeconfig context to use.")] = None,
    namespace: Annotated[
        str | None,
        typer.Option(help="Where its ConfigMap and Secret are. Default: the pod's, or appwrapper-system."),
    ] = None,
    config: Annotated[Path | None, typer.Option(help="A config.yaml to use in place of the ConfigMap.")] = None,
    webhooks: Annotated[bool, typer.Option(help="Serve the admission webhooks.")] = True,
    webhook_address: Annotated[str, typer.Option(metavar="[HOST]:PORT", help="Where the webhooks listen.")] = ":9443",
    health_address: Annotated[
        str | None,
        typer.Option(metavar="[HOST]:PORT", help="Where the probes listen. Default: as configured."),
    ] = None,
    log_level: Annotated[LogLevel, typer.Option(help="The least severe messages to print.")] = LogLevel.INFO,
) -> None:
    """Run the controller and its webhooks."""
    import uvloop

    from appwrapper.runtime import controller

    options = controller.Options(
        kubeconfig=kubeconfig,
        context=context,
        namespace=namespace,
        config_file=config,
        webhook_address=_address(webhook_address, "--webhook-address") if webhooks else None,
        health_address=_address(health_address, "--health-address") if health_address else None,
    )
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("appwrapper").setLevel(log_level.upper())
    # We report a watch's errors ourselves, once; kopf would print a traceback for each of its tasks.
    logging.getLogger("kopf").setLevel(logging.WARNING if log_level is LogLevel.DEBUG else logging.CRITICAL)
    with reported():
        uvloop.run(controller.run(options))
