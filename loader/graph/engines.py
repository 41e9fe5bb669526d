"""Opens or updates the graph on whichever engine a library uses. Only that engine is imported."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from kg.loader.graph.neo4j.address import EMBEDDED, asked_for, forget, servers
from kg.loader.library.folder import Build, Folder

Tell = Callable[[str], None]


class Graph(Protocol):
    """A graph to ask. It cannot be written to, and threads may share it."""

    where: str  # the server's address, or `embedded`

    def rows(self, text: str, parameters: Mapping[str, object] | None = None) -> list[dict[str, Any]]:
        """The answer to one Cypher statement, as plain values."""

    def close(self) -> None: ...


def open_graph(folder: Folder, build: Build, neo4j: str | None = None, tell: Tell = lambda _: None) -> Graph:
    """The graph of `build`. `neo4j` is the `--neo4j` option, here and below."""
    if found := servers(folder, neo4j):
        from kg.loader.graph.neo4j.graph import Neo4jGraph

        return Neo4jGraph(found[0], folder, build, tell)
    from kg.loader.graph.embedded.graph import EmbeddedGraph

    return EmbeddedGraph(build.embedded, build.tags)


def check_destination(folder: Folder, neo4j: str | None) -> None:
    """Fail now, and not after a load's work, if a server is out of reach or not ours to fill."""
    for server in servers(folder, neo4j):
        from kg.loader.graph.neo4j.update import check_server

        check_server(server, folder)


def publish(folder: Folder, build: Build, neo4j: str | None, tell: Tell) -> str | None:
    """Make the library's servers hold `build`, and return the address of the first that does. Hold the lock."""
    if asked_for(neo4j) == EMBEDDED:
        forget(folder)
    updated = []
    for server in servers(folder, neo4j):
        from kg.loader.graph.neo4j.update import update_server

        if update_server(server, folder, build, tell):
            updated.append(server.uri)
    return next(iter(updated), None)
