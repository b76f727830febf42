"""The `appwrapper` command. Each module imports what it needs only when it runs, so that --help is quick."""

import typer

from appwrapper.cli import bench, demo, manifests, run, sandbox

app = typer.Typer(
    help="Runs AppWrappers: any Kubernetes objects as one workload that Kueue admits as a unit.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(run.run)
app.command()(manifests.manifests)
app.command()(demo.demo)
app.command()(bench.bench)
app.add_typer(sandbox.app, name="sandbox")


def main() -> None:
    app(prog_name="appwrapper")
