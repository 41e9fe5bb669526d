"""Writes a build's tables into a new file of the embedded engine."""

import ctypes
import glob
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import kuzu

from kg.loader.errors import KgError
from kg.loader.graph.embedded.database import open_to_write
from kg.loader.graph.embedded.folder_alias import safely_named
from kg.loader.graph.schema import EDGES, NODES, Kind, table_path
from kg.loader.graph.values import one_line
from kg.loader.library.folder import Build

_SCALARS = {"string": "STRING", "integer": "INT64", "float": "DOUBLE"}
TYPES = _SCALARS | {f"{kind}s": f"{item}[]" for kind, item in _SCALARS.items()}
# Above this size of its tables, a graph trades time for memory.
LARGE_BYTES = 200 << 20


def write_embedded(build: Build) -> None:
    """Outside a transaction every COPY ends in a checkpoint, which is slow but frees a large graph's memory."""
    size = sum(table.stat().st_size for table in build.tables.iterdir())
    is_large = size > LARGE_BYTES
    try:
        with safely_named(build.path) as folder, _connected(Build(folder).embedded, size) as connection:
            statements = list(_statements(Build(folder).tables))
            for statement in statements if is_large else ["BEGIN TRANSACTION", *statements, "COMMIT"]:
                connection.execute(statement)
    except RuntimeError as error:
        raise KgError(f"Cannot write {build.embedded}: {one_line(error)}") from error


@contextmanager
def _connected(file: Path, table_bytes: int) -> Iterator[kuzu.Connection]:
    database = open_to_write(file, table_bytes)
    connection = kuzu.Connection(database)
    try:
        yield connection
    except RuntimeError:
        # After a failed checkpoint, as on a full disk, closing aborts the process. So it stays open, even at exit.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(connection))
        raise
    connection.close()
    database.close()


def _statements(tables: Path) -> Iterator[str]:
    for nodes in NODES:
        yield f"CREATE NODE TABLE {nodes.label}({', '.join(_typed(nodes.columns))}, PRIMARY KEY (`{nodes.key}`))"
        yield f"COPY {nodes.label} FROM {_literal(table_path(tables, nodes))}"
    # Kuzu has one table for all relationships of a type.
    for kind in dict.fromkeys(edges.type for edges in EDGES):
        group = [edges for edges in EDGES if edges.type == kind]
        ends = [f"FROM {edges.source.label} TO {edges.target.label}" for edges in group]
        yield f"CREATE REL TABLE {kind}({', '.join(ends + _typed(group[0].properties))})"
        for edges in group:
            options = f"from='{edges.source.label}', to='{edges.target.label}'"
            yield f"COPY {kind} FROM {_literal(table_path(tables, edges))} ({options})"


def _typed(columns: dict[str, Kind]) -> list[str]:
    return [f"`{name}` {TYPES[kind]}" for name, kind in columns.items()]


def _literal(file: Path) -> str:
    """A path as a Cypher string. Kuzu takes it for a glob pattern, and accepts no parameter in its place."""
    return "'" + glob.escape(file.absolute().as_posix()).replace("\\", "\\\\").replace("'", "\\'") + "'"
