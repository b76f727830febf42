"""Credential plugins, as real programs."""

import asyncio
import os
import pty
import ssl
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import psutil
import pytest
from aiohttp import web
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from appwrapper.formats.problems import SetupError
from appwrapper.kube.connection import Connection
from appwrapper.kube.credentials import PluginCredentials
from appwrapper.kube.exec_plugin import ExecPlugin
from tests.kubeconfigs import V1, credential, exec_plugin, kubeconfig, runs

LONG_AGO = "2020-01-01T00:00:00Z"


@pytest.mark.parametrize(
    ("script", "fields", "words"),
    [
        (f"{credential(token='secret')}; exit 3", {}, "failed with exit code 3"),
        ("echo secret", {}, "did not print JSON"),
        ("echo '[]'", {}, "did not print an ExecCredential"),
        (credential(token="secret"), {"apiVersion": f"{V1}beta1"}, f"did not print an ExecCredential of {V1}beta1"),
        (credential(), {}, "printed neither a token nor a certificate"),
        (credential(clientKeyData="secret"), {}, "printed a certificate or a key without the other"),
        (credential(clientCertificateData="x", clientKeyData="secret"), {}, "printed a certificate that cannot be"),
        (credential(token="secret", expirationTimestamp="soon"), {}, "printed an expirationTimestamp that is not"),
        ("", {"command": "./absent/login", "installHint": "Get it\nfrom IT."}, "was not found; Get it from IT."),
    ],
)
def test_a_failure_names_the_plugin_and_no_secret(tmp_path, script, fields, words):
    path = kubeconfig(tmp_path / "config", {"exec": exec_plugin(tmp_path, script, **fields)})
    with pytest.raises(SetupError) as error:
        asyncio.run(Connection.open(path, None))
    assert str(error.value).startswith(f"the credential plugin {tmp_path}/")
    assert f"/login {words}" in str(error.value)
    assert "secret" not in str(error.value)


PROMPTING = """
import asyncio, sys
from appwrapper.kube.exec_plugin import CredentialsError, ExecPlugin, InteractiveMode
plugin = ExecPlugin(sys.argv[1], (), {}, sys.argv[2], InteractiveMode(sys.argv[3]), "", None)
try:
    print(asyncio.run(plugin.run(may_prompt=sys.argv[4] == "True")).token)
except CredentialsError as error:
    print(error)
"""


@pytest.mark.parametrize(
    ("mode", "has_terminal", "may_prompt", "printed"),
    [
        ("IfAvailable", True, True, "typed"),
        ("Always", True, True, "typed"),
        ("Never", True, True, "nothing"),
        ("IfAvailable", False, True, "nothing"),
        ("IfAvailable", True, False, "nothing"),
        ("Always", False, True, "needs a terminal"),
    ],
)
def test_prompts(tmp_path, mode, has_terminal, may_prompt, printed):
    exec_plugin(tmp_path, "echo Password: >&2; read answer; " + credential(token="'${answer:-nothing}'"))
    if has_terminal:
        keyboard, stdin = pty.openpty()
    else:
        stdin, keyboard = os.pipe()
    os.write(keyboard, b"typed\n")
    command = [sys.executable, "-c", PROMPTING, tmp_path / "login", V1, mode, str(may_prompt)]
    result = subprocess.run(command, stdin=stdin, capture_output=True, text=True, check=True, timeout=60)
    os.close(keyboard)
    os.close(stdin)
    assert printed in result.stdout
    if printed == "needs a terminal":
        assert not (tmp_path / "runs").exists()
    else:
        assert (result.stderr, runs(tmp_path)[0]["spec"]) == ("Password:\n", {"interactive": printed == "typed"})


def credentials_of(folder, script):
    plugin = ExecPlugin.parse(exec_plugin(folder, script), {}, folder)
    return PluginCredentials(plugin, ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT), may_prompt=False)


@pytest.mark.parametrize(("seconds_left", "expected_runs"), [(None, 1), (120, 1), (-1, 2)])
def test_those_who_wait_share_a_run_whose_answer_serves_until_it_expires(tmp_path, seconds_left, expected_runs):
    expiry = seconds_left and (datetime.now(UTC) + timedelta(seconds=seconds_left)).isoformat()
    credentials = credentials_of(tmp_path, credential(token="t", expirationTimestamp=expiry))

    async def obtain_in_two_rounds():
        for _ in range(2):
            await asyncio.gather(*(credentials.obtain() for _ in range(5)))

    asyncio.run(obtain_in_two_rounds())
    assert len(runs(tmp_path)) == expected_runs


async def give_up_once_it_runs(credentials, folder):
    waiter = asyncio.create_task(credentials.obtain())
    await asyncio.to_thread((folder / "started").read_text)
    waiter.cancel()
    await asyncio.wait([waiter])


def test_a_login_outlives_the_request_that_began_it(tmp_path):
    os.mkfifo(tmp_path / "started")
    os.mkfifo(tmp_path / "answer")
    script = f"cd {tmp_path}; mkdir once || exit 1; echo > started; read line < answer; {credential(token='t')}"
    credentials = credentials_of(tmp_path, script)

    async def log_in_slowly():
        with open(tmp_path / "answer", "r+b", buffering=0) as answer:  # noqa: ASYNC230, PTH123
            await give_up_once_it_runs(credentials, tmp_path)
            answer.write(b"\n")
            return await credentials.obtain()

    assert asyncio.run(log_in_slowly()).token == "t"


def test_a_plugin_does_not_outlive_the_program(tmp_path):
    os.mkfifo(tmp_path / "started")
    credentials = credentials_of(tmp_path, f"cd {tmp_path}; echo $$ > pid; echo > started; exec sleep 600")
    asyncio.run(give_up_once_it_runs(credentials, tmp_path))
    assert not psutil.pid_exists(int((tmp_path / "pid").read_text()))


def self_signed(name):
    """Returns a certificate and its key, in PEM."""
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name.from_rfc4514_string(f"CN={name}")
    now, day = datetime.now(UTC), timedelta(days=1)
    builder = x509.CertificateBuilder(subject, subject, key.public_key(), 1, now - day, now + day)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return builder.sign(key, hashes.SHA256()).public_bytes(pem).decode(), private.decode()


def test_a_renewed_certificate_is_presented_on_the_next_request(tmp_path):
    issued = {name: self_signed(name) for name in ("server", "first", "second")}
    (tmp_path / "server.pem").write_text("".join(issued["server"]))
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cadata=issued["first"][0] + issued["second"][0])
    tls.load_cert_chain(tmp_path / "server.pem")
    tls.verify_mode = ssl.CERT_REQUIRED

    def plugin_for(name):
        certificate, key = issued[name]
        script = credential(clientCertificateData=certificate, clientKeyData=key, expirationTimestamp=LONG_AGO)
        return exec_plugin(tmp_path, script)

    async def name_the_peer(request):
        return web.Response(text=request.get_extra_info("peercert")["subject"][0][0][1])

    async def names_seen():
        runner = web.ServerRunner(web.Server(name_the_peer))
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=tls).start()
        cluster = {"server": f"https://127.0.0.1:{runner.addresses[0][1]}", "insecure-skip-tls-verify": True}
        connection = await Connection.open(
            kubeconfig(tmp_path / "config", {"exec": plugin_for("first")}, cluster), None
        )
        seen = []
        async with connection.session() as session:
            for name in ("first", "second"):
                plugin_for(name)
                async with session.get(connection.server) as response:
                    seen.append(await response.text())
        await runner.cleanup()
        return seen

    assert asyncio.run(names_seen()) == ["first", "second"]
