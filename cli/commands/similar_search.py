"""`kg similar`, `kg search` and `kg path`."""

import re
from typing import Annotated

import typer

from kg.cli import options as o
from kg.cli.output import layouts
from kg.cli.output.formats import tell
from kg.cli.output.paper_lists import Output, print_papers
from kg.queries import Filters, Library

app = typer.Typer()
_UNQUOTED = re.compile(r"^(?!.*\b(?:AND|OR|NOT)\b)(\w+:)?([\w*'’-]+(?: [\w*'’-]+)+)$")


@o.command(app)
def similar(
    library: Library,
    output: Output,
    filters: Filters,
    papers: o.PapersArgument = None,
    text: o.TextOption = None,
    model: Annotated[str, typer.Option(help="combined, tfidf, lsi, lda or embedding.")] = "combined",
    k: o.CountOption = 10,
) -> None:
    """The papers nearest to one or more papers or to your draft, and why.

    Example: kg similar "cluster assumption" --year 2005..2010
    """
    hits = library.similar(papers or (), text=o.or_input(text or ""), model=model.lower(), k=k, filters=filters)
    print_papers(library, hits, output, layouts.hits)


@o.command(app)
def search(
    library: Library,
    output: Output,
    filters: Filters,
    words: Annotated[
        list[str], typer.Argument(help='Words, or a query with "phrases", AND, OR, NOT, stem* and title:.')
    ],
    k: Annotated[
        int | None, typer.Option("-k", min=1, help="How many. Default: 10, or all for a Boolean query outside a table.")
    ] = None,
) -> None:
    """Search the full text, and show the matching sentences.

    Example: kg search '"cluster assumption" NOT causal'
    """
    is_table, has_sentences = output.format == "table", output.format in ("table", "json", "csv")
    count = k or (10 if is_table else None)
    found = library.search_page(_query(words), k=count, sentences=has_sentences, filters=filters)
    for note in found["notes"]:
        tell(note)
    print_papers(library, found["matches"], output, lambda rows: layouts.hits(rows, quote="sentence"))
    shown, total = len(found["matches"]), found["total"]
    if shown < total and (k is None or (found["is_boolean"] and is_table)):
        papers = "papers that match" if found["is_boolean"] else "papers that have any of the words"
        tell(f"These are the best {shown:,} of {total:,} {papers}. -k gives more.")


def _query(words: list[str]) -> str:
    """The shell takes the quotes off `kg search "cluster assumption" NOT causal`, so they are put back."""
    if {"AND", "OR", "NOT"}.isdisjoint(words):
        return " ".join(words)
    return " ".join(_UNQUOTED.sub(r'\1"\2"', word) for word in words)


@o.command(app)
def path(
    library: Library,
    output: Output,
    first: o.PaperArgument,
    last: o.PaperArgument,
) -> None:
    """The strongest chain of papers from one to another, with the reason for each step.

    Example: kg path "cluster assumption" "policy gradient"
    """
    print_papers(library, library.path(first, last), output, layouts.hits)
