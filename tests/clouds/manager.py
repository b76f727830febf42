"""A Cluster Manager and its sign-on service, on loopback."""

import base64
import json
import re
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from appwrapper.api import names
from tests.clouds.base import ALLOCATABLE, Cloud, Order
from tests.manifests import typed

CLUSTER, EXTERNAL_ID = "2a4bcd", "7f1c1a8e-0000-4000-8000-000000000001"
ACCOUNT = {"clientID": "robot", "clientSecret": "secret-of-the-robot"}
_LARGEST_PAGE = 2


def _error(status, reason):
    return status, {"kind": "Error", "id": str(status), "code": f"CLUSTERS-MGMT-{status}", "reason": reason}


class Server:
    """`mishaps` are (method, status, whether the call takes effect all the same), each for one call."""

    def __init__(self, hosted=False):
        self.hosted = hosted
        self.multi_az = False
        self.pools = {name: {"id": name, "replicas": 2} for name in ("infra", "worker-0", "worker-1")}
        self.offline_token = self.refresh_token = f"secret-{secrets.token_hex(8)}"
        self.lifetime = 900
        self.access_tokens = {}  # With their ends.
        self.mishaps = []
        self.calls = []
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        threading.Thread(target=self._http.serve_forever, args=[0.05], daemon=True).start()

    def close(self):
        self._http.shutdown()
        self._http.server_close()

    def secret(self, name, **credentials):
        url = f"http://127.0.0.1:{self._http.server_port}"
        values = {"url": url, "tokenURL": f"{url}/token", **(credentials or {"token": f"{self.offline_token}\n"})}
        return typed("v1", "Secret", name, data={k: base64.b64encode(v.encode()).decode() for k, v in values.items()})

    def _handler(self):
        server = self

        class Handler(BaseHTTPRequestHandler):
            def respond(self):
                content = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
                status, body = server._answer(self.command, urlsplit(self.path), self.headers["Authorization"], content)
                encoded = b"" if body is None else json.dumps(body).encode()
                self.send_response(status)
                self.send_header("Content-Length", str(len(encoded)))
                self.end_headers()
                self.wfile.write(encoded)

            do_GET = do_POST = do_DELETE = respond

            def log_message(self, *_):
                pass

        return Handler

    def _answer(self, method, url, authorization, content):
        self.calls.append((method, url.path))
        if url.path == "/token":
            return self._sign_on(dict(parse_qsl(content)), authorization)
        if self.access_tokens.get((authorization or "").removeprefix("Bearer "), 0) < time.time():
            return _error(401, f"{authorization} is not valid")
        mishap = next((each for each in self.mishaps if each[0] == method), None)
        if not mishap or mishap[2]:
            answer = self._route(method, url.path.split("/")[4:], dict(parse_qsl(url.query)), content)
        if mishap:
            self.mishaps.remove(mishap)
            return _error(mishap[1], "Something went wrong")
        return answer

    def _sign_on(self, form, authorization):
        basic = base64.b64encode(":".join(ACCOUNT.values()).encode()).decode()
        if form["grant_type"] == "client_credentials":
            is_known = (authorization, form["client_id"], form["scope"]) == (f"Basic {basic}", "robot", "openid")
        else:
            valid = (self.offline_token, self.refresh_token)
            is_known = form["client_id"] == "cloud-services" and form["refresh_token"] in valid
        if not is_known:
            return 400, {"error": "invalid_grant", "error_description": f"Cannot use {form} with {authorization}"}
        token, self.refresh_token = (f"secret-{secrets.token_hex(8)}" for _ in range(2))
        self.access_tokens[token] = time.time() + self.lifetime
        return 200, {"access_token": token, "expires_in": self.lifetime, "refresh_token": self.refresh_token}

    def _route(self, method, path, query, content):
        if path == ["clusters"]:
            items = [{"id": CLUSTER}] * (query["search"] == f"external_id = '{EXTERNAL_ID}'")
            return 200, {"page": 1, "size": len(items), "total": len(items), "items": items}
        if path == ["clusters", CLUSTER]:
            return 200, {"id": CLUSTER, "multi_az": self.multi_az, "hypershift": {"enabled": self.hosted}}
        if path[:3] != ["clusters", CLUSTER, "node_pools" if self.hosted else "machine_pools"]:
            return _error(404, "Not found")
        if path[3:]:
            found = self.pools.pop(path[3], None) if method == "DELETE" else self.pools.get(path[3])
            return _error(404, "Not found") if not found else (204, None) if method == "DELETE" else (200, found)
        if method == "POST":
            return self._add(json.loads(content))
        page, size, pools = int(query["page"]), min(int(query["size"]), _LARGEST_PAGE), list(self.pools.values())
        items = pools[(page - 1) * size : page * size]
        return 200, {"page": page, "size": len(items), "total": len(pools), "items": items}

    def _add(self, pool):
        if not re.fullmatch("[a-z]([-a-z0-9]*[a-z0-9])?", pool["id"]) or len(pool["id"]) > (15 if self.hosted else 30):
            return _error(400, "The id is not valid")
        if pool["id"] in self.pools:
            return _error(400, "The id is taken")
        if self.type_of(pool) not in ALLOCATABLE:
            return _error(400, f"The instance type {self.type_of(pool)} is not supported")
        self.pools[pool["id"]] = pool
        return 201, pool

    def type_of(self, pool):
        return (pool.get("aws_node_pool", {}) if self.hosted else pool).get("instance_type")


class Manager(Cloud):
    def __init__(self, team, hosted=False, *, by_default=False):
        """`by_default` has the Secret's default name and no cluster ID. Only one test of a sandbox can do that."""
        super().__init__(team)
        self.server = Server(hosted)
        self._by_default = by_default
        self._secret = "appwrapper-cluster-manager" if by_default else team.namespace
        if by_default:
            self.install("ClusterVersion", "config.openshift.io", "v1", scope="Cluster")
            self.create(typed("config.openshift.io/v1", "ClusterVersion", "version", spec={"clusterID": EXTERNAL_ID}))
        else:
            rule = {"apiGroups": [""], "resources": ["secrets"], "resourceNames": [self._secret], "verbs": ["get"]}
            team.grant(f"system:serviceaccount:{names.NAMESPACE}:{names.SERVICE_ACCOUNT}", [rule], scope="Cluster")
        self.store_secret(**ACCOUNT if hosted else {})

    def __exit__(self, *_):
        super().__exit__()
        self.server.close()

    def store_secret(self, **credentials):
        self.delete_secret()
        path = f"/api/v1/namespaces/{names.NAMESPACE}/secrets"
        self.team.call("POST", path, self.server.secret(self._secret, **credentials))

    def delete_secret(self):
        self.team.call("DELETE", f"/api/v1/namespaces/{names.NAMESPACE}/secrets/{self._secret}")

    def provider(self):
        return {
            "kind": "ClusterManager",
            **({} if self._by_default else {"secretName": self._secret, "clusterID": CLUSTER}),
        }

    def fields(self, type_):
        return {"instanceType": type_}

    def orders(self):
        pools = [each for each in list(self.server.pools.values()) if self.server.type_of(each)]
        return {it["id"]: Order(self.server.type_of(it), it["labels"], it["taints"], it) for it in pools}

    def others(self):
        return [each for each in list(self.server.pools.values()) if not self.server.type_of(each)]

    def report(self, instance, stage):
        if self.server.hosted:  # A machine pool has no status.
            message = "" if stage in ("booted", "equipped") else "Minimum availability requires 1 replicas"
            instance.order.source["status"] = {"current_replicas": int(not message), "message": message}
