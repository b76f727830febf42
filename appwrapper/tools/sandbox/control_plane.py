"""This module starts etcd and Kubernetes itself."""

import secrets

from appwrapper.kube import pki
from appwrapper.tools.sandbox import catalog
from appwrapper.tools.sandbox.access import answers, write_kubeconfig
from appwrapper.tools.sandbox.files import write_private
from appwrapper.tools.sandbox.processes import LAZY_COLLECTOR
from appwrapper.tools.sandbox.site import Site


def start_api_server(site: Site, extra_flags: tuple[str, ...], extra_hosts: tuple[str, ...] = ()) -> None:
    """Starts etcd and the API server, writes the administrator's kubeconfig, and waits until they are ready.

    `extra_hosts` are further names and addresses for the serving certificate.
    """
    store = f"http://127.0.0.1:{next(site.ports)}"
    peer = f"http://127.0.0.1:{next(site.ports)}"
    site.processes.start(
        "etcd",
        [
            site.tools.program(catalog.ETCD),
            f"--data-dir={site.state / 'etcd'}",
            f"--listen-client-urls={store}",
            f"--advertise-client-urls={store}",
            f"--listen-peer-urls={peer}",
            f"--initial-advertise-peer-urls={peer}",
            f"--initial-cluster=default={peer}",
            "--election-timeout=100",
            "--heartbeat-interval=10",
            "--unsafe-no-fsync",
            "--log-level=warn",
        ],
        LAZY_COLLECTOR,
    )
    port = next(site.ports)
    token = secrets.token_hex(24)
    issued = pki.issue("sandbox", ["localhost", "127.0.0.1", *extra_hosts])
    write_private(site.state / "ca.crt", issued.authority)
    write_kubeconfig(site.kubeconfig, f"https://127.0.0.1:{port}", issued.authority, token)
    key = write_private(site.state / "apiserver.key", issued.key)
    site.processes.wait_until("etcd", lambda: answers(f"{store}/health"))
    site.processes.start(
        "kube-apiserver",
        [
            site.tools.program(catalog.KUBERNETES, "kube-apiserver"),
            f"--etcd-servers={store}",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none",
            f"--secure-port={port}",
            f"--tls-cert-file={write_private(site.state / 'apiserver.crt', issued.certificate)}",
            f"--tls-private-key-file={key}",
            f"--token-auth-file={write_private(site.state / 'tokens.csv', f'{token},admin,admin,system:masters')}",
            "--authorization-mode=RBAC",
            "--enable-admission-plugins=OwnerReferencesPermissionEnforcement",  # As on OpenShift.
            "--service-account-issuer=https://kubernetes.default.svc",
            f"--service-account-key-file={key}",
            f"--service-account-signing-key-file={key}",
            "--service-cluster-ip-range=10.96.0.0/16",
            "--allow-privileged",
            *extra_flags,
        ],
        LAZY_COLLECTOR,
    )
    await_api_server(site)


def await_api_server(site: Site) -> None:
    """Waits until the API server is ready."""
    site.processes.wait_until("the API server", lambda: answers(f"{site.access.server}/readyz", site.access.session))


def start_controllers(site: Site, manager_flags: tuple[str, ...] = ()) -> None:
    """Starts the controller manager and the scheduler.

    Call it after the CRDs are installed: the garbage collector looks for new kinds only every 30 seconds.
    """
    common = [
        f"--kubeconfig={site.kubeconfig}",
        "--leader-elect=false",
        "--secure-port=0",
        "--kube-api-qps=500",
        "--kube-api-burst=1000",
    ]
    for name, extra in (
        ("kube-controller-manager", [f"--root-ca-file={site.state / 'ca.crt'}", *manager_flags]),
        ("kube-scheduler", []),
    ):
        site.processes.start(name, [site.tools.program(catalog.KUBERNETES, name), *common, *extra], LAZY_COLLECTOR)
