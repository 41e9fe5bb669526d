"""The `kg` command: its global options, and the list of its commands."""

import os
from importlib import import_module
from typing import Annotated

import typer

from kg.cli.commands import neo4j
from kg.cli.options import LibraryOption
from kg.cli.output.formats import say

app = typer.Typer(
    no_args_is_help=True, pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}
)
for name in (  # in the order of `kg --help`
    *("load_status", "duplicates", "correct", "tag_remove", "screen", "papers_show", "similar_search"),
    *("topics_trends", "author_experts", "queries_cypher", "graph", "serve_site"),
):
    app.add_typer(import_module(f"kg.cli.commands.{name}").app)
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
