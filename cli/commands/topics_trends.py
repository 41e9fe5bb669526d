"""`kg topics`, `kg topic` and `kg trends`."""

from typing import Annotated

import typer

from kg.cli import options as o
from kg.cli.output import layouts, topic_lists
from kg.cli.output.formats import print_rows
from kg.cli.output.paper_lists import Output, print_page
from kg.queries import Filters, Library

app = typer.Typer()


@o.command(app)
def topics(
    library: Library,
    filters: Filters,
    model: Annotated[str, typer.Option(help="lda or lsi.")] = "lda",
    fields: Annotated[bool, typer.Option("--fields", help="Only the fields that the topics fall into.")] = False,
    format: o.FormatOption = "table",
) -> None:
    """What is in the library, or in a selection: each topic with its size, coherence and words, by field.

    Example: kg topics --year 2020..
    """
    rows = library.topics(model.lower(), filters=filters)
    if fields:
        print_rows(topic_lists.fields_of(rows), format)
    elif format == "table":
        topic_lists.print_topics(rows)
    else:
        print_rows(rows, format)


@o.command(app)
def topic(
    library: Library,
    output: Output,
    name: Annotated[str, typer.Argument(metavar="TOPIC", help="An id, a number, or part of its name.")],
    rename: Annotated[str | None, typer.Option(help="A name that it keeps through later loads.")] = None,
    k: o.CountOption = 10,
) -> None:
    """One topic: its words, top papers, top authors and share by year.

    Example: kg topic lda-7 --rename "Kernel methods"
    """
    page = library.topic(name if rename is None else library.rename_topic(name, rename)["id"], k=k)
    print_page(library, page, page["top_papers"], output, lambda: layouts.topic(page))


@o.command(app)
def trends(
    library: Library,
    filters: Filters,
    k: Annotated[int, typer.Option("-k", min=1, help="How many of each in the table.")] = 10,
    format: o.FormatOption = "table",
) -> None:
    """The topics that are rising and falling, in the library or in a selection.

    Example: kg trends --year 2015..
    """
    rows = library.trends(filters=filters)
    if format == "table":
        layouts.trends(rows, k)
    else:
        print_rows(rows, format)
