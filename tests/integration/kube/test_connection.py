"""Who the real API server takes us for, beside the real kubectl."""

import asyncio
import json

import pytest
import yaml
from kubernetes.aio.config import incluster_config

from appwrapper.kube.client import ApiError, Client
from appwrapper.kube.connection import Connection
from appwrapper.kube.impersonation import Impersonation
from tests.kubeconfigs import credential, exec_plugin, runs, token_in, with_user

IN_THE_FILE = {
    "as": "jo",
    "as-uid": "1001",
    "as-groups": ["a", "b"],
    "as-user-extra": {"example.com/scope 100%": ["read", "write"]},
}


async def who_am_i(client):
    review = {"apiVersion": "authentication.k8s.io/v1", "kind": "SelfSubjectReview"}
    answer = await client.call("POST", "/apis/authentication.k8s.io/v1/selfsubjectreviews", review)
    return answer["status"]["userInfo"]


def play(path, scenario, **options):
    """Returns what the scenario does with a client of this kubeconfig."""

    async def main():
        client = Client(await Connection.open(path, None, **options))
        try:
            return await scenario(client)
        finally:
            await client.close()

    return asyncio.run(main())


def who_is_kubectl(sandbox, path, *flags):
    result = sandbox.access.kubectl(f"--kubeconfig={path}", *flags, "auth", "whoami", "--output=json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)["status"]["userInfo"]


@pytest.fixture
def token(sandbox):
    return token_in(sandbox.site.kubeconfig)


@pytest.fixture
def write(sandbox, tmp_path):
    return lambda user: with_user(sandbox.site.kubeconfig, tmp_path / "config", user)


@pytest.mark.parametrize(
    ("in_the_file", "user", "groups", "expected"),
    [
        ({}, "", (), "admin"),
        (IN_THE_FILE, "", (), "jo"),
        (IN_THE_FILE, "kim", (), "kim"),
        (IN_THE_FILE, "", ("c",), "jo"),
        ({"as-groups": ["a"]}, "kim", (), "kim"),
        ({}, "system:serviceaccount:default:x", ("c,d", "e"), "system:serviceaccount:default:x"),
    ],
)
def test_impersonation(sandbox, write, token, in_the_file, user, groups, expected):
    path = write({"token": token, **in_the_file})
    found = play(path, who_am_i, impersonation=Impersonation(user, groups))
    assert found == who_is_kubectl(sandbox, path, f"--as={user}", *(f"--as-group={each}" for each in groups))
    assert found["username"] == expected


def test_a_plugin_is_told_what_kubectl_tells_it(sandbox, write, token, tmp_path):
    script = credential(token="'$PREFIX$1'")
    fields = {"env": [{"name": "PREFIX", "value": token[:9]}], "args": [token[9:]], "provideClusterInfo": True}
    path = write({"exec": exec_plugin(tmp_path, script, interactiveMode="Never", **fields), "as": "jo"})
    content = yaml.safe_load(path.read_text())
    extension = {"name": "client.authentication.k8s.io/exec", "extension": {"audience": "x"}}
    content["clusters"][0]["cluster"] |= {"tls-server-name": "localhost", "extensions": [extension]}
    path.write_text(yaml.safe_dump(content))
    assert play(path, who_am_i) == who_is_kubectl(sandbox, path)
    ours, kubectls = runs(tmp_path)
    assert ours == kubectls


def test_a_token_comes_before_a_plugin(sandbox, write, token, tmp_path):
    path = write({"token": token, "exec": exec_plugin(tmp_path, "exit 1")})
    assert play(path, who_am_i) == who_is_kubectl(sandbox, path)
    assert not (tmp_path / "runs").exists()


def test_a_rejected_token_is_replaced_before_it_expires(write, token, tmp_path):
    path = write(
        {"exec": exec_plugin(tmp_path, credential(token="revoked", expirationTimestamp="2999-01-01T00:00:00Z"))}
    )

    async def scenario(client):
        exec_plugin(tmp_path, credential(token=token))
        return [(await who_am_i(client))["username"] for _ in range(2)]

    assert (play(path, scenario), len(runs(tmp_path))) == (["admin", "admin"], 2)


def test_a_rejected_token_file_is_read_again(write, token, tmp_path):
    (tmp_path / "token").write_text("revoked")

    async def scenario(client):
        (tmp_path / "token").write_text(f"{token}\n")
        return await who_am_i(client)

    assert play(write({"tokenFile": "token"}), scenario)["username"] == "admin"


def test_nothing_is_sent_while_a_renewal_fails(write, token, tmp_path):
    expired = credential(token=token, expirationTimestamp="2020-01-01T00:00:00Z")

    async def scenario(client):
        exec_plugin(tmp_path, "exit 7")
        for _ in range(2):  # Anyone may read this path, so an anonymous request would succeed.
            with pytest.raises(ApiError, match=f"the credential plugin {tmp_path}/login failed with exit code 7"):
                await client.call("GET", "/version")
        exec_plugin(tmp_path, expired)
        return await who_am_i(client)

    assert play(write({"exec": exec_plugin(tmp_path, expired)}), scenario)["username"] == "admin"


def test_a_service_account_in_a_pod(sandbox, token, tmp_path, monkeypatch):
    (tmp_path / "token").write_text(token)
    monkeypatch.setattr(incluster_config, "SERVICE_TOKEN_FILENAME", str(tmp_path / "token"))
    monkeypatch.setattr(incluster_config, "SERVICE_CERT_FILENAME", str(sandbox.site.state / "ca.crt"))
    monkeypatch.delenv("KUBECONFIG", raising=False)
    monkeypatch.setenv("KUBERNETES_SERVICE_HOST", "127.0.0.1")
    monkeypatch.setenv("KUBERNETES_SERVICE_PORT", sandbox.access.server.rpartition(":")[2])
    monkeypatch.setenv("POD_NAMESPACE", "team")
    assert asyncio.run(Connection.open(None, None)).namespace == "team"
    assert play(None, who_am_i)["username"] == "admin"
    assert play(None, who_am_i, impersonation=Impersonation("jo"))["username"] == "jo"
