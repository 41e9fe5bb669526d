"""Makes a server's graph equal to a build, by writing what differs."""

import json
import os
import shutil
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import polars as pl

from kg.loader.errors import KgError
from kg.loader.graph.frames import scan
from kg.loader.graph.neo4j.changes import TABLES, Change, compare, count_rows
from kg.loader.graph.neo4j.connection import Connection
from kg.loader.graph.neo4j.contents import Contents
from kg.loader.graph.neo4j.former import former_name
from kg.loader.graph.neo4j.indexes import KEYS, LIBRARY_NAME, LOOK_UPS, Indexes
from kg.loader.graph.neo4j.notes import former_nodes, move_notes
from kg.loader.graph.neo4j.reassigned_ids import retire_reassigned
from kg.loader.graph.neo4j.server_tables import keep, read_back, synced_folder
from kg.loader.graph.neo4j.shared_labels import leave_constrained_labels, take_labels
from kg.loader.graph.neo4j.successors import Successors
from kg.loader.graph.neo4j.writer import Writer, restore_empty_lists
from kg.loader.graph.schema import DETAILS, PAPER, TOPIC, table_path
from kg.loader.graph.values import LIBRARY
from kg.loader.library.folder import Build, Folder

# Stands for the build in a graph that comes straight from the offline import.
IMPORTED = "imported"
MARKER = f"(n:{LIBRARY} {{name: 'kg'}})"
LAYOUT = 3
# Each with the layout that brought it.
_LATER_PROPERTIES = [
    *((2, PAPER, name) for name in ("pmid", "issn", "publisher", "editors", "times_cited")),
    *((2, TOPIC, name) for name in ("field", "field_name")),
    *((2, DETAILS, name) for name in ("families", "edition", "notes")),
    *((3, DETAILS, name) for name in ("further", "editor_families")),
]


def sync(connection: Connection, contents: Contents, folder: Folder, build: Build, tell: Callable[[str], None]) -> None:
    library = folder.settings()["id"]
    synced = synced_folder(folder, is_local=connection.server.home is not None)
    _rename_clashing_notes(connection, contents, tell)
    changes = _changes(connection, contents, synced, build)
    if size := sum(change.size for change in changes.values()):
        tell(f"Writing {size:,} changes to Neo4j at {connection.server.uri}.")
    indexes, successors = Indexes(connection, build.tables), Successors(build.tables)
    indexes.make_room()
    indexes.add([LIBRARY_NAME])
    if contents.marker.get("build") == IMPORTED:
        restore_empty_lists(connection, library)
    _claim(connection, library)
    free = leave_constrained_labels(connection, tell)
    waiting = former_nodes(connection, library)
    changes = retire_reassigned(connection, library, changes, successors, waiting)
    with closing(Writer(connection, library, changes)) as writer:
        writer.remove()
        # Each index comes once the over-long values that would bar it are gone.
        indexes.add(KEYS)
        writer.write_nodes()
        indexes.add(LOOK_UPS)
        writer.write_edges()
    take_labels(connection, free)
    move_notes(connection, library, successors, waiting, tell)
    _finish(connection, synced, build)


def table_sizes(tables: Path) -> dict[str, int]:
    return {table.name: count_rows(scan(table_path(tables, table))) for table in TABLES}


def _rename_clashing_notes(connection: Connection, contents: Contents, tell: Callable[[str], None]) -> None:
    """A user's property may have a name that kg has come to write since it filled the server."""
    if not contents.marker or contents.marker.get("build") == IMPORTED:
        return
    for layout, nodes, name in _LATER_PROPERTIES:
        clashing = f"MATCH (n:{nodes.label}|{former_name(nodes)}) WHERE n.{name} IS NOT NULL"
        if layout > contents.marker.get("layout", 1) and connection.read(f"{clashing} RETURN 1 LIMIT 1"):
            connection.write(f"{clashing} SET n.my_{name} = n.{name} REMOVE n.{name}")
            tell(f"Renamed your property `{name}` of {nodes.label} nodes to `my_{name}`, since kg now writes its own.")


def _changes(connection: Connection, contents: Contents, synced: Path, build: Build) -> dict[str, Change]:
    """Compare with the kept tables where they still tell the truth, and with the server itself elsewhere."""
    changes, seen, last = {}, contents.recorded("seen"), contents.marker.get("build")
    for table in TABLES:
        new, count = table_path(build.tables, table), contents.counts[table.name]
        if not count:
            changes[table.name] = compare(table, None, new)
        elif last and count == seen.get(table.name):
            with suppress(OSError, pl.exceptions.PolarsError):
                changes[table.name] = compare(table, table_path(synced / last, table), new)
        if table.name not in changes:
            held = table_path(synced / "read-back", table)
            read_back(connection, table, held)
            changes[table.name] = compare(table, held, new)
    return changes


def _claim(connection: Connection, library: str) -> None:
    """Mark the graph as ours and as unfinished. Of two libraries that try at once, one wins."""
    claim = (
        f"MERGE {MARKER} ON CREATE SET n.library = $id WITH n WHERE n.library = $id "
        f"SET n.layout = {LAYOUT} REMOVE n.build, n.stamp"
    )
    connection.write(claim, {"id": library})
    if Contents.take(connection).marker.get("library") != library:
        raise KgError(f"Another library has just taken Neo4j at {connection.server.uri}. Name another server.")


def _finish(connection: Connection, synced: Path, build: Build) -> None:
    ours, after = table_sizes(build.tables), Contents.take(connection)
    if mismatch := after.mismatch(ours):
        raise KgError(f"Neo4j at {connection.server.uri} {mismatch}. Run `kg load` again to repair it.")
    shutil.rmtree(synced, ignore_errors=True)
    for table in TABLES:
        keep(table_path(build.tables, table), table_path(synced / build.id, table))
    marker = {"build": build.id, "ours": json.dumps(ours), "seen": json.dumps(after.counts)}
    connection.write(f"MATCH {MARKER} SET n += $marker", {"marker": marker | {"stamp": os.urandom(8).hex()}})
