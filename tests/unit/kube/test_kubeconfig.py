"""Kubeconfig files, where the `kubernetes` client alone would read them otherwise than kubectl."""

import asyncio
import os

import pytest

from appwrapper.formats.problems import SetupError
from appwrapper.kube.connection import Connection
from appwrapper.kube.kubeconfig import Context
from tests.kubeconfigs import V1, kubeconfig

PLUGIN = {"apiVersion": V1, "command": "login"}


def load(*files):
    return Context.load(os.pathsep.join(map(str, files)), None)


def context(name, **fields):
    return {"name": name, "context": {"cluster": "a", "user": "a", **fields}}


@pytest.mark.parametrize(("first", "second", "chosen"), [("a", "b", "a"), ("", "b", "b"), ("a", "", "a")])
def test_the_first_current_context_wins(tmp_path, first, second, chosen):
    contexts = [context(name, namespace=name) for name in "ab"]
    files = [
        kubeconfig(tmp_path / name, contexts=contexts, **{"current-context": current})
        for name, current in [("first", first), ("second", second)]
    ]
    assert load(*files).namespace == chosen


def test_a_path_is_relative_to_the_file_that_holds_it(tmp_path):
    clusters = kubeconfig(tmp_path / "x/config", cluster={"certificate-authority": "ca.crt"}, users=[])
    users = kubeconfig(tmp_path / "y/config", {"client-certificate": "me.crt", "client-key": "/keys/me.key"})
    found = load(clusters, users)
    assert found.cluster["certificate-authority"] == f"{tmp_path}/x/ca.crt"
    assert found.user == {"client-certificate": f"{tmp_path}/y/me.crt", "client-key": "/keys/me.key"}


@pytest.mark.parametrize(
    ("user", "command"),
    [
        ({"exec": PLUGIN}, "login"),
        ({"exec": PLUGIN | {"command": "bin/login"}}, "{folder}/bin/login"),
        ({"exec": PLUGIN | {"command": "/bin/login", "args": None, "env": None}}, "/bin/login"),
        ({"exec": PLUGIN, "token": ""}, "login"),
        ({"exec": PLUGIN, "token": "own"}, None),
        ({"exec": PLUGIN, "client-certificate": "own.crt"}, None),
        ({"exec": None}, None),
    ],
)
def test_which_plugin_runs(tmp_path, user, command):
    found = load(kubeconfig(tmp_path / "config", user))
    assert (found.plugin and found.plugin.command) == (command and command.format(folder=tmp_path))
    assert "exec" not in found.user


@pytest.mark.parametrize(
    "fields",
    [
        {"contexts": [context("a", user="")]},
        {"cluster": {"server": "http://127.0.0.1:1"}, "users": None},
        {"user": {"token": None, "client-certificate-data": ""}},
    ],
)
def test_a_context_needs_no_credentials(tmp_path, fields):
    connection = asyncio.run(Connection.open(kubeconfig(tmp_path / "config", **fields), None))
    assert connection.namespace == "default"


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"current-context": ""}, "it has no current-context"),
        ({"current-context": "b"}, 'it has no context "b"'),
        ({"clusters": []}, 'it has no cluster "a"'),
        ({"users": []}, 'it has no user "a"'),
        ({"cluster": {"server": ""}}, 'cluster "a" has no server'),
        ({"cluster": {"proxy-url": "socks5://127.0.0.1:1"}}, "a SOCKS proxy cannot be used"),
        ({"user": {"as": 1001}}, "as must be a string"),
        ({"user": {"as": "jo", "as-groups": "team"}}, "as-groups must be a list"),
        ({"user": {"as": "jo", "as-user-extra": ["a"]}}, "as-user-extra must be a mapping"),
        ({"user": {"as": "jo", "as-user-extra": {"a": [1]}}}, "each item of as-user-extra.a must be a string"),
        ({"user": {"as-groups": ["team"]}}, "need a user; add --as"),
        ({"user": {"as-uid": "1"}}, "need a user; add --as"),
        ({"user": {"exec": {"apiVersion": V1}}}, "exec.command is missing"),
        ({"user": {"exec": PLUGIN | {"apiVersion": f"{V1}alpha1"}}}, "exec.apiVersion must be"),
        ({"user": {"exec": PLUGIN | {"interactiveMode": "never"}}}, "exec.interactiveMode must be"),
        ({"user": {"exec": PLUGIN | {"args": "--quiet"}}}, "exec.args must be a list"),
        ({"user": {"exec": PLUGIN | {"env": [{"name": "A", "value": 1}]}}}, "exec.env must have"),
    ],
)
def test_what_is_refused(tmp_path, fields, words):
    with pytest.raises(SetupError, match=words):
        asyncio.run(Connection.open(kubeconfig(tmp_path / "config", **fields), None))
