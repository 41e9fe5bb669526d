"""The `kg` command: its global options, and the list of its commands."""

import os
from typing import Annotated

import typer

from kg.cli.commands import (
    author_experts,
    graph_serve_site,
    load_status,
    neo4j,
    papers_show,
    queries_cypher,
    similar_search,
    tag_remove,
    topics_trends,
)
from kg.cli.options import LibraryOption
from kg.cli.output.formats import say

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_GROUPS = (load_status, tag_remove, papers_show, similar_search, topics_trends, author_experts, queries_cypher)
for commands in (*_GROUPS, graph_serve_site):
    app.add_typer(commands.app)
app.add_typer(neo4j.app, name="neo4j")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"kg {version('paper-kg')}")
        raise typer.Exit


@app.callback()
def kg(
    library: LibraryOption = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Turn a library of research papers into a graph, and question it. Start with: kg load FOLDER"""
    if library:
        os.environ["KG_LIBRARY"] = str(library)
