import asyncio
import base64
import copy
import json
import time
from contextlib import closing

import pytest

from appwrapper.api import names
from appwrapper.capacity.providers.base import ClusterAccess, ProviderError
from appwrapper.capacity.providers.cluster_api import ClusterApi
from appwrapper.capacity.providers.cluster_manager import pool_body
from appwrapper.capacity.providers.credentials import Credentials
from appwrapper.capacity.providers.machine_sets import MachineSets
from appwrapper.capacity.providers.manager_session import ManagerSession
from appwrapper.capacity.rules.readiness import TAINT
from appwrapper.capacity.rules.supply import Group
from tests.clouds.machine_apis import SHAPES, machine_deployment, machine_set
from tests.clouds.manager import ACCOUNT, CLUSTER, Server

pytestmark = pytest.mark.capacity

NO_CLUSTER = ClusterAccess(None, None, None, "")
LABELS = {names.MACHINE_LABEL: "new"}
POOLS = f"clusters/{CLUSTER}/machine_pools"


@pytest.mark.parametrize(
    ("shape", "own_type", "changes"),
    [
        ("aws", "small", {"instanceType": "large"}),
        ("azure", "small", {"vmSize": "large"}),
        ("gcp", "small", {"machineType": "large"}),
        ("vsphere", "", {}),
    ],
)
def test_a_copy_of_a_machine_set(shape, own_type, changes):
    provider, template = MachineSets("owner", "", NO_CLUSTER), machine_set("old", shape)
    template["spec"]["template"]["spec"]["taints"] = [own := {"key": "gpu", "effect": "NoSchedule"}, TAINT]
    before = copy.deepcopy(template)
    spec = provider.copy_template(template, "new", Group("g", "f", {}, "large", overrides={"more": 1}), LABELS)["spec"]
    assert spec["template"]["spec"] == {
        "metadata": {"labels": {"pool": "mine", **LABELS}},
        "providerSpec": {"value": {**SHAPES[shape], **changes, "more": 1}},
        "taints": [own, TAINT],
    }
    assert (spec["replicas"], '"old"' in json.dumps(spec), template) == (1, False, before)
    assert provider.instance_type(template) == own_type


@pytest.mark.parametrize("version", ["v1beta1", "v1beta2"])
def test_a_copy_of_a_machine_deployment_is_nobody_elses_to_manage(version):
    template, owned = machine_deployment("old", version), {"topology.cluster.x-k8s.io/owned": ""}
    template["metadata"]["labels"] = {**owned, "cluster.x-k8s.io/watch-filter": "a"}
    template["spec"]["selector"]["matchLabels"].update(owned)
    template["spec"]["paused"] = True
    group = Group("g", "f", {}, overrides={"failureDomain": "b"})
    found = ClusterApi("owner", "", NO_CLUSTER).copy_template(template, "new", group, LABELS)
    assert [word in json.dumps(found) for word in ("topology", "paused", "watch-filter")] == [False, False, True]
    assert found["spec"]["template"]["spec"] == {**template["spec"]["template"]["spec"], "failureDomain": "b"}


def test_overrides_cannot_take_a_pools_mark_or_size():
    overrides = {"labels": {"a": "b", names.MACHINE_LABEL: "x"}, "replicas": 9, "autoscaling": {}, "subnet": "s"}
    assert pool_body("new", Group("g", "f", {}, "large", overrides=overrides), LABELS, hosted=True) == {
        "id": "new",
        "replicas": 1,
        "aws_node_pool": {"instance_type": "large"},
        "labels": {"a": "b", **LABELS},
        "taints": [TAINT],
        "subnet": "s",
    }


def secret(**values):
    return {"data": {key: base64.b64encode(value).decode() for key, value in values.items()}}


