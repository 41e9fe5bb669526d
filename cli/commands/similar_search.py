"""The commands that find papers."""

from typing import Annotated

import typer

from kg.cli import options as o
from kg.cli.output import layouts
from kg.cli.output.formats import print_json, print_rows, print_table
from kg.cli.output.paper_lists import print_page, print_papers
from kg.queries import Filters

app = typer.Typer()
_TABLE = o.PapersFormat.table


@app.command()
def similar(
    papers: o.SubjectsArgument = None,
    text: o.TextOption = None,
    model: Annotated[str, typer.Option(help="combined, tfidf, lsi, lda or embedding.")] = "combined",
    k: o.CountOption = 10,
    year: o.YearFilter = None,
    venue: o.VenueFilter = None,
    author: o.AuthorFilter = None,
    topic: o.TopicFilter = None,
    tag: o.TagFilter = None,
    not_tag: o.NotTagFilter = None,
    added: o.AddedFilter = None,
    format: o.PapersFormatOption = _TABLE,
    library: o.LibraryOption = None,
    neo4j: o.Neo4jOption = None,
) -> None:
    """The papers nearest to one or more papers or to your draft, and why.

    Example: kg similar "cluster assumption" --year 2005..2010
    """
    held, filters = (
        o.opened(library, neo4j),
        Filters(year, venue, author, topic, tag or (), not_tag or (), added),
    )
    hits = held.similar(papers or (), text=o.or_input(text or ""), model=model.lower(), k=k, filters=filters)
    print_papers(held, hits, format, layouts.hits)


@app.command()
def search(
    words: Annotated[list[str], typer.Argument(help="What you remember reading.", show_default=False)],
    k: o.CountOption = 10,
    year: o.YearFilter = None,
    venue: o.VenueFilter = None,
    author: o.AuthorFilter = None,
    topic: o.TopicFilter = None,
    tag: o.TagFilter = None,
    not_tag: o.NotTagFilter = None,
    added: o.AddedFilter = None,
    format: o.PapersFormatOption = _TABLE,
    library: o.LibraryOption = None,
    neo4j: o.Neo4jOption = None,
) -> None:
    """Search the full text, and show the matching sentences.

    Example: kg search density level sets
    """
    held, filters = (
        o.opened(library, neo4j),
        Filters(year, venue, author, topic, tag or (), not_tag or (), added),
    )
    matches = held.search(" ".join(words), k=k, filters=filters)
    print_papers(held, matches, format, lambda rows: layouts.hits(rows, quote="sentence"))


@app.command()
def papers(
    k: Annotated[int | None, typer.Option("-k", min=1, help="How many. Default: all.", show_default=False)] = None,
    year: o.YearFilter = None,
    venue: o.VenueFilter = None,
    author: o.AuthorFilter = None,
    topic: o.TopicFilter = None,
    tag: o.TagFilter = None,
    not_tag: o.NotTagFilter = None,
    added: o.AddedFilter = None,
    format: o.PapersFormatOption = _TABLE,
    library: o.LibraryOption = None,
    neo4j: o.Neo4jOption = None,
) -> None:
    """List papers, newest first.

    Example: kg papers --tag to-read --format bibtex
    """
    held, filters = (
        o.opened(library, neo4j),
        Filters(year, venue, author, topic, tag or (), not_tag or (), added),
    )
    print_papers(
        held,
        held.papers(filters, k=k),
        format,
        lambda rows: print_table(rows, ("id", "year", "title", "venue")),
    )


@app.command()
def show(
    paper: o.PaperArgument,
    sentences: Annotated[
        int | None,
        typer.Option(min=0, help="How many key sentences to print. Default: all.", show_default=False),
    ] = None,
    format: o.PapersFormatOption = _TABLE,
    library: o.LibraryOption = None,
    neo4j: o.Neo4jOption = None,
) -> None:
    """One paper: its gist, key sentences, top words, topics, neighbours and references.

    Example: kg show "cluster assumption"
    """
    held = o.opened(library, neo4j)
    page = held.show(paper)
    if format == o.PapersFormat.json:
        print_json(page)
    else:
        print_page(held, page, [page], format, lambda: layouts.paper(page, sentences))


@app.command()
def path(
    first: o.PaperArgument,
    last: o.PaperArgument,
    format: o.PapersFormatOption = _TABLE,
    library: o.LibraryOption = None,
    neo4j: o.Neo4jOption = None,
) -> None:
    """The strongest chain of papers from one to another, with the reason for each step.

    Example: kg path "cluster assumption" "policy gradient"
    """
    held = o.opened(library, neo4j)
    print_papers(held, held.path(first, last), format, layouts.hits)


@app.command()
def experts(
    papers: o.SubjectsArgument = None,
    text: o.TextOption = None,
    k: o.CountOption = 10,
    keep_conflicts: Annotated[
        bool, typer.Option("--keep-conflicts", help="Keep its own authors and their co-authors.")
    ] = False,
    format: o.FormatOption = o.Format.table,
    library: o.LibraryOption = None,
    neo4j: o.Neo4jOption = None,
) -> None:
    """The authors who know most about a paper, a text, or each record in a file of submissions.

    Example: kg experts submissions.jsonl -k 5 --format json
    """
    rows = o.opened(library, neo4j).experts(
        papers or (), text=o.or_input(text or ""), k=k, keep_conflicts=keep_conflicts
    )
    print_rows(rows, format, ("paper", "rank", "score", "author", "closest"))
