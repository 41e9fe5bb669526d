"""The constraints and indexes of the graph in Neo4j."""

from collections.abc import Collection

from kg.loader.graph.neo4j.connection import Connection
from kg.loader.graph.neo4j.contents import LIBRARY
from kg.loader.graph.schema import AUTHOR, NODES, PAPER

UNIQUE = [(LIBRARY, "name"), *((nodes.label, nodes.key) for nodes in NODES)]
INDEXED = [*((PAPER.label, name) for name in ("doi", "arxiv", "year", "topic")), (AUTHOR.label, "name")]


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
