"""The constraints and indexes of a library's graph. One that a value is too long for is left out."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import polars as pl

from kg.loader.graph.frames import scan
from kg.loader.graph.neo4j.connection import Connection
from kg.loader.graph.schema import AUTHOR, NODES, PAPER, table_path
from kg.loader.graph.values import LIBRARY

_LONGEST_BYTES = 8000  # an index takes a little more
_LISTING = (
    "SHOW RANGE INDEXES YIELD name, state, labelsOrTypes, properties, entityType WHERE entityType = 'NODE' "
    "RETURN name, state, labelsOrTypes + properties"
)


class Index(NamedTuple):
    label: str
    column: str
    kind: str = "INDEX"  # or CONSTRAINT, for unique values

    @property
    def name(self) -> str:
        return f"kg_{self.label}_{self.column}"


LIBRARY_NAME = Index(LIBRARY, "name", "CONSTRAINT")
KEYS = [Index(label, nodes.key, "CONSTRAINT") for nodes in NODES for label in nodes.labels]
LOOK_UPS = [*(Index(PAPER.label, name) for name in ("doi", "arxiv", "year", "topic")), Index(AUTHOR.label, "name")]


class Indexes:
    """An index that the user has made in the same place serves as well as kg's."""

    def __init__(self, connection: Connection, tables: Path) -> None:
        self._connection = connection
        self._barred = {index for index in (*KEYS, *LOOK_UPS) if _has_long_value(tables, index)}
        self._present: set[tuple[str, ...]] = set()

    def make_room(self) -> None:
        """Drop kg's indexes that a value is, or was, too long for."""
        ours = {index.name: index for index in (*KEYS, *LOOK_UPS)}
        for name, state, place in self._connection.read(_LISTING):
            if (index := ours.get(name)) and (state == "FAILED" or index in self._barred):
                self._connection.write(f"DROP {index.kind} {name} IF EXISTS")
            else:
                self._present.add(tuple(place))

    def add(self, indexes: Iterable[Index]) -> None:
        for index in indexes:
            label, column, kind = index
            if index not in self._barred and (label, column) not in self._present:
                rule = f"ON n.`{column}`" if kind == "INDEX" else f"REQUIRE n.`{column}` IS UNIQUE"
                self._connection.write(f"CREATE {kind} {index.name} IF NOT EXISTS FOR (n:{label}) {rule}")


def _has_long_value(tables: Path, index: Index) -> bool:
    rows = scan(table_path(tables, next(nodes for nodes in NODES if index.label in nodes.labels)))
    lengths = pl.col(index.column).cast(pl.String).str.len_bytes()
    return bool(rows.select((lengths > _LONGEST_BYTES).any()).collect().item())
