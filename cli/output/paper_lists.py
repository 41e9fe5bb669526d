"""Printing any answer that lists papers, which may also be asked for as BibTeX."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal, NamedTuple

import typer

from kg.cli.output.formats import Rows, print_rows, say
from kg.loader.errors import UsageError
from kg.queries import Library

PapersFormat = Literal["table", "json", "csv", "bibtex"]


class Output(NamedTuple):
    format: PapersFormat


def output_options(
    format: Annotated[
        PapersFormat, typer.Option("--format", help="How to print the answer.", case_sensitive=False)
    ] = "table",
) -> Output:
    return Output(format)


def _print_bibtex(library: Library, rows: Rows) -> None:
    from kg.queries.exports.bibtex import to_bibtex

    records = library.records([row["id"] for row in rows if isinstance(row.get("id"), str)])
    if rows and not records:
        raise UsageError("BibTeX needs rows of papers, with their ids in a column named id.")
    say(to_bibtex(records).rstrip("\n"))


def print_papers(library: Library, rows: Rows, output: Output, layout: Callable[[Rows], None] | None = None) -> None:
    if output.format == "bibtex":
        _print_bibtex(library, rows)
    elif output.format == "table" and layout and rows:
        layout(rows)
    else:
        print_rows(rows, output.format)


def print_page(
    library: Library, page: Mapping[str, Any], papers: Rows, output: Output, layout: Callable[[], None]
) -> None:
    """Print the page of one thing. As BibTeX, it is the list `papers`."""
    if output.format == "bibtex":
        _print_bibtex(library, papers)
    elif output.format == "table":
        layout()
    else:
        print_rows([page], output.format)
