"""Running other programs so that none outlives an interruption."""

import shlex
import subprocess
from contextlib import contextmanager, suppress

import psutil

from appwrapper.formats.problems import SetupError

# When the first process of a PID namespace ends, the kernel kills all the others. Its mounts vanish with them.
UNSHARE = ("unshare", "--mount", "--propagation=private", "--pid", "--fork", "--kill-child", "--mount-proc")


@contextmanager
def started(command, **options):
    """Yields the process. An exception in the block kills it, with all its descendants."""
    with subprocess.Popen([str(each) for each in command], **options) as process:
        try:
            yield process
        except BaseException:
            _kill_tree(process)
            raise


def run(*command, stdin="", **options):
    """Returns what the command printed. If it fails, the error quotes the end of its output."""
    pipe = subprocess.PIPE
    with started(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True, **options) as process:
        output, errors = process.communicate(stdin)
    if process.returncode:
        tail = "\n".join((output + errors).splitlines()[-20:])
        raise SetupError(f"{shlex.join(process.args)} failed:\n{tail}")
    return output


def _kill_tree(process):
    descendants = []
    with suppress(psutil.NoSuchProcess):
        descendants = psutil.Process(process.pid).children(recursive=True)
    for each in descendants:
        with suppress(psutil.NoSuchProcess):
            each.kill()
    # unshare and nsenter end by themselves once they have reaped their child, and only then is its namespace empty.
    with suppress(subprocess.TimeoutExpired):
        process.wait(2 if descendants else 0)
    process.kill()
    process.wait()
