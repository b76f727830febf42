"""This module starts and stops the sandbox's processes.

They outlive the command that starts them, so all that is known of them is in files.
"""

import json
import os
import random
import signal
import socket
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType
from typing import Any

import psutil

from appwrapper.formats.problems import SetupError

LAZY_COLLECTOR = {"GOGC": "300"}  # For the busy Go programs: a sandbox has more memory to spare than time.

_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
# These would point a program at some other cluster or store.
_FOREIGN_SETTINGS = ("KUBECONFIG", "KUBERNETES_", "ETCD_", "KWOK_")


class Processes:
    """A Processes manages the named processes of the sandbox in one folder."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._pids = directory / "pids.json"
        self._commands = directory / "state" / "commands.json"

    def log(self, name: str) -> Path:
        """Returns the path of a process's log."""
        return self._directory / f"{name}.log"

    def remove_logs(self) -> None:
        """Removes the log of every process that was started here."""
        for name in _read(self._commands):
            self.log(name).unlink(missing_ok=True)

    def start(self, name: str, command: Sequence[str | Path], settings: Mapping[str, str] | None = None) -> None:
        """Starts a process in its own session, and records its id and command. `settings` add to its environment."""
        arguments = list(map(str, command))
        _write(self._commands, {**_read(self._commands), name: [arguments, settings]})
        environment = {key: value for key, value in os.environ.items() if not key.startswith(_FOREIGN_SETTINGS)}
        with self.log(name).open("ab") as log, signals_deferred():
            try:
                process = subprocess.Popen(
                    arguments,
                    cwd=self._commands.parent,
                    env={**environment, **(settings or {})},
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    start_new_session=True,
                )
            except OSError as error:
                raise SetupError(f"cannot start {name}: {error}") from error
            _write(self._pids, {**_read(self._pids), name: process.pid})

    def start_again(self, name: str) -> None:
        """Starts a process with the command and settings that it last had."""
        self.start(name, *_read(self._commands)[name])

    def running(self) -> dict[str, psutil.Process]:
        """Returns the recorded processes that are still running, by name.

        A process id may have been reused, so one counts only if its arguments point into this sandbox.
        """
        found = {}
        for name, pid in _read(self._pids).items():
            with suppress(psutil.Error):
                process = psutil.Process(pid)
                if any(f"{self._directory}{os.sep}" in argument for argument in _arguments_of(process)):
                    found[name] = process
        return found

    def kill(self, *names: str) -> None:
        """Kills the named processes and waits for their end. Nothing in a sandbox is worth an orderly shutdown."""
        with signals_deferred():
            victims = [process for name, process in self.running().items() if name in names]
            for process in reversed(victims):
                end_group(process.pid)
                with suppress(psutil.Error):
                    process.kill()
            for process in victims:
                _await_end(process)
            remaining = {name: pid for name, pid in _read(self._pids).items() if name not in names}
            if remaining:
                _write(self._pids, remaining)
            else:
                self._pids.unlink(missing_ok=True)

    def kill_all(self) -> None:
        """Kills every recorded process."""
        self.kill(*_read(self._pids))

    def require_alive(self) -> None:
        """Raises SetupError, with the end of its log, if a recorded process has died."""
        for name in _read(self._pids).keys() - self.running().keys():
            tail = "\n".join(self.log(name).read_text(errors="replace").splitlines()[-10:])
            raise SetupError(f"{name} stopped. The end of {self.log(name)}:\n{tail or '(it is empty)'}")

    def wait_until(self, what: str, condition: Callable[[], object], patience: float = 120) -> None:
        """Polls until the condition holds, for at most `patience` seconds.

        It fails at once, with the log, if a process has died meanwhile.
        """
        deadline = time.monotonic() + patience
        while not condition():
            self.require_alive()
            if time.monotonic() > deadline:
                raise SetupError(f"gave up waiting for {what} after {patience:.0f}s; see the logs in {self._directory}")
            time.sleep(0.1)


def end_group(leader: int) -> None:
    """Kills the process group that this process leads, if it is still there."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


def free_ports() -> Iterator[int]:
    """Yields ports that are free on loopback.

    They lie below the ephemeral range, where no outgoing connection takes one before its server has started.
    """
    for port in random.SystemRandom().sample(range(15000, 32000), 1000):
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        yield port


@contextmanager
def _handling_signals(handler: Callable[[int, FrameType | None], None]) -> Iterator[None]:
    on_main_thread = threading.current_thread() is threading.main_thread()
    previous = {number: signal.signal(number, handler) for number in _SIGNALS if on_main_thread}
    try:
        yield
    finally:
        for number, old in previous.items():
            signal.signal(number, old)


@contextmanager
def signals_deferred() -> Iterator[None]:
    """Holds back SIGINT, SIGTERM and SIGHUP until the block has ended, and then raises the first that came."""
    received: list[int] = []
    with _handling_signals(lambda number, _: received.append(number)):
        yield
    if received:
        signal.raise_signal(received[0])


@contextmanager
def signals_as_interrupts() -> Iterator[None]:
    """Makes SIGTERM and a closed terminal clean up as Ctrl-C does. A second signal does not disturb that."""
    received: list[int] = []

    def interrupt(number: int, _: FrameType | None) -> None:
        received.append(number)
        if len(received) == 1:
            raise KeyboardInterrupt

    with _handling_signals(interrupt):
        yield


def _arguments_of(process: psutil.Process) -> list[str]:
    """Returns the process's arguments. They read as empty during an exec, so it waits for them.

    It gives up after five seconds, because a thread of the kernel never has any.
    """
    for _ in range(500):
        if arguments := process.cmdline():
            return arguments
        time.sleep(0.01)
    return []


def _await_end(process: psutil.Process) -> None:
    for _ in range(100):
        try:
            process.wait(0.1)
            return
        except psutil.TimeoutExpired:
            with suppress(psutil.NoSuchProcess):
                if process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1:
                    return  # Dead, and someone else's to reap.


def _read(path: Path) -> dict[str, Any]:
    try:
        content: dict[str, Any] = json.loads(path.read_text())
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except ValueError as error:
        raise SetupError(f"{path} is damaged: {error}") from error
    return content


def _write(path: Path, content: dict[str, Any]) -> None:
    staged = path.with_suffix(".new")
    staged.write_text(json.dumps(content, indent=2) + "\n")
    staged.replace(path)
