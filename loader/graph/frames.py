"""The schema's tables as Polars frames."""

from pathlib import Path

import polars as pl

from kg.loader.graph.schema import DETAILS, Table, table_path

_DETAILS_PER_GROUP = 2048  # these rows are large, and are read in slices
_SCALARS: dict[str, pl.DataType] = {"string": pl.String(), "integer": pl.Int64(), "float": pl.Float64()}
TYPES = _SCALARS | {f"{kind}s": pl.List(item) for kind, item in _SCALARS.items()}


def frame_schema(table: Table) -> pl.Schema:
    return pl.Schema({name: TYPES[kind] for name, kind in table.columns.items()})


def scan(path: Path) -> pl.LazyFrame:
    return pl.scan_parquet(path, glob=False)


def write_table(tables: Path, table: Table, frame: pl.DataFrame | pl.LazyFrame) -> None:
    """Write the schema's columns of `frame`, in the schema's order and types."""
    columns = [pl.col(name).cast(kind) for name, kind in frame_schema(table).items()]
    frame.lazy().select(columns).sink_parquet(
        table_path(tables, table),
        compression="snappy",
        statistics=False,
        row_group_size=_DETAILS_PER_GROUP if table == DETAILS else None,
    )
