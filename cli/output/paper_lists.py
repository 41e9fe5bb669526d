"""Printing any answer that lists papers, which may also be asked for as BibTeX."""

from collections.abc import Callable, Mapping
from typing import Any

from kg.cli.options import PapersFormat
from kg.cli.output.formats import Rows, print_rows, say
from kg.loader.errors import UsageError
from kg.queries import Library


def _print_bibtex(library: Library, rows: Rows) -> None:
    from kg.queries.exports.bibtex import to_bibtex

    records = library.records([row["id"] for row in rows if isinstance(row.get("id"), str)])
    if rows and not records:
        raise UsageError("BibTeX needs rows of papers, with their ids in a column named id.")
    say(to_bibtex(records).rstrip("\n"))


def print_papers(
    library: Library, rows: Rows, format: PapersFormat, layout: Callable[[Rows], None] | None = None
) -> None:
    if format == "bibtex":
        _print_bibtex(library, rows)
    elif format == "table" and layout and rows:
        layout(rows)
    else:
        print_rows(rows, format)


def print_page(
    library: Library, page: Mapping[str, Any], papers: Rows, format: PapersFormat, layout: Callable[[], None]
) -> None:
    """Print the page of one thing. As BibTeX, it is the list `papers`."""
    if format == "bibtex":
        _print_bibtex(library, papers)
    elif format == "table":
        layout()
    else:
        print_rows([page], format)
