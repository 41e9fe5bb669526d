"""All commands under one roof."""

import os
from typing import Annotated

import typer

from kg.cli import browser, finding, keeping, neo4j, querying, surveying, viewing
from kg.cli.options import LibraryOption
from kg.cli.output import say

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for commands in (keeping, finding, surveying, querying, browser, viewing):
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
