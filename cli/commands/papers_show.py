"""`kg papers` and `kg show`."""

from typing import Annotated

import typer

from kg.cli import options as o
from kg.cli.output import paper_layouts
from kg.cli.output.formats import print_table
from kg.cli.output.paper_lists import Output, print_page, print_papers
from kg.queries import Filters, Id, Library

app = typer.Typer()


@o.command(app)
def papers(
    library: Library,
    output: Output,
    filters: Filters,
    k: Annotated[int | None, typer.Option("-k", min=1, help="How many. Default: all.")] = None,
) -> None:
    """List papers, newest first.

    Example: kg papers --tag to-read --format bibtex
    """
    print_papers(
        library, library.papers(filters, k=k), output, lambda rows: print_table(rows, ("id", "year", "title", "venue"))
    )


@o.command(app)
def show(
    library: Library,
    output: Output,
    paper: o.PaperArgument,
    whole: Annotated[bool, typer.Option("--all", help="Print all that is known, which fills many screens.")] = False,
    sentences: Annotated[
        int | None, typer.Option(min=0, help="How many key sentences to print. Default: 3, or all with --all.")
    ] = None,
) -> None:
    """One paper: its gist, abstract, key sentences, top words, topics and neighbours.

    Example: kg show "cluster assumption"
    """
    page = library.show(paper)

    def layout() -> None:
        if whole:
            paper_layouts.whole(page, sentences)
        else:
            paper_layouts.glance(page, library.similar(Id(page["id"]), k=paper_layouts.NEIGHBOURS), sentences)

    print_page(library, page, [page], output, layout)
