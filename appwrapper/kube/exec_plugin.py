"""This module runs a kubeconfig's `exec` credential plugin as kubectl does.

The `kubernetes` client's own runner hides the plugin's prompts, goes on without credentials when the plugin fails,
and knows nothing of `interactiveMode`, `provideClusterInfo` and `installHint`.
"""

import asyncio
import base64
import json
import math
import os
import subprocess
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Self

import aiohttp

from appwrapper.formats.text import printable
from appwrapper.formats.trees import Json, mapping_at, mappings_at, text_at

_V1 = "client.authentication.k8s.io/v1"
_V1BETA1 = "client.authentication.k8s.io/v1beta1"
_CLUSTER_EXTENSION = "client.authentication.k8s.io/exec"
_CLUSTER_FIELDS = (
    "server",
    "tls-server-name",
    "insecure-skip-tls-verify",
    "certificate-authority-data",
    "proxy-url",
    "disable-compression",
)


class CredentialsError(aiohttp.ClientError):
    """A CredentialsError says why there are no credentials. The request that needed them was not sent.

    It is a ClientError so that whatever outlasts a lost connection also outlasts a plugin's failure.
    """


class InteractiveMode(StrEnum):
    """An InteractiveMode says whether a plugin reads from the terminal."""

    NEVER = "Never"
    IF_AVAILABLE = "IfAvailable"
    ALWAYS = "Always"


@dataclass(frozen=True, slots=True)
class ExecCredential:
    """An ExecCredential is a plugin's answer: a token, a client certificate with its key in PEM, or both."""

    token: str = field(repr=False)
    certificate: str
    key: str = field(repr=False)
    expires_at: float

    @classmethod
    def parse(cls, output: bytes, api_version: str) -> Self:
        """Reads a plugin's standard output. Its ValueError never quotes that output, which may hold a secret."""
        try:
            answer = json.loads(output)
        except ValueError:
            raise ValueError("did not print JSON") from None
        if text_at(answer, "kind") != "ExecCredential" or text_at(answer, "apiVersion") != api_version:
            raise ValueError(f"did not print an ExecCredential of {api_version}")
        status = mapping_at(answer, "status")
        token = text_at(status, "token")
        certificate = text_at(status, "clientCertificateData")
        key = text_at(status, "clientKeyData")
        if bool(certificate) != bool(key):
            raise ValueError("printed a certificate or a key without the other")
        if not token and not certificate:
            raise ValueError("printed neither a token nor a certificate")
        expiry = status.get("expirationTimestamp")
        try:
            expires_at = math.inf if expiry is None else datetime.fromisoformat(str(expiry)).timestamp()
        except ValueError:
            raise ValueError("printed an expirationTimestamp that is not a time") from None
        return cls(token, certificate, key, expires_at)


