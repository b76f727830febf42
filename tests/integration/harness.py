"""Acting as a user, and as a kubelet, on the shared sandbox."""

import json
import signal
import threading
import time
from contextlib import contextmanager, suppress

import requests
import yaml

from appwrapper.api import names
from appwrapper.api.resource import AppWrapper
from appwrapper.formats.quantities import parse_quantity
from appwrapper.kueue.rules.slack import first_quotas
from appwrapper.tools.sandbox import cluster, control_plane, controller, kueue, nodes
from tests.manifests import GPU, appwrapper, pod, pod_status, typed

KUEUE = kueue.API_VERSION
RBAC = "rbac.authorization.k8s.io/v1"
PATIENCE = 60

_API_VERSIONS = {
    "AppWrapper": names.API_VERSION,
    "Job": "batch/v1",
    "Deployment": "apps/v1",
    "StatefulSet": "apps/v1",
    "CustomResourceDefinition": "apiextensions.k8s.io/v1",
    **dict.fromkeys(["Workload", "ClusterQueue", "LocalQueue", "ResourceFlavor", "WorkloadPriorityClass"], KUEUE),
    "AdmissionCheck": KUEUE,
    "RayJob": "ray.io/v1",
    names.SUPPLY_KIND: names.SUPPLY_API_VERSION,
    **dict.fromkeys(["Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding"], RBAC),
}


class RefusedError(Exception):
    pass


def eventually(condition, explain=lambda: "", *, patience=PATIENCE, interval=0.1):
    """The first true result."""
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting; {explain()}"
        time.sleep(interval)
    return result


def version(raw):
    """One etcd orders the changes of all kinds."""
    return int(raw["metadata"]["resourceVersion"])


class Sandbox:
    def __init__(self, directory):
        self.site = cluster.site_at(directory)
        self.directory = self.site.directory
        self.access = self.site.access
        self.refusals_expected = False
        self._undo = []

    def expect_refusals(self):
        """The test takes one of the controller's permissions away."""
        self.refusals_expected = True

    def leader(self):
        """The Lease's holder, whose name ends with the address of its probes."""
        path = f"/apis/coordination.k8s.io/v1/namespaces/{names.NAMESPACE}/leases/{names.LEASE}"
        return eventually(lambda: self.access.get(path))["spec"]["holderIdentity"]

    def argument(self, process, flag):
        arguments = self.site.processes.running()[process].cmdline()
        return next(each.split("=", 1)[1] for each in arguments if each.startswith(f"{flag}="))

    @contextmanager
    def stopped(self, name):
        """Killed, and started again afterwards."""
        self.site.processes.kill(name)
        try:
            yield
        finally:
            self.site.processes.start_again(name)
            if name == "kube-apiserver":
                self.recover_from_outage()
            elif name == "kueue":
                kueue.await_kueue(self.site)
            controller.await_controller(self.site)

    def recover_from_outage(self):
        """Waits for the API server, and restarts Kueue and Kubernetes' controllers. Our controller is left to cope.

        After an outage, each of their watches backs off by itself, for up to a minute. If a Workload reaches Kueue
        before its namespace does, Kueue sets it aside, and does not try it again when the namespace comes.
        """
        control_plane.await_api_server(self.site)
        clients = ("kube-controller-manager", "kube-scheduler", "kwok", "kueue")
        self.site.processes.kill(*clients)
        for name in clients:
            self.site.processes.start_again(name)
        kueue.await_kueue(self.site)

    @contextmanager
    def frozen(self, name):
        process = self.site.processes.running()[name]
        process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            process.send_signal(signal.SIGCONT)

    @contextmanager
    def without_webhooks(self):
        """Ours, that is. They are made to match no object."""

        def select(labels):
            for kind in ("mutating", "validating"):
                patch = json.dumps(
                    [{"op": "add", "path": "/webhooks/0/objectSelector", "value": {"matchLabels": labels}}]
                )
                name = f"{kind}webhookconfiguration/appwrapper-{kind}-webhook-configuration"
                self.access.kubectl("patch", name, "--type=json", "--patch", patch).check_returncode()
            path = f"/apis/{names.API_VERSION}/namespaces/default/{names.PLURAL}?dryRun=All"
            eventually(lambda: self.access.post(path, appwrapper()).ok is bool(labels))

        select({"no": "object"})
        try:
            yield
        finally:
            select({})

    def configure(self, config, through=None):
        """The controller's configuration for the rest of the test, and perhaps a proxy to talk through."""
        path = f"/api/v1/namespaces/{names.NAMESPACE}/configmaps/{names.CONFIG_MAP}"
        kubeconfig = self.directory / self.argument("controller", "--kubeconfig")
        before = self.access.get(path)["data"][names.CONFIG_KEY], kubeconfig.read_text()

        def restart_with(config_text, kubeconfig_text):
            with self.stopped("controller"):
                self.access.apply([controller.config_map(config_text)])
                kubeconfig.write_text(kubeconfig_text)

        self._undo += [through.close] if through else []
        self._undo.append(lambda: restart_with(*before))
        restart_with(yaml.safe_dump(config), through.redirect(before[1]) if through else before[1])

    def configure_kueue(self, **additions):
        """For the rest of the test."""
        path = kueue.config_path(self.directory)
        original = path.read_text()

        def write(text):
            with self.stopped("kueue"):
                path.write_text(text)

        write(yaml.safe_dump(yaml.safe_load(original) | additions))
        self._undo.append(lambda: write(original))

    @contextmanager
    def kueue_built_in(self):
        frameworks = yaml.safe_load(kueue.config_path(self.directory).read_text())["integrations"]["frameworks"]
        self.configure_kueue(integrations=kueue.integrations(frameworks, own_workloads=False))
        yield
        self._undo.pop()()

    def restore(self):
        while self._undo:
            self._undo.pop()()


