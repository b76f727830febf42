"""The webhook server itself, given what no API server would send."""

import base64
import http.client
import json
import socket
import ssl

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from appwrapper.api import names
from appwrapper.formats.trees import mappings_at
from tests.manifests import admission_request, annotated, appwrapper, declared, job, pod

HOST = "appwrapper-webhook-service.appwrapper-system.svc"
PATHS = [names.MUTATE_PATH, names.VALIDATE_PATH]


@pytest.fixture
def post(sandbox):
    """Verifies the certificate as the API server does."""
    configurations = "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations"
    client = sandbox.access.get(f"{configurations}/appwrapper-validating-webhook-configuration")["webhooks"][0][
        "clientConfig"
    ]
    tls = ssl.create_default_context(cadata=base64.b64decode(client["caBundle"]).decode())
    tls.verify_flags |= ssl.VERIFY_X509_STRICT

    def post(path, body):
        connection = http.client.HTTPConnection(HOST)
        connection.sock = tls.wrap_socket(
            socket.create_connection(("127.0.0.1", client["service"]["port"])), server_hostname=HOST
        )
        connection.request("POST", path, body if isinstance(body, bytes) else json.dumps(body))
        response = connection.getresponse()
        answer = response.status, response.read()
        connection.close()
        return answer

    return post


def review(**fields):
    return {"request": admission_request(**fields)}


@pytest.mark.parametrize("path", PATHS)
def test_a_sound_review_is_allowed(post, path):
    response = json.loads(post(path, review())[1])["response"]
    assert (response["uid"], response["allowed"]) == ("1", True)


@pytest.mark.parametrize("path", ["/", "/validate", f"{names.VALIDATE_PATH}/more"])
def test_an_unknown_path_is_not_found(post, path):
    assert post(path, review())[0] == 404


@pytest.mark.parametrize("body", [b"", b"{", b"\xff\xfe\xfd", b"[]", b'{"request": 1}', b'{"request": {"uid": 1}}'])
def test_what_is_no_review_is_a_bad_request(post, body):
    assert [post(path, body)[0] for path in PATHS] == [400, 400]


@pytest.mark.parametrize(
    "fields",
    [
        {"object": None},
        {"object": pod()},
        {"object": {**appwrapper(), "spec": "text"}},
        {"object": {**appwrapper(), "spec": {"components": [1, None, {"template": []}]}}},
        {"object": {**appwrapper(), "spec": {"components": [{"template": pod()}, "text"]}}},
        {"object": {**appwrapper(), "spec": {"components": [{"template": pod(), "podSets": "text"}]}}},
        {"operation": "UPDATE"},
        {"operation": "CONNECT"},
        {"subResource": "status"},
        {"resource": {"group": "", "version": "v1", "resource": "pods"}},
        {"userInfo": None},
        {"userInfo": {}},
        {"userInfo": {"username": ["x"]}},
    ],
)
def test_a_malformed_review_is_denied(post, fields):
    status, body = post(names.VALIDATE_PATH, review(**fields))
    assert (status, json.loads(body)["response"]["allowed"]) == (200, False)


def test_bottomless_nesting_is_denied(post):
    body = json.dumps(review(object="HERE")).replace('"HERE"', "[" * 200_000 + "]" * 200_000).encode()
    response = json.loads(post(names.VALIDATE_PATH, body)[1])["response"]
    assert (response["uid"], response["allowed"]) == ("1", False)


VALUES = st.recursive(
    st.none() | st.booleans() | st.sampled_from([0, -1, 2**63, 1.5, "", "Pod", "v1", "UPDATE", "../x"]) | st.text(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["name", "spec", "path"]), inner),
    max_leaves=4,
)


def places(tree):
    """Every (container, key) in it."""
    for key, child in tree.items() if isinstance(tree, dict) else enumerate(tree) if isinstance(tree, list) else ():
        yield tree, key
        yield from places(child)


@pytest.mark.long
@pytest.mark.parametrize("operation", ["CREATE", "UPDATE"])
@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(data=st.data())
def test_no_damage_to_a_review_gets_a_forbidden_pod_through(post, operation, data):
    """The caller may create nothing, and the update swaps the templates."""
    new = appwrapper(
        declared(job(), "template.spec.template"), annotated(pod(), helper="true"), queue="q", retryLimit=1
    )
    old = appwrapper(job("other"), pod("other"), pod("third"), queue="q")
    options, user = {"fieldManager": "kubectl-client-side-apply"}, {"username": "nobody", "groups": ["none"]}
    body = review(operation=operation, object=new, oldObject=old, userInfo=user, options=options)
    for _ in range(data.draw(st.integers(1, 3))):
        if spots := list(places(body["request"])):
            container, key = spots[data.draw(st.integers(0, len(spots) - 1))]
            if data.draw(st.booleans()):
                container[key] = data.draw(VALUES)
            else:
                del container[key]
    (mutation_status, mutation), (status, verdict) = (post(path, body) for path in PATHS)
    uid = body["request"].get("uid")
    assert mutation_status == status == (200 if uid and isinstance(uid, str) else 400)
    if status == 200:
        patch = base64.b64decode(json.loads(mutation)["response"].get("patch", ""))
        assert all(step["path"].startswith(("/metadata/", "/spec/")) for step in json.loads(patch or "[]"))
        response = json.loads(verdict)["response"]
        assert response["uid"] == uid
        # If the damage takes the components off both objects, the update has no pod and changes no template.
        has_components = any(
            mappings_at(body["request"], each, "spec", "components") for each in ("object", "oldObject")
        )
        assert not response["allowed"] or (operation == "UPDATE" and not has_components)
