"""The `appwrapper` command. Each module imports what it needs only when it runs, so that --help is quick."""

import os
import re
import shlex
import sys

import typer

from appwrapper.cli import bench, completion, demo, manifests, migrate, run, sandbox, validate, wait, why, wrap

_GLOBAL_FLAG = re.compile(
    r"(?P<bare>-n|--namespace|--context|--kubeconfig)|-n.+|--(namespace|context|kubeconfig)=.*|-A|--all-namespaces"
)

app = typer.Typer(
    help="Runs AppWrappers: any Kubernetes objects as one workload that Kueue admits as a unit.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(wrap.wrap)
app.command()(validate.validate)
app.command()(why.why)
app.command()(wait.wait)
app.command()(migrate.migrate)
app.command()(completion.completion)
app.command()(run.run)
app.command()(manifests.manifests)
app.command()(demo.demo)
app.command()(bench.bench)
app.add_typer(sandbox.app, name="sandbox")


def as_kubectl_reads(arguments: list[str]) -> list[str]:
    """kubectl takes `-n NAME` and the like before the command too, and `-n=NAME`."""
    arguments = [re.sub(r"^(-[nofq])=(?=.)", r"\1", each) for each in arguments]
    at = 0
    while at < len(arguments) and (flag := _GLOBAL_FLAG.fullmatch(arguments[at])):
        at += 2 if flag["bare"] else 1
    return [*arguments[at : at + 1], *arguments[:at], *arguments[at + 1 :]]


def main(name: str = "appwrapper") -> None:
    app(as_kubectl_reads(sys.argv[1:]), prog_name=name, complete_var=completion.VARIABLE)


def plugin() -> None:
    main("kubectl appwrapper")


def complete_for_kubectl() -> None:
    """kubectl passes the words so far, and reads one completion from each line."""
    *before, current = sys.argv[1:] or [""]
    words = ["appwrapper", *as_kubectl_reads(before), current]
    os.environ.update(
        {completion.VARIABLE: "complete_bash", "COMP_WORDS": shlex.join(words), "COMP_CWORD": str(len(words) - 1)}
    )
    main()
