"""`kg neo4j`: a local Neo4j with this library in it."""

import signal
import sys

import typer

from kg.cli.options import FormatOption, LibraryOption
from kg.cli.output.formats import print_object, tell
from kg.loader.library.folder import Folder

app = typer.Typer(help="Run a local Neo4j with this library in it.", no_args_is_help=True)


@app.command()
def start(library: LibraryOption = None, format: FormatOption = "table") -> None:
    """Start a Neo4j on loopback, load the library into it, and print how to connect.

    The first start downloads Neo4j (140 MB). While it runs, it answers and `kg load` keeps it current.

    Example: kg neo4j start
    """
    from kg.loader.graph.local_neo4j import service

    # So that a closed terminal, like Ctrl-C, takes a half-started server down too.
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    service.start(Folder.find(library), tell)
    status(library, format)


@app.command()
def stop(library: LibraryOption = None) -> None:
    """Stop the local Neo4j. Its data stays, and the embedded graph answers questions.

    Example: kg neo4j stop
    """
    from kg.loader.graph.local_neo4j import service

    tell("Stopped Neo4j." if service.stop(Folder.find(library), tell) else "Neo4j was not running.")


@app.command()
def status(library: LibraryOption = None, format: FormatOption = "table") -> None:
    """Say whether the local Neo4j runs, and how to connect. Only a terminal is shown the password.

    Example: kg neo4j status --format json
    """
    from kg.loader.graph.local_neo4j import service

    print_object(service.status(Folder.find(library), with_password=sys.stdout.isatty()), format)
