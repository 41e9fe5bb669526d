"""`kg author` and `kg experts`."""

from typing import Annotated

import typer

from kg.cli import options as o
from kg.cli.output import layouts
from kg.cli.output.formats import print_rows
from kg.cli.output.paper_lists import Output, print_page
from kg.queries import Filters, Library

app = typer.Typer()


@o.command(app)
def author(
    library: Library,
    output: Output,
    name: Annotated[str, typer.Argument(metavar="AUTHOR", help="An id, or part of the name.")],
    k: o.CountOption = 10,
) -> None:
    """One person: papers, topics, co-authors and kindred authors.

    Example: kg author Rigollet
    """
    page = library.author(name, k=k)
    print_page(library, page, page["papers"], output, lambda: layouts.author(page))


@o.command(app)
def experts(
    library: Library,
    filters: Filters,
    papers: o.PapersArgument = None,
    text: o.TextOption = None,
    k: o.CountOption = 10,
    keep_conflicts: Annotated[
        bool, typer.Option("--keep-conflicts", help="Keep its own authors and their co-authors.")
    ] = False,
    format: o.FormatOption = "table",
) -> None:
    """The authors who know most about a paper, a text, or each record in a file of submissions.

    With filters, only their papers in that selection count.

    Example: kg experts submissions.jsonl -k 5 --format json
    """
    rows = library.experts(
        papers or (), text=o.or_input(text or ""), k=k, keep_conflicts=keep_conflicts, filters=filters
    )
    if format == "table" and rows:
        layouts.print_matches(rows, "paper", "rank", "score", "author", "closest")
    else:
        print_rows(rows, format)
