"""This module is the command `appwrapper migrate`."""

from typing import Annotated

import typer

from appwrapper.cli.options import Files, ManifestOutput, Namespace, Recursive, checked_namespace
from appwrapper.cli.output import Format, print_documents, say, say_findings
from appwrapper.formats.problems import Problem
from appwrapper.formats.text import counted


def migrate(
    files: Files,
    recursive: Recursive = False,
    namespace: Namespace = "",
    tree: Annotated[
        str, typer.Option(metavar="NAME", help="The quota tree to keep. Default: the one with the most leaves.")
    ] = "",
    queue: Annotated[
        str, typer.Option("--queue", "-q", metavar="NAME", help="The LocalQueue for jobs that name no leaf.")
    ] = "",
    queues_in: Annotated[
        list[str] | None, typer.Option(metavar="NAMESPACE", help="Make the LocalQueues here too. Repeatable.")
    ] = None,
    preemption: Annotated[bool, typer.Option("--preemption", help="MCAD ran with --preemption.")] = False,
    skip_finished: Annotated[
        bool, typer.Option("--skip-finished", help="Leave out exported jobs that had ended.")
    ] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Fail if anything cannot be carried over.")] = False,
    output: ManifestOutput = Format.YAML,
) -> None:
    """Convert MCAD's AppWrappers and quota trees, without a cluster.

    The result goes to standard output, and a report to standard error.
    """
    from appwrapper.tools.mcad.convert import Choices, convert
    from appwrapper.tools.mcad.report import Report
    from appwrapper.tools.offline.files import read_objects

    queue_namespaces = [checked_namespace(each) for each in queues_in or ()]
    choices = Choices(tree, queue, namespace, queue_namespaces, preemption, skip_finished)
    report = Report()
    objects = list(read_objects(files, report, recursive=recursive))
    if not objects and not report.problems:
        report.problems.append(Problem("", "the input is empty; name a file that holds AppWrappers or QuotaSubtrees"))
    converted = [] if report.problems else convert(objects, choices, report)
    if strict and report.lost:
        report.problems.append(Problem("--strict", f"{counted(len(report.lost), 'thing')} would be lost"))
    say("note", *report.notes)
    say("lost", *report.lost)
    say_findings(report)
    if report.problems:
        raise typer.Exit(1)
    print_documents(converted, output)
