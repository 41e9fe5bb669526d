"""What a database holds, at the cost of one quick query: whose graph, which build, and how much of it."""

import json
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from kg.loader.errors import KgError
from kg.loader.graph.neo4j.connection import Connection
from kg.loader.graph.neo4j.former import former_name
from kg.loader.graph.schema import EDGES, NODES, PAPER
from kg.loader.graph.values import LIBRARY, MARK

# One node with the label `LIBRARY` stands for the library. It has:
#   library  the library's id, which is also the mark on each of its nodes
#   build    the tables that the graph equals; unset while a load writes
#   ours     the rows of each of those tables, as JSON
#   seen     the counts that the server gave when that load ended, the user's relationships included
#   layout   `LAYOUT` in sync.py; unset where 0.1.0 wrote the graph
#   stamp    new with each finished load
#   tags     the stamp, and the version of the user's tags that the papers have (see tags.py)

LABELS = [nodes.label for nodes in NODES]
_UNSHARED = [nodes for nodes in NODES if not nodes.is_shared]
# Former papers too, so that a load looks at the notes that an earlier version of kg left on them.
COUNTED = [*((nodes.name, label) for nodes in NODES for label in nodes.labels), (former_name(PAPER),) * 2]

# The server keeps all these counts at hand.
COUNTS = " UNION ALL ".join(
    [
        f"MATCH (n:{LIBRARY}) RETURN '' AS name, properties(n) AS value",
        *(f"MATCH (:{label}) WITH count(*) AS value RETURN '{name}' AS name, value" for name, label in COUNTED),
        *(
            f"MATCH (:{edges.source.label})-[:{edges.type}]->() WITH count(*) AS value "
            f"RETURN '{edges.name}' AS name, value"
            for edges in EDGES
        ),
    ]
)


class RefusedError(KgError):
    """The database is not ours to fill, or will not take the graph."""


class Contents(NamedTuple):
    marker: dict[str, Any]
    counts: dict[str, int]

    @classmethod
    def take(cls, connection: Connection) -> "Contents":
        counts: dict[str, Any] = {}
        for name, value in connection.read(COUNTS):
            counts[name] = counts.get(name, 0) + value if name else value
        return cls(counts.pop("", {}), counts)

    def recorded(self, name: str) -> dict[str, int]:
        return dict(json.loads(self.marker.get(name, "{}")))

    @property
    def is_as_left(self) -> bool:
        """Whether the last load finished, and nothing came or went since."""
        return "stamp" in self.marker and self.counts == self.recorded("seen")

    def flaw(self, build: str) -> str | None:
        """Why this is not the whole graph of `build`, if it is not."""
        if not self.marker:
            return "does not hold this library"
        if "stamp" not in self.marker:
            return "is being loaded, or its last load was interrupted"
        if self.marker.get("build") != build:
            return "holds another version of the library, or another library"
        return self.mismatch(self.recorded("ours"))

    def mismatch(self, ours: dict[str, int]) -> str | None:
        if any(self.counts.get(name, 0) < count for name, count in ours.items()):
            return "has lost part of the graph"
        if any(self.counts[nodes.name] > ours.get(nodes.name, 0) for nodes in _UNSHARED):
            return "holds other nodes with the library's labels"
        return None


def label_of(labels: Collection[str], properties: Mapping[str, object]) -> str:
    """The one label by which an answer names a node."""
    ours = (nodes.label for nodes in NODES if nodes.key in properties and any(each in labels for each in nodes.labels))
    return next(ours, min(labels, default=""))


def check_ownership(connection: Connection, contents: Contents, library: str | None) -> None:
    """Refuse a database where someone else uses our labels: questions would take their nodes for ours."""
    refusal = f"Nothing was written to Neo4j at {connection.server.uri}, since it holds"
    if contents.marker and contents.marker.get("library") != library:
        raise RefusedError(f"{refusal} another library's graph. Name another server or NEO4J_DATABASE.")
    if contents.is_as_left:
        return
    labels = [nodes.label for nodes in _UNSHARED]
    for nodes in _UNSHARED:
        foreign = (
            f"MATCH (n:{nodes.label}) WHERE coalesce(n.{MARK} <> $library, true) OR n.`{nodes.key}` IS NULL "
            "OR size([label IN labels(n) WHERE label IN $labels]) > 1 RETURN 1 LIMIT 1"
        )
        if contents.counts[nodes.name] and connection.read(foreign, {"library": library, "labels": labels}):
            raise RefusedError(
                f"{refusal} {nodes.label} nodes that this library did not write. "
                "Give them another label, or name another server or NEO4J_DATABASE."
            )
