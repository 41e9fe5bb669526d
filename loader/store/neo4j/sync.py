"""Makes a server's graph equal to a build, by writing what differs."""

import json
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import polars as pl

from kg.loader.errors import KgError
from kg.loader.store.changes import TABLES, Change, compare, count_rows, scan
from kg.loader.store.folder import Build, Folder
from kg.loader.store.neo4j.connection import Connection
from kg.loader.store.neo4j.survey import LIBRARY, Survey
from kg.loader.store.neo4j.synced import keep, read_back, synced_folder
from kg.loader.store.neo4j.writer import FORMER, Writer
from kg.loader.store.schema import AUTHOR, EDGES, NODES, PAPER, table_path

UNIQUE = [(LIBRARY, "name"), *((nodes.label, nodes.key) for nodes in NODES)]
INDEXED = [*((PAPER.label, name) for name in ("doi", "arxiv", "year", "topic")), (AUTHOR.label, "name")]
# Stands for the build in a graph that comes straight from the offline import.
IMPORTED = "imported"
MARKER = f"(n:{LIBRARY} {{name: 'kg'}})"


def sync(
    connection: Connection, survey: Survey, folder: Folder, build: Build, tell: Callable[[str], None]
) -> None:
    library, uri = folder.settings()["id"], connection.server.uri
    synced = synced_folder(folder, is_local=connection.server.home is not None)
    scratch = synced / "scratch"
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    changes = _changes(connection, survey, synced, scratch, build)
    if size := sum(change.size for change in changes.values()):
        tell(f"Writing {size:,} changes to Neo4j at {uri}.")
    _create_schema(connection)
    writer = Writer(connection, library)
    if survey.marker.get("build") == IMPORTED:
        for nodes in NODES:
            writer.restore_empty_lists(nodes)
    _claim(connection, library)
    if kept := _apply(writer, changes):
        tell(
            f"Kept {kept:,} removed nodes that bear your own additions. Their labels now start with {FORMER}."
        )
    ours, after = table_sizes(build.tables), Survey.take(connection)
    if mismatch := after.mismatch(ours):
        raise KgError(f"Neo4j at {uri} {mismatch}: it was changed by hand. Run `kg load` again to repair it.")
    for old in list(synced.iterdir()):
        shutil.rmtree(old)
    for table in TABLES:
        keep(table_path(build.tables, table), table_path(synced / build.id, table))
    marker = {"build": build.id, "ours": json.dumps(ours), "seen": json.dumps(after.counts)}
    connection.write(f"MATCH {MARKER} SET n += $marker", {"marker": marker | {"stamp": os.urandom(8).hex()}})


def table_sizes(tables: Path) -> dict[str, int]:
    return {table.name: count_rows(scan(table_path(tables, table))) for table in TABLES}


def _changes(
    connection: Connection, survey: Survey, synced: Path, scratch: Path, build: Build
) -> dict[str, Change]:
    """Compare with the kept tables where they still tell the truth, and with the server itself elsewhere."""
    changes, seen, last = {}, survey.recorded("seen"), survey.marker.get("build")
    for table in TABLES:
        new, count = table_path(build.tables, table), survey.counts[table.name]
        if not count:
            changes[table.name] = compare(table, None, new)
        elif last and count == seen.get(table.name):
            with suppress(OSError, pl.exceptions.PolarsError):
                changes[table.name] = compare(table, table_path(synced / last, table), new)
        if table.name not in changes:
            read_back(connection, table, table_path(scratch, table))
            changes[table.name] = compare(table, table_path(scratch, table), new)
    return changes


def _create_schema(connection: Connection) -> None:
    listing = "SHOW INDEXES YIELD labelsOrTypes, properties, owningConstraint, type WHERE type = 'RANGE'"
    present = {(*row[0], *row[1]): row[2] for row in connection.read(listing)}
    for label, name in UNIQUE:
        if not present.get((label, name)):
            connection.write(
                f"CREATE CONSTRAINT kg_{label}_{name} IF NOT EXISTS "
                f"FOR (n:{label}) REQUIRE n.`{name}` IS UNIQUE"
            )
    for label, name in INDEXED:
        if (label, name) not in present:
            connection.write(f"CREATE INDEX kg_{label}_{name} IF NOT EXISTS FOR (n:{label}) ON n.`{name}`")


def _claim(connection: Connection, library: str) -> None:
    """Mark the graph as ours and as unfinished. Of two libraries that try at once, one wins."""
    claim = (
        f"MERGE {MARKER} ON CREATE SET n.library = $id WITH n WHERE n.library = $id REMOVE n.build, n.stamp"
    )
    connection.write(claim, {"id": library})
    if Survey.take(connection).marker.get("library") != library:
        raise KgError(
            f"Another library has just taken Neo4j at {connection.server.uri}. Name another server."
        )


def _apply(writer: Writer, changes: dict[str, Change]) -> int:
    kept = 0
    for edges in EDGES:
        if changes[edges.name].removed.height:
            writer.remove_edges(edges, changes[edges.name].removed)
    for nodes in NODES:
        change = changes[nodes.name]
        if change.removed.height:
            kept += writer.remove_nodes(nodes, change.removed)
        if change.altered.height:
            writer.alter_nodes(nodes, change.altered)
        if change.additions:
            writer.add_nodes(nodes, change.added)
    for edges in EDGES:
        change = changes[edges.name]
        if change.altered.height:
            writer.alter_edges(edges, change.altered)
        if change.additions:
            writer.add_edges(edges, change.added)
    return kept
