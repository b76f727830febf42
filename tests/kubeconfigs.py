"""Kubeconfig files, and credential plugins that are real programs."""

import json

import yaml

V1 = "client.authentication.k8s.io/v1"


def kubeconfig(path, user=None, cluster=None, **fields):
    """Writes a file whose context, cluster and user are all named `a`."""
    content = {
        "current-context": "a",
        "contexts": [{"name": "a", "context": {"cluster": "a", "user": "a"}}],
        "clusters": [{"name": "a", "cluster": {"server": "https://127.0.0.1:1", **(cluster or {})}}],
        "users": [{"name": "a", "user": user or {}}],
    }
    path.parent.mkdir(exist_ok=True)
    path.write_text(yaml.safe_dump(content | fields))
    return path


def token_in(path):
    return yaml.safe_load(path.read_text())["users"][0]["user"]["token"]


def with_user(original, path, user):
    """Writes a copy of a kubeconfig, with this user in place of its own."""
    content = yaml.safe_load(original.read_text())
    content["users"][0]["user"] = user
    path.write_text(yaml.safe_dump(content))
    return path


def credential(**status):
    """Returns a shell command that prints an ExecCredential."""
    return f"printf %s '{json.dumps({'kind': 'ExecCredential', 'apiVersion': V1, 'status': status})}'"


def exec_plugin(folder, script, **fields):
    """Writes the program `login`, which adds a line to the file `runs` whenever it runs. Returns its `exec` field."""
    program = folder / "login"
    program.write_text(f"#!/bin/sh\necho $KUBERNETES_EXEC_INFO >> {folder}/runs\n{script}\n")
    program.chmod(0o755)
    return {"apiVersion": V1, "command": "./login", "interactiveMode": "IfAvailable", **fields}


def runs(folder):
    """Returns what the plugin was told on each of its runs."""
    return [json.loads(line) for line in (folder / "runs").read_text().splitlines()]