class Team:
    """A namespace of one test's own. Cluster-scoped objects carry its name."""

    def __init__(self, sandbox, namespace):
        self.sandbox = sandbox
        self.namespace = namespace
        self.warnings = []
        self._access = sandbox.access
        self._resources = {}
        self._streams = []
        self._has_left = False
        self.create(typed("v1", "Namespace", namespace))
        eventually(lambda: self.get("ServiceAccount", "default"))
        self.history = self.record("AppWrapper")

    def leave(self):
        self._has_left = True
        for stream in self._streams:
            with suppress(ValueError, RuntimeError, OSError):  # It has ended already.
                stream.raw.shutdown()
        self.call("DELETE", self.path("AppWrapper"))

    # Any kind.

    def path(self, kind, name=None, api_version=None):
        if kind not in self._resources:
            api_version = api_version or _API_VERSIONS.get(kind, "v1")
            base = f"/api/{api_version}" if api_version == "v1" else f"/apis/{api_version}"
            entry = eventually(
                lambda: [each for each in self._access.get(base).get("resources", []) if each["kind"] == kind]
            )[0]
            scope = f"/namespaces/{self.namespace}" if entry["namespaced"] else ""
            self._resources[kind] = f"{base}{scope}/{entry['name'].split('/')[0]}"
        return self._resources[kind] + (f"/{name}" if name else "")

    def call(self, method, path, body=None, *, headers=None, **query):
        headers = {"Content-Type": f"application/{'merge-patch+' * (method == 'PATCH')}json", **(headers or {})}
        data = None if body is None else json.dumps(body)
        url = self._access.server + path
        response = self._access.session.request(method, url, data=data, headers=headers, params=query, timeout=30)
        self.warnings = response.headers.get("Warning", "").replace('\\"', '"')
        if response.status_code == 404 and method in ("GET", "DELETE"):
            return None
        if not response.ok:
            raise RefusedError(response.json()["message"])
        return response.json()

    def create(self, raw, **options):
        return self.call("POST", self.path(raw["kind"], api_version=raw["apiVersion"]), raw, **options)

    def get(self, kind, name):
        return self.call("GET", self.path(kind, name))

    def list(self, kind, **query):
        return self.call("GET", self.path(kind), **query)["items"]

    def patch(self, kind, name, **patch):
        return self.call("PATCH", self.path(kind, name) + "/status" * ("status" in patch), patch)

    def delete(self, kind, name, **options):
        return self.call("DELETE", self.path(kind, name), options)

    def record(self, kind, path=None):
        """A list that fills with (event type, object) from now on."""
        url, events = self._access.server + (path or self.path(kind)), []

        def connect(**query):
            query["watch"] = "true"
            self._streams.append(stream := self._access.session.get(url, params=query, stream=True, timeout=(30, None)))
            return stream

        def follow(stream):
            with suppress(requests.RequestException, ValueError, RecursionError):
                while stream.ok:
                    for line in filter(None, stream.iter_lines(chunk_size=None)):
                        if (event := json.loads(line))["type"] == "ERROR":
                            return
                        events.append((event["type"], event["object"]))
                    if self._has_left or not events:
                        return
                    stream = connect(resourceVersion=version(events[-1][1]))  # The server drops a reader that lags.

        threading.Thread(target=follow, args=[connect()], daemon=True).start()
        return events

    def is_refused(self, request):
        try:
            request()
        except RefusedError:
            return True
        return False

    def kubectl(self, *arguments, stdin=None):
        result = self._access.kubectl(f"--namespace={self.namespace}", *arguments, stdin=stdin)
        if result.returncode:
            raise RefusedError(result.stderr)
        return result.stdout

    # AppWrappers.

    def submit(self, *components, **options):
        return self.create(appwrapper(*components, **options))

    def status(self, name="aw"):
        return AppWrapper.parse(self.get("AppWrapper", name)).status

    def until(self, phase, name="aw", **conditions):
        """The status, once it has this phase and each named condition has the given truth or reason."""

        def reached():
            status = self.status(name)
            matches = all(
                (status.conditions.holds if isinstance(wanted, bool) else status.conditions.reason)(type_) == wanted
                for type_, wanted in conditions.items()
            )
            return status.phase == phase and matches and status

        return eventually(reached, lambda: f"wanted {phase} {conditions}, have {self.status(name)}")

    def ready(self, name="aw"):
        return self.until("Running", name, PodsReady=True)

    def finished(self, phase, name="aw"):
        return self.until(phase, name, QuotaReserved=False)

    def states(self, name="aw"):
        """Every stored state so far, oldest first."""
        current = self.get("AppWrapper", name)

        def seen():
            return [(type_, raw) for type_, raw in self.history if raw["metadata"]["name"] == name]

        eventually(
            lambda: seen() and (version(seen()[-1][1]) >= version(current) if current else seen()[-1][0] == "DELETED")
        )
        return [AppWrapper.parse(raw) for _, raw in seen()]

    def phases(self, name="aw"):
        phases = [each.status.phase for each in self.states(name) if each.status.phase]
        return [phase for index, phase in enumerate(phases) if index == 0 or phase != phases[index - 1]]

    def events(self, name="aw"):
        events = self.list("Event", fieldSelector=f"involvedObject.name={name},source=appwrapper-controller")
        return sorted(events, key=version)

    def suspend(self, value=True, name="aw"):
        self.patch("AppWrapper", name, spec={"suspend": value})

    def annotate(self, **settings):
        annotations = {names.ANNOTATION_PREFIX + key: value for key, value in settings.items()}
        self.patch("AppWrapper", "aw", metadata={"annotations": annotations})

    def settle(self):
        """Runs another AppWrapper to its end. By then the controller has dealt with what came before."""
        name = f"settle-{time.monotonic_ns()}"
        self.submit(pod(name, "exit 0"), name=name)
        self.finished("Succeeded", name)

    # Pods and nodes.

    def pods(self, count=None, name="aw"):
        """With a count: once there are exactly so many."""

        def current():
            return self.list("Pod", labelSelector=f"{names.NAME_LABEL}={name}")

        if count is None:
            return current()
        return eventually(lambda: len(found := current()) == count and [found], lambda: f"have {len(current())} pods")[
            0
        ]

    def play(self, raw, phase, **details):
        return self.patch("Pod", raw["metadata"]["name"], status=pod_status(phase, **details))

    def add_node(self, suffix, *, simulated=True, gpus=8, **labels):
        """A node for this test alone. Returns its name; `placement` lets a pod onto it."""
        raw = nodes.node(f"{self.namespace}-{suffix}", gpus)
        raw["metadata"]["labels"].update({"team": self.namespace, nodes.NODE_LABEL: str(simulated).lower(), **labels})
        raw["spec"] = {"taints": [{"key": "team", "value": self.namespace, "effect": "NoSchedule"}]}
        name = self.create(raw)["metadata"]["name"]
        if simulated:
            eventually(lambda: len(self.get("Node", name)["spec"]["taints"]) == 1)
        return name

    @property
    def placement(self):
        return {"nodeSelector": {"team": self.namespace}, "tolerations": [{"key": "team", "value": self.namespace}]}

    def add_claim(self, name, parent):
        """Makes a PersistentVolumeClaim on a new folder in `parent`, on the nodes."""
        volume = f"{self.namespace}-{name}"
        size, modes = {"storage": "1Gi"}, ["ReadWriteMany"]
        supply = {
            "capacity": size,
            "accessModes": modes,
            "claimRef": {"namespace": self.namespace, "name": name},
            "hostPath": {"path": str(parent / volume), "type": "DirectoryOrCreate"},
        }
        demand = {"resources": {"requests": size}, "accessModes": modes, "storageClassName": "", "volumeName": volume}
        self.create(typed("v1", "PersistentVolume", volume, spec=supply))
        self.create(typed("v1", "PersistentVolumeClaim", name, spec=demand))

    # Kueue.

    def add_queue(self, gpus=8, flavors=None, name="q", pods=None, **fields):
        """LocalQueue `name` on a ClusterQueue of its own. `flavors` maps a name to (ResourceFlavor spec, GPUs)."""
        quotas = []
        for flavor, (spec, amount) in (flavors or {"plain": ({}, gpus)}).items():
            self.create(typed(KUEUE, "ResourceFlavor", f"{self.namespace}-{flavor}", spec=spec))
            resources = [{"name": "cpu", "nominalQuota": 100}, {"name": "memory", "nominalQuota": "1Ti"}]
            resources += [{"name": GPU, "nominalQuota": amount}, *[{"name": "pods", "nominalQuota": pods}] * bool(pods)]
            quotas.append({"name": f"{self.namespace}-{flavor}", "resources": resources})
        spec = {
            "namespaceSelector": {},
            "preemption": {"withinClusterQueue": "LowerPriority"},
            "resourceGroups": [{"coveredResources": [each["name"] for each in resources], "flavors": quotas}],
            **fields,
        }
        self.create(typed(KUEUE, "ClusterQueue", self.namespace, spec=spec))
        self.create(typed(KUEUE, "LocalQueue", name, spec={"clusterQueue": self.namespace}))

    def urgent(self):
        """Labels that give an AppWrapper a higher priority."""
        self.create(typed(KUEUE, "WorkloadPriorityClass", self.namespace, value=100))
        return {"kueue.x-k8s.io/priority-class": self.namespace}

    def workload(self, name="aw", condition=lambda _: True):
        selector = f"{names.JOB_UID_LABEL}={self.get('AppWrapper', name)['metadata']['uid']}"

        def current():
            return self.list("Workload", labelSelector=selector)

        return eventually(lambda: list(filter(condition, current())), current)[0]

    def charged(self, cluster_queue=None):
        """How many Workloads hold quota, by default in this team's queue."""
        return self.get("ClusterQueue", cluster_queue or self.namespace).get("status", {}).get("reservingWorkloads", 0)

    def lending_limits(self, cluster_queue):
        quotas = first_quotas(self.get("ClusterQueue", cluster_queue)["spec"]["resourceGroups"])
        return {each["name"]: str(parse_quantity(each["lendingLimit"])) for each in quotas if "lendingLimit" in each}

    # Kinds and rights.

    def add_kind(self, verbs=("get", "list", "watch", "create", "delete")):
        """Installs the kind Widget in a group of this team's, and gives the controller those verbs."""
        group = f"{self.namespace}.example.com"
        rule = {"apiGroups": [group], "resources": ["widgets"], "verbs": list(verbs)}
        if verbs:
            self.grant(f"system:serviceaccount:{names.NAMESPACE}:{names.SERVICE_ACCOUNT}", [rule], scope="Cluster")
        schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
        served = {"name": "v1", "served": True, "storage": True, "schema": schema, "subresources": {"status": {}}}
        spec = {
            "group": group,
            "scope": "Namespaced",
            "names": {"kind": "Widget", "plural": "widgets"},
            "versions": [served],
        }
        self.create(typed("apiextensions.k8s.io/v1", "CustomResourceDefinition", f"widgets.{group}", spec=spec))
        self._resources.pop("Widget", None)
        self.path("Widget", api_version=f"{group}/v1")

    def widget(self, name="widget", **fields):
        return typed(f"{self.namespace}.example.com/v1", "Widget", name, **fields)

    def grant(self, subject, rules, *, scope="", kind="User"):
        name = f"{self.namespace}-{time.monotonic_ns()}"
        self.create(typed(RBAC, f"{scope}Role", name, rules=rules))
        role = {"apiGroup": "rbac.authorization.k8s.io", "kind": f"{scope}Role", "name": name}
        self.create(typed(RBAC, f"{scope}RoleBinding", name, roleRef=role, subjects=[{"kind": kind, "name": subject}]))
        self._await_right(subject, rules[-1], kind)

    def user_with(self, role, account="user"):
        """The kubeconfig of someone who has this ClusterRole, in this namespace alone."""
        subject = f"system:serviceaccount:{self.namespace}:{account}"
        self.create(typed("v1", "ServiceAccount", account))
        if role:
            reference = {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": role}
            self.create(
                typed(RBAC, "RoleBinding", account, roleRef=reference, subjects=[{"kind": "User", "name": subject}])
            )
            self._await_right(subject, self.get("ClusterRole", role)["rules"][0], "User")
        token = self.call("POST", f"{self.path('ServiceAccount', account)}/token", {})["status"]["token"]
        return self._kubeconfig(account, token=token)

    def administrator(self):
        return self._kubeconfig("administrator")

    def _kubeconfig(self, name, **credentials):
        config = yaml.safe_load(self.sandbox.site.kubeconfig.read_text())
        config["users"][0]["user"] |= credentials
        config["contexts"][0]["context"]["namespace"] = self.namespace
        (path := self.sandbox.site.state / f"{self.namespace}-{name}.kubeconfig").write_text(yaml.safe_dump(config))
        return path

    def _await_right(self, subject, rule, kind):
        asked = {"namespace": self.namespace, "group": rule["apiGroups"][0], "resource": rule["resources"][0]}
        asked["name"] = rule.get("resourceNames", [""])[0]
        who = {"user": subject} if kind == "User" else {"groups": [subject]}
        review = {"spec": {**who, "resourceAttributes": {**asked, "verb": rule["verbs"][0]}}}
        eventually(
            lambda: self.call("POST", "/apis/authorization.k8s.io/v1/subjectaccessreviews", review)["status"]["allowed"]
        )
