"""`kg topics`, `kg topic` and `kg trends`."""

from typing import Annotated

import typer

from kg.cli import options as o
from kg.cli.output import layouts
from kg.cli.output.formats import print_rows
from kg.cli.output.paper_lists import print_page
from kg.queries import Library

app = typer.Typer()


@o.command(app)
def topics(
    library: Library, model: Annotated[str, typer.Option(help="lda or lsi.")] = "lda", format: o.FormatOption = "table"
) -> None:
    """What is in the library: each topic with its size, coherence and words.

    Example: kg topics
    """
    rows = library.topics(model.lower())
    if format == "table":
        rows = [row | {"words": row["words"][:8]} for row in rows]
    print_rows(rows, format, ("id", "papers", "coherence", "name", "words"))


@o.command(app)
def topic(
    library: Library,
    name: Annotated[str, typer.Argument(metavar="TOPIC", help="An id, a number, or part of its name.")],
    rename: Annotated[str | None, typer.Option(help="A name that it keeps through later loads.")] = None,
    k: o.CountOption = 10,
    format: o.PapersFormatOption = "table",
) -> None:
    """One topic: its words, top papers, top authors and share by year.

    Example: kg topic lda-7 --rename "Kernel methods"
    """
    page = library.topic(name if rename is None else library.rename_topic(name, rename)["id"], k=k)
    print_page(library, page, page["top_papers"], format, lambda: layouts.topic(page))


@o.command(app)
def trends(
    library: Library,
    year: o.YearFilter = None,
    k: Annotated[int, typer.Option("-k", min=1, help="How many of each in the table.")] = 10,
    format: o.FormatOption = "table",
) -> None:
    """The topics that are rising and falling.

    Example: kg trends --year 2015..
    """
    rows = library.trends(year)
    if format == "table":
        layouts.trends(rows, k)
    else:
        print_rows(rows, format)
