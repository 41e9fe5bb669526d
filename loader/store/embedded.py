"""The embedded engine, Kuzu: one file per build, written once and then only read."""

from pathlib import Path

import kuzu

from kg.loader.errors import KgError
from kg.loader.store.folder import Build
from kg.loader.store.schema import EDGES, NODES, Edges, Kind, Table, table_path

TYPES: dict[Kind, str] = {
    "string": "STRING",
    "integer": "INT64",
    "float": "DOUBLE",
    "strings": "STRING[]",
    "integers": "INT64[]",
    "floats": "DOUBLE[]",
}


def write_embedded(build: Build, previous: Build | None) -> None:
    database = kuzu.Database(build.embedded, buffer_pool_size=1 << 31, max_db_size=1 << 33)
    connection = kuzu.Connection(database)
    for nodes in NODES:
        columns = ", ".join(f"`{name}` {TYPES[kind]}" for name, kind in nodes.columns.items())
        connection.execute(f"CREATE NODE TABLE {nodes.label}({columns}, PRIMARY KEY (`{nodes.key}`))")
        connection.execute(f"COPY {nodes.label} FROM '{table_path(build.tables, nodes)}'")
    for kind in dict.fromkeys(edges.type for edges in EDGES):
        group = [edges for edges in EDGES if edges.type == kind]
        parts = [f"FROM {edges.source.label} TO {edges.target.label}" for edges in group]
        parts += [f"`{name}` {TYPES[kind]}" for name, kind in group[0].properties.items()]
        connection.execute(f"CREATE REL TABLE {kind}({', '.join(parts)})")
        for edges in group:
            ends = f"from='{edges.source.label}', to='{edges.target.label}'"
            connection.execute(f"COPY {kind} FROM '{table_path(build.tables, edges)}' ({ends})")
    connection.close()
    database.close()
