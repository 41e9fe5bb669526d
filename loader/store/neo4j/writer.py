"""Writes one table's changes over Bolt. Every statement touches only what carries our mark."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import polars as pl

from kg.loader.store.changes import list_columns
from kg.loader.store.neo4j.connection import Connection
from kg.loader.store.plain import MARK
from kg.loader.store.schema import Edges, Nodes

BATCH_ROWS = 40_000
BATCH_BYTES = 8 << 20
SESSIONS = 2
# A node that left the library but bears something of the user's keeps living under this prefix.
FORMER = "Former"


class Writer:
    def __init__(self, connection: Connection, library: str) -> None:
        self._connection, self._library = connection, library

    def add_nodes(self, nodes: Nodes, rows: pl.LazyFrame) -> None:
        former, key = FORMER + nodes.label, f"`{nodes.key}`"
        ours = f"MATCH (n:{former}) WHERE n.{MARK} = $library"
        formers = [
            record[0]
            for record in self._connection.read(f"{ours} RETURN n.{key}", {"library": self._library})
        ]
        if formers:
            is_back = pl.col(nodes.key).is_in(formers)
            revive = f"{ours} AND n.{key} = row.{key} REMOVE n:{former} SET n:{nodes.label}, n += row"
            self._send_nodes(revive, rows.filter(is_back))
            rows = rows.filter(~is_back)
        self._send_nodes(f"CREATE (n:{nodes.label}) SET n = row, n.{MARK} = $library", rows)

    def alter_nodes(self, nodes: Nodes, rows: pl.DataFrame) -> None:
        self._send_nodes(f"{_our_node(nodes)} SET n += row", rows.lazy())

    def remove_nodes(self, nodes: Nodes, rows: pl.DataFrame) -> int:
        """Remove nodes whose edges are gone, and count those that stay for the user's sake."""
        is_the_users = (
            "EXISTS { (n)--() } OR size(labels(n)) > 1 "
            f"OR any(name IN keys(n) WHERE NOT name IN {[*nodes.columns, MARK]})"
        )
        # Not DETACH: a relationship that appears meanwhile fails the load, and survives.
        self._send_nodes(f"{_our_node(nodes)} AND NOT ({is_the_users}) DELETE n", rows.lazy())
        return self._send_nodes(
            f"{_our_node(nodes)} REMOVE n:{nodes.label} SET n:{FORMER}{nodes.label}", rows.lazy()
        )

    def restore_empty_lists(self, nodes: Nodes) -> None:
        """The offline import leaves them out."""
        for name in list_columns(nodes):
            missing = f"MATCH (n:{nodes.label}) WHERE n.`{name}` IS NULL AND n.{MARK} = $library"
            self._connection.write(f"{missing} SET n.`{name}` = []", {"library": self._library})

    def add_edges(self, edges: Edges, rows: pl.LazyFrame) -> None:
        properties = "".join(f"`{name}`: $`{name}`[i], " for name in edges.properties)
        self._send_edges(
            edges, f"CREATE (a)-[:{edges.type} {{{properties}{MARK}: true}}]->(b)", rows, SESSIONS
        )

    def alter_edges(self, edges: Edges, rows: pl.DataFrame) -> None:
        names = [name for name in edges.properties if name in rows.columns and name not in edges.identity]
        settings = ", ".join(f"r.`{name}` = $`{name}`[i]" for name in names)
        self._send_edges(edges, f"{_our_edge(edges)} SET {settings}", rows.lazy(), SESSIONS)

    def remove_edges(self, edges: Edges, rows: pl.DataFrame) -> None:
        # Deletions side by side would deadlock on the nodes that they share.
        self._send_edges(edges, f"{_our_edge(edges)} DELETE r", rows.lazy(), sessions=1)

    def _send_nodes(self, action: str, rows: pl.LazyFrame) -> int:
        def parameters(batch: pl.DataFrame) -> dict[str, object]:
            return {"rows": batch.to_dicts(), "library": self._library}

        return self._send(f"UNWIND $rows AS row {action}", parameters, rows, SESSIONS)

    def _send_edges(self, edges: Edges, action: str, rows: pl.LazyFrame, sessions: int) -> None:
        """A batch goes as columns and looks up each node once. With a node missing, it does nothing."""
        text = (
            f"WITH {_look_up(edges.source, '$source_keys')} AS sources, "
            f"{_look_up(edges.target, '$target_keys')} AS targets "
            "WHERE size(sources) = size($source_keys) AND size(targets) = size($target_keys) "
            "UNWIND range(0, size($source) - 1) AS i "
            f"WITH i, sources[$source[i]] AS a, targets[$target[i]] AS b {action}"
        )
        self._send(text, _edge_columns, rows, sessions)

    def _send(
        self,
        text: str,
        parameters: Callable[[pl.DataFrame], dict[str, object]],
        rows: pl.LazyFrame,
        sessions: int,
    ) -> int:
        """Send `rows` in batches, making the next while the server works. Returns the labels removed."""
        pool, removed = ThreadPoolExecutor(sessions), 0
        under_way: deque[Future[int]] = deque()

        def write(batch: dict[str, object]) -> int:
            return self._connection.write(text, batch).labels_removed

        try:
            for batch in _batches(rows):
                under_way.append(pool.submit(write, parameters(batch)))
                if len(under_way) > sessions:
                    removed += under_way.popleft().result()
            return removed + sum(future.result() for future in under_way)
        finally:
            pool.shutdown(cancel_futures=True)


def _batches(rows: pl.LazyFrame) -> Iterator[pl.DataFrame]:
    for chunk in rows.collect_batches(chunk_size=BATCH_ROWS):
        if chunk.height:
            yield from chunk.iter_slices(
                max(1, chunk.height * BATCH_BYTES // (int(chunk.estimated_size()) + 1))
            )


def _edge_columns(batch: pl.DataFrame) -> dict[str, object]:
    columns: dict[str, object] = {**batch.drop("source", "target").to_dict(as_series=False)}
    for end in ("source", "target"):
        columns[f"{end}_keys"] = batch[end].unique().sort().to_list()
        columns[end] = (batch[end].rank("dense") - 1).to_list()
    return columns


def _seek(nodes: Nodes, key: str) -> str:
    """The hint matters: a plan made while the database was empty would scan."""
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
