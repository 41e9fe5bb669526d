"""Where a user's notes wait, when the node or relationship that bears them has left the library.

Notes are the user's own properties, labels and relationships.
"""

from typing import Any, NamedTuple

from kg.loader.graph.schema import EDGES, Edges, Nodes, Table
from kg.loader.graph.values import MARK

FORMER = "Former"
# What a former topic or author is known by, since its id may pass to another.
PAPERS, WEIGHTS, OTHERS = (f"{MARK}_{name}" for name in ("papers", "weights", "others"))


class Noted(NamedTuple):
    """A node that bears notes."""

    nodes: Nodes
    element: str  # Neo4j's own id
    values: dict[str, Any]

    @property
    def key(self) -> str:
        return str(self.values.get(self.nodes.key))

    def listed(self, name: str) -> list[Any]:
        return value if isinstance(value := self.values.get(name), list) else []


def former_name(table: Table) -> str:
    """The label `FormerPaper`, or the type `FORMER_CITES`."""
    return FORMER + table.label if isinstance(table, Nodes) else f"{FORMER.upper()}_{table.type}"


def own_properties(table: Table) -> list[str]:
    """The properties that kg writes. All others are notes."""
    return [*table.columns, MARK, PAPERS, WEIGHTS, OTHERS] if isinstance(table, Nodes) else [*table.properties, MARK]


def edges_of(nodes: Nodes) -> list[Edges]:
    return [edges for edges in EDGES if nodes in (edges.source, edges.target)]


def bears_notes(nodes: Nodes) -> str:
    """A condition in Cypher on the node `n`. A note on one of its relationships counts too."""
    is_plain = " OR ".join(
        f"(r:{edges.type} AND r.{MARK} IS NOT NULL AND NOT {_has_notes('r', edges)})" for edges in edges_of(nodes)
    )
    return f"(size(labels(n)) > 1 OR {_has_notes('n', nodes)} OR EXISTS {{ (n)-[r]-() WHERE NOT ({is_plain}) }})"


def retire_node(nodes: Nodes) -> str:
    """Cypher that takes the node `n` out of the library's graph, and keeps it."""
    return f"REMOVE n:{':'.join(nodes.labels)} SET n:{former_name(nodes)}"


def retire_edge(edges: Edges) -> str:
    """Cypher that deletes the relationship `r` from `a` to `b`, and leaves a former one if it bears notes."""
    copy = f"CREATE (a)-[kept:{former_name(edges)}]->(b) SET kept = properties(r)"
    return f"FOREACH (_ IN CASE WHEN {_has_notes('r', edges)} THEN [1] ELSE [] END | {copy}) DELETE r"


def _has_notes(variable: str, table: Table) -> str:
    return f"any(name IN keys({variable}) WHERE NOT name IN {own_properties(table)})"
