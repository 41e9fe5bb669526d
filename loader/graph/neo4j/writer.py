"""Writes the tables' changes and the indexes over Bolt. Every statement touches only what kg wrote."""

from collections.abc import Collection, Mapping

import polars as pl

from kg.loader.graph.neo4j.batches import Batches
from kg.loader.graph.neo4j.changes import Change, identity, list_columns
from kg.loader.graph.neo4j.connection import Connection
from kg.loader.graph.neo4j.contents import LIBRARY
from kg.loader.graph.schema import AUTHOR, EDGES, NODES, PAPER, Edges, Nodes
from kg.loader.graph.values import MARK

# A node that left the library but bears something of the user's lives on under this prefix.
FORMER = "Former"
UNIQUE = [(LIBRARY, "name"), *((nodes.label, nodes.key) for nodes in NODES)]
INDEXED = [*((PAPER.label, name) for name in ("doi", "arxiv", "year", "topic")), (AUTHOR.label, "name")]


class Writer:
    """Call `remove`, `write_nodes` and `write_edges` in that order."""

    def __init__(self, connection: Connection, library: str, changes: Mapping[str, Change]) -> None:
        self._connection, self._library, self._changes = connection, library, changes
        self._batches = Batches(connection)

    def remove(self) -> int:
        """Delete removed edges and nodes. Returns how many nodes are kept because they bear the user's additions."""
        for edges in EDGES:
            # Deletions side by side would deadlock on the nodes that they share.
            removed = self._changes[edges.name].removed.lazy()
            self._batches.send(_per_edge(edges, f"{_our_edge(edges)} DELETE r"), removed, _columns, alone=True)
        return sum(self._remove_nodes(nodes) for nodes in NODES if self._changes[nodes.name].removed.height)

    def write_nodes(self) -> None:
        for nodes in NODES:
            change = self._changes[nodes.name]
            for rows in change.altered:
                self._per_node(f"{_our_node(nodes)} SET n += row", rows.lazy())
            if change.additions:
                self._add_nodes(nodes, change.added)
        self._batches.wait()

    def write_edges(self) -> None:
        for edges in EDGES:
            change = self._changes[edges.name]
            for rows in change.altered:
                settings = ", ".join(f"r.`{name}` = $`{name}`[i]" for name in rows.drop(identity(edges)).columns)
                self._batches.send(_per_edge(edges, f"{_our_edge(edges)} SET {settings}"), rows.lazy(), _columns)
            properties = "".join(f"`{name}`: $`{name}`[i], " for name in edges.properties)
            create = f"CREATE (a)-[:{edges.type} {{{properties}{MARK}: true}}]->(b)"
            self._batches.send(_per_edge(edges, create), change.added, _columns)
        self._batches.wait()

    def restore_empty_lists(self) -> None:
        """Set the empty lists, which the offline import leaves out."""
        for nodes in NODES:
            for name in list_columns(nodes):
                missing = f"MATCH (n:{nodes.label}) WHERE n.`{name}` IS NULL AND n.{MARK} = $library"
                self._connection.write(f"{missing} SET n.`{name}` = []", {"library": self._library})

    def close(self) -> None:
        self._batches.close()

    def _add_nodes(self, nodes: Nodes, rows: pl.LazyFrame) -> None:
        if formers := self._former_keys(nodes):
            is_back, key, former = pl.col(nodes.key).is_in(formers), f"`{nodes.key}`", FORMER + nodes.label
            self._per_node(
                f"MATCH (n:{former}) WHERE n.{MARK} = $library AND n.{key} = row.{key} "
                f"REMOVE n:{former} SET n:{nodes.label}, n += row",
                rows.filter(is_back),
            )
            rows = rows.filter(~is_back)
        properties = "".join(f"`{name}`: row.`{name}`, " for name in nodes.columns)
        self._per_node(f"CREATE (:{nodes.label} {{{properties}{MARK}: $library}})", rows)

    def _remove_nodes(self, nodes: Nodes) -> int:
        rows, before = self._changes[nodes.name].removed.lazy(), len(self._former_keys(nodes))
        is_the_users = (
            "EXISTS { (n)--() } OR size(labels(n)) > 1 "
            f"OR any(name IN keys(n) WHERE NOT name IN {[*nodes.columns, MARK]})"
        )
        # Not DETACH: a relationship that appears meanwhile fails the load, and survives.
        for action in (f"AND NOT ({is_the_users}) DELETE n", f"REMOVE n:{nodes.label} SET n:{FORMER}{nodes.label}"):
            self._per_node(f"{_our_node(nodes)} {action}", rows)
            self._batches.wait()
        return len(self._former_keys(nodes)) - before

    def _former_keys(self, nodes: Nodes) -> list[str]:
        text = f"MATCH (n:{FORMER}{nodes.label}) WHERE n.{MARK} = $library RETURN toString(n.`{nodes.key}`)"
        return [row[0] for row in self._connection.read(text, {"library": self._library})]

    def _per_node(self, action: str, rows: pl.LazyFrame) -> None:
        text = f"UNWIND $rows AS row {action}"
        self._batches.send(text, rows, lambda batch: {"rows": batch.to_dicts(), "library": self._library})


