"""`kg browser`: the saved queries and a style sheet for Neo4j Browser."""

from pathlib import Path
from typing import Annotated

import typer

from kg.cli import options as o
from kg.cli.output.formats import print_object, tell

app = typer.Typer()


@app.command()
def browser(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where to write the two files.")] = Path(),
    format: o.FormatOption = o.Format.table,
    library: o.LibraryOption = None,
    neo4j: o.Neo4jOption = None,
) -> None:
    """Write the saved queries as favourites for Neo4j Browser, with a style sheet.

    Each is filled in with a paper, author or topic of this library, so it works on the first click.

    Example: kg browser ~/Desktop
    """
    from kg.queries.exports.neo4j_browser import write_files

    files = o.opened(library, neo4j).answer(lambda snapshot: write_files(snapshot, folder))
    print_object({kind: str(path) for kind, path in files._asdict().items()}, format)
    tell("Drag each file onto Neo4j Browser (`kg neo4j start` gives its address), and find the queries under the star.")
    tell("On a server of your own, turn off “Connect result nodes” in its settings for clearer drawings.")
