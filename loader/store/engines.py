"""The one door to both graph stores. It imports an engine only when that engine is used."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from kg.loader.store.folder import Build, Folder

Tell = Callable[[str], None]


class Graph(Protocol):
    """A graph to ask. It cannot be written to, and threads may share it."""

    where: str

    def rows(self, text: str, parameters: Mapping[str, object] | None = None) -> list[dict[str, Any]]:
        """The answer to one Cypher statement, as plain values."""

    def close(self) -> None: ...


def open_graph(folder: Folder, build: Build, neo4j: str | None = None, tell: Tell = lambda _: None) -> Graph:
    from kg.loader.store.embedded_graph import EmbeddedGraph

    return EmbeddedGraph(build.embedded)


def check_destination(folder: Folder, neo4j: str | None) -> None:
    pass


def publish(folder: Folder, build: Build, neo4j: str | None, tell: Tell) -> str | None:
    return None
