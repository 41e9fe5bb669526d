"""Writes the tables' changes over Bolt. Every statement touches only what kg wrote."""

from collections.abc import Iterable, Mapping

import polars as pl

from kg.loader.graph.neo4j.batches import Batches, Statement
from kg.loader.graph.neo4j.changes import Change, identity, list_columns
from kg.loader.graph.neo4j.connection import Connection
from kg.loader.graph.neo4j.former import bears_notes, retire_edge, retire_node
from kg.loader.graph.schema import EDGES, NODES, Edges, Nodes
from kg.loader.graph.values import MARK


class Writer:
    """Call `remove`, `write_nodes` and `write_edges` in that order."""

    def __init__(self, connection: Connection, library: str, changes: Mapping[str, Change]) -> None:
        self._connection, self._library, self._changes = connection, library, changes
        self._batches = Batches(connection)

    def remove(self) -> None:
        """Delete removed edges and nodes. Those that bear the user's notes stay, as former ones."""
        for edges in EDGES:
            # Deletions side by side would deadlock on the nodes that they share.
            statement = Statement(_per_edge(edges, f"{_our_edge(edges)} {retire_edge(edges)}"), _columns)
            self._batches.send(statement, self._changes[edges.name].removed.lazy(), alone=True)
        for nodes in NODES:
            # Not DETACH: a relationship that appears meanwhile fails the load, and survives.
            for action in (f"AND NOT (EXISTS {{ (n)--() }} OR {bears_notes(nodes)}) DELETE n", retire_node(nodes)):
                self._per_node(nodes, f"{_our_nodes(nodes)} {action}", self._changes[nodes.name].removed.lazy())
                self._batches.wait()

    def write_nodes(self) -> None:
        for nodes in NODES:
            change, key = self._changes[nodes.name], f"`{nodes.key}`"
            for rows in change.altered:
                self._per_node(nodes, f"{_our_nodes(nodes)} SET n += $rows[n.{key}]", rows.lazy())
            each = "UNWIND $keys AS key WITH key, $rows[key] AS row"
            properties = "".join(f"`{name}`: row.`{name}`, " for name in nodes.columns)
            create = f"{each} CREATE (:{nodes.own_label} {{{properties}{MARK}: $library}})"
            merge = f"{each} MERGE (n:{nodes.own_label} {{{key}: key, {MARK}: $library}}) SET n += row"
            self._per_node(nodes, create, change.added, merge)
        self._batches.wait()

    def write_edges(self) -> None:
        for edges in EDGES:
            change = self._changes[edges.name]
            for rows in change.altered:
                settings = ", ".join(f"r.`{name}` = $`{name}`[i]" for name in rows.drop(identity(edges)).columns)
                alter = _per_edge(edges, f"{_our_edge(edges)} SET {settings}")
                self._batches.send(Statement(alter, _columns), rows.lazy())
            create = _per_edge(edges, f"CREATE (a)-[:{edges.type} {_edge_properties(edges.properties)}]->(b)")
            merge = f"MERGE (a)-[r:{edges.type} {_edge_properties(edges.identity)}]->(b)"
            merge = _per_edge(edges, f"{merge} SET r += {_edge_properties(edges.properties)}")
            self._batches.send(Statement(create, _columns, merge), change.added)
        self._batches.wait()

    def close(self) -> None:
        self._batches.close()

    def _per_node(self, nodes: Nodes, text: str, rows: pl.LazyFrame, repeatable: str | None = None) -> None:
        def parameters(batch: pl.DataFrame) -> dict[str, object]:
            by_key = {row[nodes.key]: row for row in batch.to_dicts()}
            return {"keys": list(by_key), "rows": by_key, "library": self._library}

        self._batches.send(Statement(text, parameters, repeatable), rows)


def restore_empty_lists(connection: Connection, library: str) -> None:
    """Set the empty lists, which the offline import leaves out."""
    for nodes in NODES:
        for name in list_columns(nodes):
            missing = f"MATCH (n:{nodes.label}) WHERE n.`{name}` IS NULL AND n.{MARK} = $library"
            connection.write(f"{missing} SET n.`{name}` = []", {"library": library})


def _edge_properties(names: Iterable[str]) -> str:
    return "{" + "".join(f"`{name}`: $`{name}`[i], " for name in names) + f"{MARK}: true}}"


def _per_edge(edges: Edges, action: str) -> str:
    """Cypher that runs `action` per edge of a batch of columns. If one of its nodes is missing, it does nothing."""
    return (
        f"WITH {_look_up(edges.source, 'source')} AS sources, {_look_up(edges.target, 'target')} AS targets "
        "WHERE size(sources) = size($source_keys) AND size(targets) = size($target_keys) "
        "UNWIND range(0, size($source) - 1) AS i "
        f"WITH i, sources[$source[i]] AS a, targets[$target[i]] AS b {action}"
    )


def _columns(batch: pl.DataFrame) -> dict[str, object]:
    columns: dict[str, object] = {**batch.drop("source", "target").to_dict(as_series=False)}
    for end in ("source", "target"):
        columns[f"{end}_keys"] = keys = batch[end].unique().sort().to_list()
        columns[f"{end}_places"] = {key: place for place, key in enumerate(keys)}
        columns[end] = (batch[end].rank("dense") - 1).to_list()
    return columns


def _match(nodes: Nodes, keys: str) -> str:
    """One MATCH for all keys of a batch, so that a label without an index is scanned only once."""
    return f"MATCH (n:{nodes.any_label}) WHERE n.`{nodes.key}` IN {keys}"


def _look_up(nodes: Nodes, end: str) -> str:
    return f"COLLECT {{ {_match(nodes, f'${end}_keys')} RETURN n ORDER BY ${end}_places[n.`{nodes.key}`] }}"


def _our_nodes(nodes: Nodes) -> str:
    return f"{_match(nodes, '$keys')} AND n.{MARK} = $library"


def _our_edge(edges: Edges) -> str:
    same = "".join(f"r.`{name}` = $`{name}`[i] AND " for name in edges.identity)
    return f"MATCH (a)-[r:{edges.type}]->(b) WHERE {same}r.{MARK} = true"
