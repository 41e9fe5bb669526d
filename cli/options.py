"""The options that several commands share."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from kg.cli.output.progress import Messages
from kg.queries import Library


class Format(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"


class PapersFormat(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"
    bibtex = "bibtex"


def _filter(*names: str, help: str) -> object:
    return typer.Option(*names, help=help, rich_help_panel="Filters", show_default=False)


LibraryOption = Annotated[
    Path | None,
    typer.Option(
        "--library",
        help="The library's folder. Default: KG_LIBRARY, else the nearest .kg.",
        show_default=False,
    ),
]
Neo4jOption = Annotated[
    str | None,
    typer.Option(
        "--neo4j",
        metavar="URI",
        help="A Neo4j server, or `embedded`. Default: KG_NEO4J, else the last one loaded.",
        show_default=False,
    ),
]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print the answer.", case_sensitive=False)]
PapersFormatOption = Annotated[
    PapersFormat, typer.Option("--format", help="How to print the answer.", case_sensitive=False)
]
CountOption = Annotated[int, typer.Option("-k", min=1, help="How many.")]
PaperArgument = Annotated[str, typer.Argument(help="An id, DOI, file, or part of a title.", show_default=False)]
SubjectsArgument = Annotated[
    list[str] | None, typer.Argument(help="Each an id, DOI, part of a title, or a file.", show_default=False)
]
TextOption = Annotated[
    str | None,
    typer.Option("--text", help="A text to ask about; - reads standard input.", show_default=False),
]

YearFilter = Annotated[str | None, _filter("--year", help="A year or range: 2007, 2005..2010, 2015..")]
VenueFilter = Annotated[str | None, _filter("--venue", help="Part of the venue.")]
AuthorFilter = Annotated[str | None, _filter("--author", help="An author's name or id.")]
TopicFilter = Annotated[str | None, _filter("--topic", help="A topic's id, number or name.")]
TagFilter = Annotated[list[str] | None, _filter("--tag", help="A tag that papers must have. Repeatable.")]
NotTagFilter = Annotated[list[str] | None, _filter("--not-tag", "--without-tag", help="A tag that they must not have.")]
AddedFilter = Annotated[str | None, _filter("--added", help="When first loaded: 2024-03-01, 2024-03.., 2023..2024")]


def or_input(text: str) -> str:
    return sys.stdin.read() if text == "-" else text


def opened(library: Path | None, neo4j: str | None) -> Library:
    return Library(library, neo4j=neo4j, progress=Messages())