@dataclass(frozen=True, slots=True)
class ExecPlugin:
    """An ExecPlugin is a program that prints credentials, as the `exec` field of a kubeconfig's user describes it."""

    command: str
    arguments: tuple[str, ...] = field(repr=False)
    environment: dict[str, str] = field(repr=False)
    api_version: str
    interactive_mode: InteractiveMode
    install_hint: str
    cluster: Json | None  # What the plugin is told about the cluster, if it asks.

    @classmethod
    def parse(cls, config: Json, cluster: Json, directory: Path) -> Self:
        """Reads the `exec` field of a kubeconfig that is in the directory, or raises ValueError."""
        command = text_at(config, "command")
        if not command:
            raise ValueError("exec.command is missing")
        if os.sep in command:
            command = str(directory / command)
        api_version = text_at(config, "apiVersion")
        if api_version not in (_V1, _V1BETA1):
            raise ValueError(f"exec.apiVersion must be {_V1} or {_V1BETA1}")
        mode = text_at(config, "interactiveMode") or InteractiveMode.IF_AVAILABLE
        if mode not in list(InteractiveMode):
            raise ValueError(f"exec.interactiveMode must be one of {', '.join(InteractiveMode)}")
        arguments = config.get("args") or []
        if not isinstance(arguments, list) or not all(isinstance(each, str) for each in arguments):
            raise ValueError("exec.args must be a list of strings")
        environment = {text_at(each, "name"): each.get("value", "") for each in mappings_at(config, "env")}
        if not all(name and isinstance(value, str) for name, value in environment.items()):
            raise ValueError("each item of exec.env must have a name, and a string as its value")
        return cls(
            command=command,
            arguments=tuple(arguments),
            environment=environment,
            api_version=api_version,
            interactive_mode=InteractiveMode(mode),
            install_hint=text_at(config, "installHint"),
            cluster=_cluster_info(cluster) if config.get("provideClusterInfo") else None,
        )

    async def run(self, *, may_prompt: bool = True) -> ExecCredential:
        """Runs the plugin and returns what it printed, or raises CredentialsError.

        The plugin writes to our standard error. It reads our standard input only if that is a terminal.
        """
        has_terminal = may_prompt and os.isatty(0)
        if self.interactive_mode is InteractiveMode.ALWAYS and not has_terminal:
            raise self.error("needs a terminal (interactiveMode: Always), and standard input is not one")
        is_interactive = has_terminal and self.interactive_mode is not InteractiveMode.NEVER
        try:
            exit_code, output = await self._execute(is_interactive)
        except FileNotFoundError as error:
            hint = " ".join(self.install_hint.split()) or "install it, or correct exec.command in the kubeconfig"
            raise self.error(f"was not found; {hint}") from error
        except OSError as error:
            raise self.error(f"cannot be run: {error.strerror}") from error
        if exit_code != 0:
            raise self.error(f"failed with exit code {exit_code}; see its own messages, or run it by hand")
        try:
            return ExecCredential.parse(output, self.api_version)
        except ValueError as error:
            raise self.error(str(error)) from error

    def error(self, predicate: str) -> CredentialsError:
        """Returns an error whose sentence has this plugin as its subject."""
        return CredentialsError(printable(f"the credential plugin {self.command} {predicate}", 1000))

    async def _execute(self, is_interactive: bool) -> tuple[int | None, bytes]:
        """Returns the exit code and the standard output. If the caller is cancelled, the plugin is killed."""
        spec: Json = {"interactive": is_interactive}
        if self.cluster is not None:
            spec["cluster"] = self.cluster
        request = json.dumps({"kind": "ExecCredential", "apiVersion": self.api_version, "spec": spec}, default=str)
        transport, collector = await asyncio.get_running_loop().subprocess_exec(
            _OutputCollector,
            self.command,
            *self.arguments,
            env={**os.environ, **self.environment, "KUBERNETES_EXEC_INFO": request},
            stdin=None if is_interactive else subprocess.DEVNULL,
            stderr=None,
        )
        try:
            await collector.finished.wait()
        finally:
            transport.close()
            await collector.finished.wait()
        return transport.get_returncode(), collector.output


class _OutputCollector(asyncio.SubprocessProtocol):
    """Collects a process's output. asyncio's `Process` cannot close a pipe that a killed plugin's child still holds."""

    def __init__(self) -> None:
        self.output = b""
        self.finished = asyncio.Event()

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        self.output += data

    def connection_lost(self, exc: Exception | None) -> None:
        self.finished.set()


def _cluster_info(cluster: Json) -> Json:
    """Returns what `provideClusterInfo` tells a plugin about a kubeconfig's cluster."""
    info = {key: cluster[key] for key in _CLUSTER_FIELDS if cluster.get(key)}
    if "certificate-authority" in cluster and "certificate-authority-data" not in cluster:
        authority = Path(cluster["certificate-authority"]).read_bytes()
        info["certificate-authority-data"] = base64.b64encode(authority).decode()
    info["config"] = None
    for extension in mappings_at(cluster, "extensions"):
        if extension.get("name") == _CLUSTER_EXTENSION:
            info["config"] = extension.get("extension")
    return info
