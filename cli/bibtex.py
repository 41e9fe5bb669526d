"""`--format bibtex`."""

from kg.cli.output.formats import Rows, say
from kg.loader.errors import UsageError
from kg.queries import Library
from kg.queries.exports.bibtex import to_bibtex as to_bibtex  # programs may import it from here


def print_bibtex(library: Library, rows: Rows) -> None:
    records = library.records([row["id"] for row in rows if isinstance(row.get("id"), str)])
    if rows and not records:
        raise UsageError("BibTeX needs rows of papers, with their ids in a column named id.")
    say(to_bibtex(records).rstrip("\n"))
