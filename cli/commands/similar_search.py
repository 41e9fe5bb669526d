"""`kg similar`, `kg search` and `kg path`."""

from typing import Annotated

import typer

from kg.cli import options as o
from kg.cli.output import layouts
from kg.cli.output.paper_lists import Output, print_papers
from kg.queries import Filters, Library

app = typer.Typer()


@o.command(app)
def similar(
    library: Library,
    output: Output,
    filters: Filters,
    papers: o.SubjectsArgument = None,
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
    words: Annotated[list[str], typer.Argument(help="What you remember reading.")],
    k: o.CountOption = 10,
) -> None:
    """Search the full text, and show the matching sentences.

    Example: kg search density level sets
    """
    matches = library.search(" ".join(words), k=k, filters=filters)
    print_papers(library, matches, output, lambda rows: layouts.hits(rows, quote="sentence"))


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
