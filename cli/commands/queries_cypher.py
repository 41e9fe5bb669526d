"""`kg queries`, `kg run`, `kg cypher` and `kg browser`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from kg.cli import options as o
from kg.cli.output.formats import print_object, print_rows, say, tell
from kg.cli.output.paper_lists import Output, print_papers
from kg.loader.errors import KgError, UsageError
from kg.queries import Filters, Library, catalog

app = typer.Typer()
Arguments = Annotated[list[str] | None, typer.Argument(metavar="[KEY=VALUE]...", help="Its parameters.")]


def _query_names(incomplete: str) -> list[str]:
    return [name for name in catalog.names() if name.startswith(incomplete)]


def _pairs(arguments: list[str] | None) -> dict[str, str]:
    pairs = [argument.partition("=") for argument in arguments or ()]
    for key, sign, _ in pairs:
        if not sign:
            raise UsageError(f"Cannot read {key!r}. Write each parameter as key=value.")
    return {key: value for key, _, value in pairs}


def _typed(value: str) -> object:
    try:
        return json.loads(value)
    except ValueError:
        return value


def _tell_parameters(query: catalog.SavedQuery, library: Path | None) -> None:
    from kg.queries.exports.neo4j_browser import param_command

    if not query.parameters:
        return
    try:
        arguments = o.opened(library).defaults(query.name)
    except KgError:  # the text is of use without a library too
        arguments = {key: f"<{each.kind}>" for key, each in query.parameters.items() if each.default is None}
    tell(f"\nIn Neo4j Browser, run this first:\n{param_command(query, arguments)}")


@app.command()
def queries(
    name: Annotated[str | None, typer.Argument(help="Print this query's text.", autocompletion=_query_names)] = None,
    format: o.FormatOption = "table",
    library: o.LibraryOption = None,
) -> None:
    """List the saved queries with their parameters, or print one with its `:param` lines for Neo4j Browser.

    Example: kg queries missing
    """
    if name and format == "table":
        say(catalog.saved_query(name).text.rstrip())
        _tell_parameters(catalog.saved_query(name), library)
        return
    rows = [
        {
            "name": query.name,
            "title": query.title,
            "parameters": [
                key if each.default is None else f"{key}={json.dumps(each.default)}"
                for key, each in query.parameters.items()
            ],
            "filters": query.takes_filters,
            "help": query.help,
            "text": query.text,
        }
        for query in ([catalog.saved_query(name)] if name else catalog.saved_queries())
    ]
    if format == "table":
        rows = [row | {"filters": "yes" if row["filters"] else ""} for row in rows]
    print_rows(rows, format, ("name", "title", "filters", "parameters"))


@o.command(app)
def run(
    library: Library,
    output: Output,
    filters: Filters,
    name: Annotated[str, typer.Argument(help="A saved query.", autocompletion=_query_names)],
    arguments: Arguments = None,
) -> None:
    """Run a saved query. `kg queries` lists them, and says which take filters.

    Example: kg run missing k=5 --tag include
    """
    given: dict[str, Any] = _pairs(arguments)
    catalog.saved_query(name).refuse_unknown(given.keys() & {"filters"})
    for key, read in (("paper", o.one_paper), ("other", o.one_paper), ("papers", lambda name: o.with_input([name]))):
        if given.get(key) == "-":
            given[key] = read("-")
    print_papers(library, library.run(name, filters=filters, **given), output)


@o.command(app)
def cypher(
    library: Library,
    output: Output,
    text: Annotated[str, typer.Argument(help="One statement; - reads standard input.")],
    arguments: Arguments = None,
) -> None:
    """Run your own Cypher, which may only read the graph. A value is JSON, or else text.

    Without a server you get Neo4j's rows, or a line that says why the query needs `kg neo4j start`.

    Example: kg cypher 'MATCH (p:Paper) WHERE p.year = $year RETURN p.title' year=2007
    """
    parameters = {key: _typed(value) for key, value in _pairs(arguments).items()}
    print_papers(library, library.cypher(o.or_input(text), parameters), output, keep_columns=True)


@o.command(app)
def browser(
    library: Library,
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where to write the two files.")] = Path(),
    format: o.FormatOption = "table",
) -> None:
    """Write the saved queries as favourites for Neo4j Browser, with a style sheet.

    Each is filled in with a paper, author or topic of this library, so it works on the first click.

    Example: kg browser ~/Desktop
    """
    from kg.queries.exports.neo4j_browser import write_files

    files = library.pinned(lambda pinned: write_files(pinned, folder))
    print_object({kind: str(path) for kind, path in files.items()}, format)
    tell("Drag each file onto Neo4j Browser (`kg neo4j start` gives its address), and find the queries under the star.")
    tell("On a server of your own, turn off “Connect result nodes” in its settings for clearer drawings.")
