"""Writes a build's graph for the embedded engine, Kuzu: afresh, or by amending a copy of the last one."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

import kuzu
import polars as pl

from kg.loader.errors import KgError
from kg.loader.graph.embedded.database import open_to_write
from kg.loader.graph.embedded.graph import EmbeddedGraph
from kg.loader.graph.embedded.tables import EDGES_BY_TYPE, TableWriter
from kg.loader.graph.neo4j.changes import TABLES, Change, compare, count_rows, list_columns, scan
from kg.loader.graph.schema import EDGES, NODES, PAPER, Nodes, Table, table_path
from kg.loader.graph.values import one_line
from kg.loader.library.folder import Build

# Below this size of its tables, Kuzu's fixed costs leave nothing to gain by amending.
SMALL_BYTES = 24 << 20
# Above this size, a graph trades time for disk and memory.
LARGE_BYTES = 200 << 20
# Amending is slower by the row than copying, so it pays only for a small share of the papers.
MOST_CHANGED = 0.1


def write_embedded(build: Build, previous: Build | None) -> None:
    """Write `build.embedded` from `build.tables`. `previous` is only read."""
    if previous is not None and _table_bytes(build) > SMALL_BYTES:
        # Whatever is wrong with the earlier build, a fresh write does not need it.
        with suppress(KgError, OSError, pl.exceptions.PolarsError):
            if amend(build, previous):
                return
    _write_afresh(build)


def _write_afresh(build: Build) -> None:
    for leftover in build.path.iterdir():
        if leftover.name.startswith(build.embedded.name):
            leftover.unlink()
    is_large = _is_large(build)
    with _writing(build) as writer:
        for nodes in NODES:
            _write_nodes(writer, build, nodes)
            if is_large:
                writer.flush()
        for kind in EDGES_BY_TYPE:
            _write_edges(writer, build, kind)
            if is_large:
                writer.flush()


def amend(build: Build, previous: Build) -> bool:
    """Amend a copy of the earlier graph. False when that would not pay, or did not come out right."""
    papers = _compare(PAPER, previous, build)
    most = MOST_CHANGED * count_rows(scan(table_path(previous.tables, PAPER)))
    if papers.removed.height or papers.additions > most or _is_large(build) != _is_large(previous):
        return False
    changes = {table.name: papers if table == PAPER else _compare(table, previous, build) for table in TABLES}
    if any(_altered_lists(nodes, changes[nodes.name]) > most for nodes in NODES):
        return False
    shutil.copyfile(previous.embedded, build.embedded)
    with _writing(build) as writer:
        _apply(writer, build, changes)
    with closing(EmbeddedGraph(build.embedded)) as graph:
        return all(_lists_are_right(graph, nodes, changes[nodes.name]) for nodes in NODES)


def _apply(writer: TableWriter, build: Build, changes: dict[str, Change]) -> None:
    """Add and update nodes, and add edges. A table that needs more than that is made again."""
    redone_nodes = [nodes for nodes in NODES if changes[nodes.name].removed.height]
    redone_types = {
        edges.type
        for edges in EDGES
        if changes[edges.name].size > changes[edges.name].additions
        or edges.source in redone_nodes
        or edges.target in redone_nodes
    }
    for name in (*sorted(redone_types), *(nodes.label for nodes in redone_nodes)):
        writer.run(f"DROP TABLE {name}")
    for nodes in NODES:
        change = changes[nodes.name]
        if nodes in redone_nodes:
            _write_nodes(writer, build, nodes)
            continue
        for rows in change.altered:
            writer.update(nodes, rows)
        if change.additions:
            writer.append(nodes, change.added)
    for kind, group in EDGES_BY_TYPE.items():
        if kind in redone_types:
            _write_edges(writer, build, kind)
            continue
        for edges in group:
            if changes[edges.name].additions:
                writer.append(edges, changes[edges.name].added)


def _altered_lists(nodes: Nodes, change: Change) -> int:
    return sum(rows.height for rows in change.altered if rows.columns[-1] in list_columns(nodes))


def _lists_are_right(graph: EmbeddedGraph, nodes: Nodes, change: Change) -> bool:
    """Kuzu at times gives a list that is written into a stored table the items of another row."""
    for rows in (change.added, *(frame.lazy() for frame in change.altered)):
        lists = [name for name in list_columns(nodes) if name in rows.collect_schema()]
        if not lists:
            continue
        columns = ", ".join(f"n.`{name}` AS `{name}`" for name in (nodes.key, *lists))
        text = f"MATCH (n:{nodes.label} {{`{nodes.key}`: $key}}) RETURN {columns}"
        for row in rows.select(nodes.key, *lists).collect(engine="streaming").iter_rows(named=True):
            if graph.rows(text, {"key": row[nodes.key]}) != [row]:
                return False
    return True


def _write_nodes(writer: TableWriter, build: Build, nodes: Nodes) -> None:
    writer.create_nodes(nodes)
    writer.copy_nodes(nodes, table_path(build.tables, nodes))


def _write_edges(writer: TableWriter, build: Build, kind: str) -> None:
    writer.create_edges(EDGES_BY_TYPE[kind])
    for edges in EDGES_BY_TYPE[kind]:
        writer.copy(edges, table_path(build.tables, edges))


@contextmanager
def _writing(build: Build) -> Iterator[TableWriter]:
    """One transaction, since outside one every COPY ends in a checkpoint."""
    scratch = build.path / "staged.parquet"
    try:
        with (
            open_to_write(build.embedded, 4 * _table_bytes(build), compression=_is_large(build)) as database,
            kuzu.Connection(database) as connection,
        ):
            connection.execute("BEGIN TRANSACTION")
            yield TableWriter(connection, scratch)
            connection.execute("COMMIT")
    except RuntimeError as error:
        raise KgError(f"Cannot write {build.embedded}: {one_line(error)}") from error
    finally:
        scratch.unlink(missing_ok=True)


def _compare(table: Table, previous: Build, build: Build) -> Change:
    return compare(table, table_path(previous.tables, table), table_path(build.tables, table))


def _table_bytes(build: Build) -> int:
    return sum(table_path(build.tables, table).stat().st_size for table in TABLES)


def _is_large(build: Build) -> bool:
    return _table_bytes(build) > LARGE_BYTES