@pytest.mark.parametrize("saved", [b"abc\n", b"\xef\xbb\xbfabc\r\n", "abc\r\n".encode("utf-16")])
def test_a_token_as_people_save_it(saved):
    found = Credentials.parse(secret(token=saved), "Secret s")
    assert (found.token, "abc" in repr(found)) == ("abc", False)


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"token": b" "}, "needs the key token"),
        ({"clientID": b"a"}, "needs the key token"),
        ({"token": b"a\nb"}, "token that is not one line"),
        ({"token": b"a", "url": b"http://example.com"}, "url that is not an https address"),
        ({"token": b"a", "tokenURL": b"https://[oops"}, "tokenURL that is not an https address"),
    ],
)
def test_a_secret_that_will_not_do(values, words):
    with pytest.raises(ProviderError, match=f"Secret s .*{words}"):
        Credentials.parse(secret(**values), "Secret s")


@pytest.fixture
def server():
    with closing(Server()) as server:
        yield server


def talk(server, conversation, leads=True, **credentials):
    async def run():
        session = ManagerSession(Credentials.parse(server.secret("s", **credentials), "s"), "s", lambda: 10 * leads)
        try:
            return await conversation(session)
        finally:
            await session.close()

    return asyncio.run(run())


@pytest.mark.parametrize("credentials", [{}, ACCOUNT])
def test_every_page_is_read_with_one_token_until_that_is_revoked(server, credentials):
    async def conversation(session):
        await session.list_all(POOLS)
        server.offline_token, server.access_tokens = None, {}  # Only the refresh token that came last still works.
        return await session.list_all(POOLS)

    assert [each["id"] for each in talk(server, conversation, **credentials)] == list(server.pools)
    assert server.calls.count(("POST", "/token")) == 2


def test_when_a_later_refresh_token_is_refused_the_secrets_own_is_tried(server):
    async def conversation(session):
        await session.list_all(POOLS)
        server.refresh_token, server.access_tokens = None, {}
        return await session.list_all(POOLS)

    assert len(talk(server, conversation)) == 3


def test_a_token_is_renewed_before_it_ends(server, monkeypatch):
    async def conversation(session):
        await session.call("GET", f"clusters/{CLUSTER}")
        monkeypatch.setattr(time, "monotonic", lambda now=time.monotonic: now() + server.lifetime - 59)
        await session.call("GET", f"clusters/{CLUSTER}")

    talk(server, conversation)
    assert [method for method, _ in server.calls] == ["POST", "GET"] * 2


def test_an_access_token_is_used_as_it_is(server):
    token = f"x.{base64.urlsafe_b64encode(json.dumps({'typ': 'Bearer'}).encode()).decode().rstrip('=')}.y"
    with pytest.raises(ProviderError, match=r"refuses the credentials in s: Bearer \[hidden\] is not valid"):
        talk(server, lambda session: session.list_all(POOLS), token=token)
    assert ("POST", "/token") not in server.calls


def test_a_wrong_client_secret_is_not_quoted(server):
    with pytest.raises(ProviderError, match=r"with Basic \[hidden\] \(HTTP 400\)") as refusal:
        talk(server, lambda session: session.list_all(POOLS), clientID="robot", clientSecret="wrong")
    assert refusal.value.permanent


@pytest.mark.parametrize(
    ("method", "statuses", "sent", "permanent"),
    [
        ("GET", [500, 429], 3, None),
        ("DELETE", [503], 2, None),
        ("DELETE", [500], 1, False),
        ("GET", [503] * 3, 3, False),
        ("GET", [403], 1, True),
    ],
)
def test_retries(server, method, statuses, sent, permanent):
    async def conversation(session):
        try:
            await session.call(method, f"{POOLS}/infra")
        except ProviderError as error:
            return error.permanent
        return None

    server.mishaps = [(method, each, False) for each in statuses]
    assert (talk(server, conversation), len(server.calls) - 1) == (permanent, sent)


def test_a_replica_that_no_longer_leads_sends_no_write(server):
    with pytest.raises(ProviderError, match="no longer leads"):
        talk(server, lambda session: session.call("DELETE", f"{POOLS}/infra"), leads=False)
    assert server.calls == []
