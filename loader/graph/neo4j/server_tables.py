"""The tables that a server holds: kept from the last load, or else read back from the server."""

import os
import shutil
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import polars as pl
from neo4j import Record

from kg.loader.graph.frames import frame_schema
from kg.loader.graph.neo4j.connection import Connection
from kg.loader.graph.schema import Nodes, Table
from kg.loader.graph.values import MARK
from kg.loader.library.folder import Folder

CHUNK_ROWS = 5000
# Stand for a value that someone changed to another type. No table holds them, so it is written again.
MISTYPED: dict[object, object] = {str: "\0", int: -(1 << 63), float: float("-inf"), list: [None]}


def synced_folder(folder: Folder, is_local: bool) -> Path:
    """Holds a folder of tables named for its build, since the build itself is deleted by the next load."""
    return folder.neo4j / ("synced-local" if is_local else "synced")


def keep(source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    try:
        os.link(source, destination)
    except OSError:
        shutil.copyfile(source, destination)


def read_back(connection: Connection, table: Table, file: Path) -> None:
    """Write to `file` what the server holds of `table`, leaving out the user's nodes and relationships."""
    if isinstance(table, Nodes):
        columns = [f"n.`{name}`" for name in table.columns]
        text = f"MATCH (n:{table.any_label}) WHERE n.`{table.key}` IS NOT NULL RETURN {', '.join(columns)}"
    else:
        columns = [f"a.`{table.source.key}`", f"b.`{table.target.key}`", *(f"r.`{name}`" for name in table.properties)]
        text = (
            f"MATCH (a:{table.source.label})-[r:{table.type}]->(b:{table.target.any_label}) "
            f"WHERE r.{MARK} = true RETURN {', '.join(columns)}"
        )
    rows = connection.stream(text, partial(_frame, frame_schema(table)))
    file.parent.mkdir(parents=True, exist_ok=True)
    rows.write_parquet(file, compression="snappy", statistics=False)


def _frame(schema: pl.Schema, records: Iterator[Record]) -> pl.DataFrame:
    chunks = [schema.to_frame()]
    while rows := list(islice(records, CHUNK_ROWS)):
        by_column = zip(schema.items(), zip(*rows, strict=True), strict=True)
        chunks.append(pl.DataFrame([_column(name, kind, values) for (name, kind), values in by_column]))
    return pl.concat(chunks)


def _column(name: str, kind: pl.DataType, values: tuple[object, ...]) -> pl.Series:
    expected = kind.to_python()
    typed = [value if value is None or type(value) is expected else MISTYPED[expected] for value in values]
    return pl.Series(name, typed, kind, strict=False)
