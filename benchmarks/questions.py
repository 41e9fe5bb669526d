"""Time every command and saved query on a library, beside the least that any such command could take.

python -m benchmarks.questions LIBRARY [--neo4j URI]
"""

import os
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from kg.queries import Library, catalog
from kg.queries.snapshot import Snapshot

_ONE_QUERY = "MATCH (p:Paper) RETURN p.title LIMIT 1"
_BARE_EMBEDDED = f"""
import sys, typer, kuzu
print(kuzu.Connection(kuzu.Database(sys.argv[1], read_only=True)).execute({_ONE_QUERY!r}).get_all())
"""
_BARE_NEO4J = f"""
import os, sys, typer, neo4j
with neo4j.GraphDatabase.driver(sys.argv[1], auth=("neo4j", os.environ["NEO4J_PASSWORD"])) as driver:
    print(driver.execute_query({_ONE_QUERY!r}, database_="neo4j").records)
"""


def _median(action: Callable[[], object], repeat: int) -> float:
    seconds = []
    for _ in range(repeat):
        start = time.perf_counter()
        action()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds)


def _commands(library: Library, scratch: Path) -> dict[str, list[str]]:
    first, *_, last = library.run("central", k=50)
    page = library.show(first["id"])
    draft = " ".join(sentence["text"] for sentence in page["key_sentences"][:10])
    return {
        "similar": ["similar", first["id"]],
        "similar, by title": ["similar", first["title"]],
        "show": ["show", first["id"]],
        "topics": ["topics"],
        "similar, filtered": ["similar", first["id"], "--year", f"{first['year'] or 2000}.."],
        "similar, pasted draft": ["similar", "--text", draft],
        "search": ["search", *(word["word"] for word in page["words"][:2])],
        "experts": ["experts", first["id"]],
        "path": ["path", first["id"], last["id"]],
        "topic": ["topic", "1"],
        "trends": ["trends"],
        "author": ["author", library.run("authors", k=1)[0]["id"]],
        "papers": ["papers"],
        "status": ["status"],
        "graph": ["graph", first["id"], "-o", str(scratch / "graph.html")],
    }


def main(
    path: Annotated[Path, typer.Argument(exists=True, help="A loaded library.")],
    neo4j: Annotated[str, typer.Option(help="A server that holds it; needs NEO4J_PASSWORD.")] = "embedded",
    repeat: Annotated[int, typer.Option(min=1)] = 5,
) -> None:
    """Commands are timed as whole processes, saved queries inside one. Each figure is a median."""
    library = Library(path, neo4j=neo4j)
    environment = os.environ | {"KG_LIBRARY": str(path), "KG_NEO4J": neo4j}

    def process(*command: str | Path) -> float:
        return _median(lambda: subprocess.run(command, env=environment, capture_output=True, check=True), repeat)

    script = (_BARE_EMBEDDED, library.folder.current().embedded) if neo4j == "embedded" else (_BARE_NEO4J, neo4j)
    bare = process(sys.executable, "-c", *script)
    typer.echo(f"{'bare process':24}{bare:7.2f} s")
    with tempfile.TemporaryDirectory() as scratch:
        for name, words in _commands(library, Path(scratch)).items():
            seconds = process(Path(sysconfig.get_path("scripts"), "kg"), *words)
            typer.echo(f"{name:24}{seconds:7.2f} s {seconds / bare:5.1f} × bare")
    snapshot = Snapshot(library.folder, library.folder.current(), neo4j)
    queries = {name: partial(snapshot.ask, name, **library.defaults(name)) for name in catalog.names()}
    timed = sorted(((_median(ask, repeat), name) for name, ask in queries.items()), reverse=True)
    typer.echo("Saved queries, in ms: " + ", ".join(f"{name} {1000 * seconds:.0f}" for seconds, name in timed))


if __name__ == "__main__":
    typer.run(main)
