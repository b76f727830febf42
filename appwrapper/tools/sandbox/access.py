"""This module talks to a sandbox's API server."""

import base64
import json
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

import requests
import yaml

from appwrapper.formats.problems import SetupError
from appwrapper.formats.trees import Json
from appwrapper.tools.sandbox.files import write_private


def write_kubeconfig(path: Path, server: str, authority: bytes, token: str) -> Path:
    """Writes a kubeconfig for one server and one bearer token, readable only by its owner, and returns its path."""
    cluster = {"server": server, "certificate-authority-data": base64.b64encode(authority).decode()}
    kubeconfig = {
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": "sandbox",
        "clusters": [{"name": "sandbox", "cluster": cluster}],
        "users": [{"name": "sandbox", "user": {"token": token}}],
        "contexts": [{"name": "sandbox", "context": {"cluster": "sandbox", "user": "sandbox"}}],
    }
    return write_private(path, yaml.safe_dump(kubeconfig))


def loopback_session() -> requests.Session:
    """Returns an HTTP session that ignores the environment's proxies and CA bundles."""
    session = requests.Session()
    session.trust_env = False  # No proxy, and no CA bundle but ours.
    return session


def answers(url: str, session: requests.Session | None = None) -> bool:
    """Says whether a GET of the URL succeeds."""
    try:
        return (session or loopback_session()).get(url, timeout=5).ok
    except requests.RequestException:
        return False


class Access:
    """An Access makes requests as the sandbox's administrator."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._authority = directory / "state" / "ca.crt"
        kubeconfig = yaml.safe_load((directory / "kubeconfig").read_text())
        self.server: str = kubeconfig["clusters"][0]["cluster"]["server"]
        self.session = loopback_session()
        self.session.verify = str(self._authority)
        self.session.headers["Authorization"] = f"Bearer {kubeconfig['users'][0]['user']['token']}"

    def get(self, path: str) -> Json:
        """Returns the object at the path, or an empty mapping if it cannot be read."""
        try:
            response = self.session.get(self.server + path, timeout=30)
        except requests.RequestException:
            return {}
        return dict(response.json()) if response.ok else {}

    def post(self, path: str, body: Json) -> requests.Response:
        """Posts the body to the path, and returns the response whatever its status."""
        return self.session.post(self.server + path, json=body, timeout=30)

    def watch(self, path: str) -> Iterator[Json]:
        """Returns the object of each event of a watch. It connects at once, and ends with the connection."""
        response = self.session.get(self.server + path, params={"watch": "true"}, stream=True, timeout=(30, None))
        return (json.loads(line)["object"] for line in response.iter_lines(chunk_size=None) if line)

    def kubectl(self, *arguments: str | Path, stdin: str | None = None) -> subprocess.CompletedProcess[str]:
        """Runs the sandbox's kubectl, and returns its output and exit code even if it fails."""
        command: list[str | Path] = [
            self._directory / "bin" / "kubectl",
            f"--kubeconfig={self._directory / 'kubeconfig'}",
            f"--cache-dir={self._directory / 'state' / 'kubectl'}",
        ]
        return subprocess.run([*command, *arguments], input=stdin, capture_output=True, text=True, check=False)

    def apply(self, objects: Iterable[Json]) -> None:
        """Applies the objects server-side. Raises SetupError if that fails."""
        listing = json.dumps({"apiVersion": "v1", "kind": "List", "items": list(objects)})
        result = self.kubectl("apply", "--server-side", "--validate=false", "--filename=-", stdin=listing)
        if result.returncode:
            raise SetupError(f"kubectl apply failed: {result.stderr.strip()}")

    def kubeconfig_for(self, namespace: str, account: str) -> Path:
        """Writes a kubeconfig for a program that must get by with its ServiceAccount's rights, and returns its path."""
        request = {"spec": {"expirationSeconds": 365 * 24 * 3600}}
        response = self.post(f"/api/v1/namespaces/{namespace}/serviceaccounts/{account}/token", request)
        if not response.ok:
            raise SetupError(f"cannot get a token for {namespace}/{account}: {response.text}")
        path = self._directory / "state" / f"{account}.kubeconfig"
        return write_kubeconfig(path, self.server, self._authority.read_bytes(), response.json()["status"]["token"])
