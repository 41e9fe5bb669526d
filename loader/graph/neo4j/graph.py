"""Questions to Neo4j. Whenever it does not hold the whole current graph, the embedded graph answers."""

import threading
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from neo4j.graph import Node, Path, Relationship

from kg.loader.errors import KgError
from kg.loader.graph import values
from kg.loader.graph.neo4j.address import EMBEDDED, Server
from kg.loader.graph.neo4j.connection import Connection
from kg.loader.graph.neo4j.contents import Contents, label_of
from kg.loader.graph.neo4j.failures import UnreachableError
from kg.loader.graph.neo4j.refusals import last_refusal
from kg.loader.graph.neo4j.tags import holds_tags
from kg.loader.library.folder import Build, Folder

if TYPE_CHECKING:
    from kg.loader.graph.embedded.graph import EmbeddedGraph


class Neo4jGraph:
    def __init__(self, server: Server, folder: Folder, build: Build, tell: Callable[[str], None]) -> None:
        self.where = server.uri
        self._folder, self._build, self._tell = folder, build, tell
        self._connection = Connection(server)
        self._lock = threading.Lock()
        self._embedded: EmbeddedGraph | None = None
        try:
            self._stamp = self._whole_stamp()
        except BaseException:
            self.close()
            raise

    def rows(self, text: str, parameters: Mapping[str, object] | None = None) -> list[dict[str, Any]]:
        # A load writes in many transactions. An answer counts only if the same stamp stood before and after.
        stamp = self._stamp or self._whole_stamp()
        while stamp:
            try:
                records, failure = self._connection.read(text, parameters), None
            except KgError as error:
                records, failure = [], error
            if isinstance(failure, UnreachableError) and not self._connection.server.home:
                raise failure
            self._stamp = after = self._whole_stamp()
            if after == stamp:
                if failure:
                    raise failure
                return [{name: values.plain(value, _element) for name, value in dict(row).items()} for row in records]
            stamp = after
        return self._stand_in().rows(text, parameters)

    def close(self) -> None:
        self._connection.close()
        if self._embedded:
            self._embedded.close()

    def _whole_stamp(self) -> str | None:
        """The stamp of the last load, if the server holds the whole build."""
        server = self._connection.server
        try:
            contents = Contents.take(self._connection)
        except UnreachableError as error:
            if not server.home:
                raise
            note = f"{error} The embedded graph answers."
        else:
            if not (flaw := contents.flaw(self._build.id)):
                if holds_tags(contents, self._build.tags().version):
                    self.where = server.uri
                    return f"{contents.marker['stamp']} {contents.marker.get('tags')}"
                flaw = "lacks the latest tags"
            if reason := last_refusal(self._folder, server.uri):
                flaw = f"refused the last load: {reason.rstrip('.')}"
            note = f"Neo4j at {server.uri} {flaw}. The embedded graph answers until `kg load` has updated it."
        if self.where != EMBEDDED:
            self.where = EMBEDDED
            self._tell(note)
        return None

    def _stand_in(self) -> "EmbeddedGraph":
        from kg.loader.graph.embedded.graph import EmbeddedGraph

        with self._lock:
            if self._embedded is None:
                # The load that changed the server may also have deleted our build.
                build = self._build if self._build.embedded.exists() else self._folder.current()
                self._embedded = EmbeddedGraph(build.embedded, build.tags)
            return self._embedded


def _element(value: Any) -> Any:
    if isinstance(value, Node):
        return values.node(label_of(value.labels, dict(value)), dict(value))
    if isinstance(value, Relationship):
        return values.relationship(value.type, dict(value))
    if isinstance(value, Path):
        return values.path(value.nodes, value.relationships)
    return value.to_native() if hasattr(value, "to_native") else value
