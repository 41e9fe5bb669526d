"""The options that several commands share, and the decorator that opens the library for them."""

import sys
from collections.abc import Callable
from functools import wraps
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Literal

import typer

from kg.cli.output.paper_lists import output_options
from kg.cli.output.progress import Messages
from kg.loader.errors import NotFoundError, UsageError
from kg.queries import Filters, Key, Library

Format = Literal["table", "json", "csv"]


def _filter(*names: str, help: str) -> object:
    return typer.Option(*names, help=help, rich_help_panel="Filters")


def with_input(names: list[str] | None) -> list[str] | None:
    """The names, with the ids of standard input in place of `-`."""
    if not names or "-" not in names:
        return names
    piped = [Key(name) for line in sys.stdin.read().lstrip("\ufeff").split("\n") if (name := line.strip())]
    if not (names := [each for name in names for each in (piped if name == "-" else [name])]):
        raise NotFoundError("Standard input names no paper.")
    return names


def one_paper(name: str | None) -> str | None:
    if name != "-":
        return name
    first, *others = with_input([name]) or [name]
    if others:
        raise UsageError(f"Standard input names {1 + len(others):,} papers, and this takes one.")
    return first


LibraryOption = Annotated[
    Path | None, typer.Option("--library", help="The library's folder. Default: KG_LIBRARY, else the nearest .kg.")
]
Neo4jOption = Annotated[
    str | None,
    typer.Option(
        "--neo4j", metavar="URI", help="A Neo4j server, or `embedded`. Default: KG_NEO4J, else the last one loaded."
    ),
]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print the answer.", case_sensitive=False)]
CountOption = Annotated[int, typer.Option("-k", min=1, help="How many.")]
PaperArgument = Annotated[str, typer.Argument(help="An id, DOI, file, or part of a title.", callback=one_paper)]
PapersArgument = Annotated[
    list[str] | None,
    typer.Argument(help="Each an id, DOI, file, or part of a title; - reads ids, one a line.", callback=with_input),
]
TextOption = Annotated[str | None, typer.Option("--text", help="A text to ask about; - reads standard input.")]


def or_input(text: str) -> str:
    return sys.stdin.read() if text == "-" else text


def opened(library: LibraryOption = None, neo4j: Neo4jOption = None) -> Library:
    return Library(library, neo4j=neo4j, progress=Messages())


def _filters(
    year: Annotated[str | None, _filter("--year", help="A year or range: 2007, 2005..2010, 2015..")] = None,
    venue: Annotated[str | None, _filter("--venue", help="Part of the venue.")] = None,
    author: Annotated[str | None, _filter("--author", help="An author's name or id.")] = None,
    topic: Annotated[str | None, _filter("--topic", help="A topic's id, number or name.")] = None,
    tag: Annotated[list[str] | None, _filter("--tag", help="A tag that papers must have. Repeatable.")] = None,
    not_tag: Annotated[
        list[str] | None, _filter("--not-tag", "--without-tag", help="A tag that they must not have.")
    ] = None,
    added: Annotated[
        str | None, _filter("--added", help="When first loaded: 2024-03-01, 2024-03.., 2023..2024")
    ] = None,
    source: Annotated[str | None, _filter("--source", help="A file or folder that they were loaded from.")] = None,
    match: Annotated[str | None, _filter("--match", help="A search that they must satisfy in full.")] = None,
) -> Filters:
    return Filters(year, venue, author, topic, tag or (), not_tag or (), added, source, match)


def command(app: typer.Typer) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """As `app.command()`, for a function that takes an open `library` and perhaps `filters` and `output`."""
    return lambda function: app.command()(_with_options(function))


def _with_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command, with the options that make `library`, `filters` and `output` in place of those."""
    own = signature(command).parameters
    makers: dict[str, Callable[..., object]] = {"output": output_options, "filters": _filters, "library": opened}
    shared = {name: signature(make).parameters for name, make in makers.items() if name in own}

    @wraps(command)
    def run(**given: object) -> None:
        made = {name: makers[name](*(given.pop(option) for option in options)) for name, options in shared.items()}
        command(**given, **made)

    shown = [each for name, each in own.items() if name not in shared]
    shown += [each for options in shared.values() for each in options.values()]
    run.__dict__["__signature__"] = Signature(shown)
    run.__annotations__ = {each.name: each.annotation for each in shown}
    return run
