"""Makes way for a user's constraints on the labels that the library shares with their own nodes.

A constraint holds for every node of its label. While there is one, the library's nodes take a label of their own.
New nodes start under that label too, so no constraint can fail a write.
"""

from collections.abc import Callable

from kg.loader.graph.neo4j.connection import Connection
from kg.loader.graph.schema import SHARED, Nodes

_NODES_AT_ONCE = 5000
_CONSTRAINED = (
    "SHOW CONSTRAINTS YIELD type, entityType, labelsOrTypes, properties "
    "WHERE entityType = 'NODE' AND ('name' IN properties OR NOT type ENDS WITH 'UNIQUENESS') RETURN labelsOrTypes[0]"
)


def leave_constrained_labels(connection: Connection, tell: Callable[[str], None]) -> list[Nodes]:
    """Returns the tables whose labels are free."""
    constrained = {label for (label,) in connection.read(_CONSTRAINED)}
    for nodes in SHARED:
        if nodes.label in constrained:
            _relabel(connection, nodes, nodes.label, nodes.own_label)
            tell(f"You have a constraint on {nodes.label}, so the library's nodes have the label {nodes.own_label}.")
    return [nodes for nodes in SHARED if nodes.label not in constrained]


def take_labels(connection: Connection, free: list[Nodes]) -> None:
    for nodes in free:
        _relabel(connection, nodes, nodes.own_label, nodes.label)


def _relabel(connection: Connection, nodes: Nodes, old: str, new: str) -> None:
    text = f"MATCH (n:{old}) WHERE n.{nodes.key} IS NOT NULL WITH n LIMIT {_NODES_AT_ONCE} REMOVE n:{old} SET n:{new}"
    while connection.write(text).labels_removed == _NODES_AT_ONCE:
        pass
