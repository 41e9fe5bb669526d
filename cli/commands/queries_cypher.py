"""The commands for Cypher: the saved queries, and one's own."""

import json
from pathlib import Path
from typing import Annotated

import typer

from kg.cli import options as o
from kg.cli.output.formats import print_rows, say, tell
from kg.cli.output.paper_lists import print_papers
from kg.loader.errors import KgError, UsageError
from kg.queries import catalog, lookup

app = typer.Typer()
Arguments = Annotated[
    list[str] | None, typer.Argument(metavar="[KEY=VALUE]...", help="Its parameters.", show_default=False)
]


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
        arguments = o.opened(library, None).answer(lambda s: lookup.resolved(s, query.name, {}))
    except KgError:  # the text is of use without a library too
        arguments = {key: f"<{each.kind}>" for key, each in query.parameters.items() if each.default is None}
    tell(f"\nIn Neo4j Browser, run this first:\n{param_command(query, arguments)}")


@app.command()
def queries(
    name: Annotated[
        str | None,
        typer.Argument(help="Print this query's text.", autocompletion=_query_names, show_default=False),
    ] = None,
    format: o.FormatOption = o.Format.table,
    library: o.LibraryOption = None,
) -> None:
    """List the saved queries with their parameters, or print one with its `:param` lines for Neo4j Browser.

    Example: kg queries missing
    """
    if name and format == o.Format.table:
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
            "help": query.help,
            "text": query.text,
        }
        for query in ([catalog.saved_query(name)] if name else catalog.saved_queries())
    ]
    print_rows(rows, format, ("name", "title", "parameters"))


@app.command()
def run(
    name: Annotated[str, typer.Argument(help="A saved query.", autocompletion=_query_names, show_default=False)],
    arguments: Arguments = None,
    format: o.PapersFormatOption = o.PapersFormat.table,
    library: o.LibraryOption = None,
    neo4j: o.Neo4jOption = None,
) -> None:
    """Run a saved query. `kg queries` lists them.

    Example: kg run central k=5
    """
    held = o.opened(library, neo4j)
    print_papers(held, held.run(name, **_pairs(arguments)), format)


@app.command()
def cypher(
    text: Annotated[str, typer.Argument(help="One statement; - reads standard input.", show_default=False)],
    arguments: Arguments = None,
    format: o.PapersFormatOption = o.PapersFormat.table,
    library: o.LibraryOption = None,
    neo4j: o.Neo4jOption = None,
) -> None:
    """Run your own Cypher, which may only read the graph. A value is JSON, or else text.

    The embedded engine speaks a slightly different Cypher from Neo4j: see docs/cypher.md.

    Example: kg cypher 'MATCH (p:Paper) WHERE p.year = $year RETURN p.title' year=2007
    """
    held, parameters = (
        o.opened(library, neo4j),
        {key: _typed(value) for key, value in _pairs(arguments).items()},
    )
    print_papers(held, held.cypher(o.or_input(text), parameters), format)