def _per_edge(edges: Edges, action: str) -> str:
    """Cypher that runs `action` per edge of a batch of columns. If one of its nodes is missing, it does nothing."""
    return (
        f"WITH {_look_up(edges.source, '$source_keys')} AS sources, "
        f"{_look_up(edges.target, '$target_keys')} AS targets "
        "WHERE size(sources) = size($source_keys) AND size(targets) = size($target_keys) "
        "UNWIND range(0, size($source) - 1) AS i "
        f"WITH i, sources[$source[i]] AS a, targets[$target[i]] AS b {action}"
    )


def _columns(batch: pl.DataFrame) -> dict[str, object]:
    columns: dict[str, object] = {**batch.drop("source", "target").to_dict(as_series=False)}
    for end in ("source", "target"):
        columns[f"{end}_keys"] = batch[end].unique().sort().to_list()
        columns[end] = (batch[end].rank("dense") - 1).to_list()
    return columns


def _seek(nodes: Nodes, key: str) -> str:
    """A MATCH by key, with an index hint: a plan made while the database was empty would scan."""
    node, name = f"n:{nodes.label}", f"`{nodes.key}`"
    return f"MATCH ({node}) USING INDEX SEEK {node}({name}) WHERE n.{name} = {key}"


def _look_up(nodes: Nodes, keys: str) -> str:
    seek = _seek(nodes, f"{keys}[k]")
    return f"COLLECT {{ UNWIND range(0, size({keys}) - 1) AS k {seek} RETURN n ORDER BY k }}"


def _our_node(nodes: Nodes) -> str:
    return f"{_seek(nodes, f'row.`{nodes.key}`')} AND n.{MARK} = $library"


def _our_edge(edges: Edges) -> str:
    same = "".join(f"r.`{name}` = $`{name}`[i] AND " for name in edges.identity)
    return f"MATCH (a)-[r:{edges.type}]->(b) WHERE {same}r.{MARK} = true"


def create_indexes(connection: Connection, labels: Collection[str]) -> None:
    """Add what `labels` lack. An index that the user has made in the same place serves as well."""
    listing = "SHOW RANGE INDEXES YIELD labelsOrTypes, properties, entityType WHERE entityType = 'NODE'"
    present = {(*row[0], *row[1]) for row in connection.read(listing)}
    for label, name in (*UNIQUE, *INDEXED):
        if label not in labels or (label, name) in present:
            continue
        scope = f"kg_{label}_{name} IF NOT EXISTS FOR (n:{label})"
        if (label, name) in UNIQUE:
            connection.write(f"CREATE CONSTRAINT {scope} REQUIRE n.`{name}` IS UNIQUE")
        else:
            connection.write(f"CREATE INDEX {scope} ON n.`{name}`")
