"""The commands about topics and people."""

from typing import Annotated

import typer

from kg.cli import options as o
from kg.cli.output import layouts
from kg.cli.output.formats import print_rows
from kg.cli.output.paper_lists import print_page

app = typer.Typer()


@app.command()
def topics(
    model: Annotated[str, typer.Option(help="lda or lsi.")] = "lda",
    format: o.FormatOption = o.Format.table,
    library: o.LibraryOption = None,
    neo4j: o.Neo4jOption = None,
) -> None:
    """What is in the library: each topic with its size, coherence and words.

    Example: kg topics
    """
    rows = o.opened(library, neo4j).topics(model.lower())
    if format == o.Format.table:
        rows = [row | {"words": row["words"][:8]} for row in rows]
    print_rows(rows, format, ("id", "papers", "coherence", "name", "words"))


@app.command()
def topic(
    name: Annotated[
        str, typer.Argument(metavar="TOPIC", help="An id, a number, or part of its name.", show_default=False)
    ],
    rename: Annotated[
        str | None, typer.Option(help="A name that it keeps through later loads.", show_default=False)
    ] = None,
    k: o.CountOption = 10,
    format: o.PapersFormatOption = o.PapersFormat.table,
    library: o.LibraryOption = None,
    neo4j: o.Neo4jOption = None,
) -> None:
    """One topic: its words, top papers, top authors and share by year.

    Example: kg topic lda-7 --rename "Kernel methods"
    """
    held = o.opened(library, neo4j)
    page = held.topic(name if rename is None else held.rename_topic(name, rename)["id"], k=k)
    print_page(held, page, page["top_papers"], format, lambda: layouts.topic(page))


@app.command()
def trends(
    year: o.YearFilter = None,
    k: Annotated[int, typer.Option("-k", min=1, help="How many of each in the table.")] = 10,
    format: o.FormatOption = o.Format.table,
    library: o.LibraryOption = None,
    neo4j: o.Neo4jOption = None,
) -> None:
    """The topics that are rising and falling.

    Example: kg trends --year 2015..
    """
    rows = o.opened(library, neo4j).trends(year)
    if format == o.Format.table:
        layouts.trends(rows, k)
    else:
        print_rows(rows, format)


@app.command()
def author(
    name: Annotated[str, typer.Argument(metavar="AUTHOR", help="An id, or part of the name.", show_default=False)],
    k: o.CountOption = 10,
    format: o.PapersFormatOption = o.PapersFormat.table,
    library: o.LibraryOption = None,
    neo4j: o.Neo4jOption = None,
) -> None:
    """One person: papers, topics, co-authors and kindred authors.

    Example: kg author Rigollet
    """
    held = o.opened(library, neo4j)
    page = held.author(name, k=k)
    print_page(held, page, page["papers"], format, lambda: layouts.author(page))
