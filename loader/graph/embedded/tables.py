"""The statements that make, fill and amend the embedded engine's tables."""

import glob
import math
from pathlib import Path

import kuzu
import polars as pl

from kg.loader.graph.frames import frame_schema
from kg.loader.graph.neo4j.changes import count_rows, scan
from kg.loader.graph.schema import EDGES, Edges, Kind, Nodes, Table

TYPES: dict[Kind, str] = {
    "string": "STRING",
    "integer": "INT64",
    "float": "DOUBLE",
    "strings": "STRING[]",
    "integers": "INT64[]",
    "floats": "DOUBLE[]",
}
# Kuzu has one table for all relationships of a type.
EDGES_BY_TYPE = {edges.type: [other for other in EDGES if other.type == edges.type] for edges in EDGES}

NODE_GROUP_ROWS = 1 << 17
HEAVY_BYTES = 16 << 20
HEAVY_ROW_BYTES = 2000
PART_BYTES = 96 << 20
FILLER = "\x01filler "


class TableWriter:
    def __init__(self, connection: kuzu.Connection, scratch: Path) -> None:
        self.run = connection.execute
        self._scratch = scratch

    def flush(self) -> None:
        """Write out what the open transaction holds, which frees its memory and takes a while."""
        self.run("COMMIT")
        self.run("BEGIN TRANSACTION")

    def create_nodes(self, nodes: Nodes) -> None:
        columns = ", ".join(_typed(nodes.columns))
        self.run(f"CREATE NODE TABLE {nodes.label}({columns}, PRIMARY KEY (`{nodes.key}`))")

    def create_edges(self, group: list[Edges]) -> None:
        ends = [f"FROM {edges.source.label} TO {edges.target.label}" for edges in group]
        self.run(f"CREATE REL TABLE {group[0].type}({', '.join(ends + _typed(group[0].properties))})")

    def copy(self, table: Table, file: Path) -> None:
        if isinstance(table, Nodes):
            self.run(f"COPY {table.label} FROM {_literal(file)}")
        else:
            ends = f"from='{table.source.label}', to='{table.target.label}'"
            self.run(f"COPY {table.type} FROM {_literal(file)} ({ends})")

    def append(self, table: Table, rows: pl.LazyFrame) -> None:
        self.copy(table, self._stage(rows))

    def copy_nodes(self, nodes: Nodes, file: Path) -> None:
        """Copy a node table. A heavy one goes in parts, each filled up to a whole group with empty nodes.

        Until a group is full, Kuzu holds it in memory several times over, and writes all of it again
        whenever a node is added. The empty nodes are deleted at once.
        """
        size, total = file.stat().st_size, count_rows(scan(file))
        step = math.ceil(total / math.ceil(size / PART_BYTES))
        if size < HEAVY_BYTES or size < total * HEAVY_ROW_BYTES or not 0 < step < NODE_GROUP_ROWS:
            self.copy(nodes, file)
            return
        for start in range(0, total, step):
            if step == total:
                self.copy(nodes, file)
            else:
                self.append(nodes, scan(file).slice(start, step))
            numbers = pl.int_range(NODE_GROUP_ROWS - min(step, total - start))
            keys = pl.select(pl.format(f"{FILLER}{start} {{}}", numbers).alias(nodes.key))
            self.append(nodes, pl.concat([frame_schema(nodes).to_frame(), keys], how="diagonal").lazy())
            if step < total:
                self.flush()
        self.run(f"MATCH (n:{nodes.label}) WHERE n.`{nodes.key}` STARTS WITH $mark DELETE n", {"mark": FILLER})

    def update(self, nodes: Nodes, rows: pl.DataFrame) -> None:
        """Set the columns of `rows` on the nodes that it names."""
        file = self._stage(rows.lazy().select(pl.all().name.prefix("new_")))
        settings = ", ".join(f"n.`{name}` = new_{name}" for name in rows.columns if name != nodes.key)
        self.run(
            f"LOAD FROM {_literal(file)} MATCH (n:{nodes.label}) WHERE n.`{nodes.key}` = new_{nodes.key} SET {settings}"
        )

    def _stage(self, rows: pl.LazyFrame) -> Path:
        rows.collect(engine="streaming").write_parquet(self._scratch, compression="uncompressed", statistics=False)
        return self._scratch


def _typed(columns: dict[str, Kind]) -> list[str]:
    return [f"`{name}` {TYPES[kind]}" for name, kind in columns.items()]


def _literal(file: Path) -> str:
    """Kuzu takes a file name for a pattern, and not from a parameter."""
    return "'" + glob.escape(file.absolute().as_posix()).replace("\\", "\\\\").replace("'", "\\'") + "'"
