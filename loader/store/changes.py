"""What differs between two versions of a table. Both engines use it to write no more than that."""

import filecmp
from pathlib import Path
from typing import NamedTuple

import polars as pl

from kg.loader.store.frames import frame_schema
from kg.loader.store.schema import EDGES, NODES, Nodes, Table

TABLES: tuple[Table, ...] = (*NODES, *EDGES)

# A smaller file is read once and kept. A larger one is streamed twice, to spare memory.
KEPT_BYTES = 200 << 20


class Change(NamedTuple):
    """`removed` has the identity columns, and `altered` also the columns that differ in any of its rows."""

    added: pl.LazyFrame
    removed: pl.DataFrame
    altered: pl.DataFrame
    additions: int

    @property
    def size(self) -> int:
        return self.additions + self.removed.height + self.altered.height


def identity(table: Table) -> list[str]:
    """The columns that name a row."""
    return [table.key] if isinstance(table, Nodes) else ["source", "target", *table.identity]


def list_columns(table: Table) -> list[str]:
    return [name for name, kind in frame_schema(table).items() if kind.is_nested()]


def scan(path: Path) -> pl.LazyFrame:
    return pl.scan_parquet(path, glob=False)


def count_rows(rows: pl.LazyFrame) -> int:
    return int(rows.select(pl.len()).collect().item())


def compare(table: Table, old_file: Path | None, new_file: Path) -> Change:
    """How to get from `old_file`, or from nothing, to `new_file`."""
    nothing = frame_schema(table).to_frame()
    if old_file is None:
        return Change(scan(new_file), nothing, nothing, count_rows(scan(new_file)))
    if old_file.samefile(new_file) or filecmp.cmp(old_file, new_file, shallow=False):
        return Change(nothing.lazy(), nothing, nothing, 0)
    old, new = (_rows(table, file) for file in (old_file, new_file))
    before, after = pl.collect_all([_hashes(table, old), _hashes(table, new)], engine="streaming")
    pairs = _pair(before, after)
    values = [name for name in table.columns if name not in identity(table)]
    differs = {name: pl.col(name) != pl.col(f"{name}_old") for name in values}
    altered = pairs.filter(pl.any_horizontal(False, *differs.values()))
    columns = [name for name in values if altered.select(differs[name].any()).item()]
    added = after["_row"].filter(~after["_row"].is_in(pairs["_row"].implode()))
    removed = before["_row"].filter(~before["_row"].is_in(pairs["_row_old"].implode()))
    return Change(
        _pick(new, added),
        _pick(old.select(identity(table)), removed).collect(engine="streaming").unique(maintain_order=True),
        _pick(new.select(*identity(table), *columns), altered["_row"]).collect(engine="streaming"),
        added.len(),
    )


def _rows(table: Table, file: Path) -> pl.LazyFrame:
    rows = scan(file).select(*table.columns)
    return rows.collect().lazy() if file.stat().st_size < KEPT_BYTES else rows


def _hashes(table: Table, rows: pl.LazyFrame) -> pl.LazyFrame:
    names = identity(table)
    return rows.select(pl.exclude(names).hash(), _identity=pl.struct(names).hash()).with_row_index("_row")


def _pair(before: pl.DataFrame, after: pl.DataFrame) -> pl.DataFrame:
    """Rows of one identity, side by side. Rows that share theirs stay unpaired, and so are all replaced."""
    before, after = (
        side if side["_identity"].n_unique() == side.height else side.filter(pl.col("_identity").is_unique())
        for side in (before, after)
    )
    return after.join(before, on="_identity", suffix="_old")


def _pick(rows: pl.LazyFrame, numbers: pl.Series) -> pl.LazyFrame:
    if numbers.is_empty():
        return rows.clear()
    return rows.with_row_index("_row").filter(pl.col("_row").is_in(numbers.implode())).drop("_row")
