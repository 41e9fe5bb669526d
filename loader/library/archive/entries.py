"""Reads and adds to the archive: numbered Parquet files, which are never changed.

A later row with the same key replaces an earlier one. These files and `ids.json` are the library's own
data, since the sources may be gone; all else is derived from them.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import polars as pl

from kg.loader.atomic_files import replacing
from kg.loader.errors import KgError
from kg.loader.library.archive.batches import Holdings, StoredRecord, next_batch
from kg.loader.library.folder import Folder
from kg.loader.parallel import over_threads
from kg.loader.records import Entry, Record

_ROWS_PER_GROUP = 32  # small, so that a search can fetch one paper's text
_SCHEMA = pl.Schema(
    dict.fromkeys(StoredRecord._fields, pl.String())
    | {"is_document": pl.Boolean(), "text_size": pl.Int64(), "text_digest": pl.Int64()}
)


class Place(NamedTuple):
    """Where a text lies."""

    batch: str
    row: int


NOWHERE = Place("", 0)


def append(folder: Folder, rows: list[StoredRecord]) -> None:
    folder.records.mkdir(exist_ok=True)
    frame = pl.DataFrame(dict(zip(StoredRecord._fields, zip(*rows, strict=True), strict=True)), schema=_SCHEMA)
    with replacing(next_batch(folder)) as scratch:
        frame.write_parquet(scratch, compression="lz4", row_group_size=_ROWS_PER_GROUP, statistics=False)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, msgspec.DecodeError, OSError) as error:
        raise KgError(
            f"{path} is missing or damaged. Restore it from a backup, or else delete it and run `kg load` "
            "to read the sources again."
        ) from error


def rows_without_text(paths: Iterable[Path], origins: Collection[str] | None = None) -> Iterator[StoredRecord]:
    """The rows of some batches in the order written, perhaps only those of some files."""
    for path in paths:
        with _reading(path):
            rows = pl.scan_parquet(path, glob=False).with_columns(text=pl.lit(""))
            if origins is not None:
                rows = rows.filter(pl.col("origin").is_in(list(origins)))
            yield from map(StoredRecord._make, rows.select(StoredRecord._fields).collect().iter_rows())


class Archive:
    """The current version of every record, in the order first seen."""

    def __init__(self, folder: Folder, holdings: Holdings) -> None:
        self._ids_file = folder.ids
        self._issued: dict[str, tuple[str, str]] = {}  # key -> id and date added
        if self._ids_file.exists():
            with _reading(self._ids_file):
                self._issued = msgspec.json.decode(self._ids_file.read_bytes(), type=dict[str, tuple[str, str]])
        self.places: dict[str, Place] = {}
        self.text_digests: dict[str, int] = {}
        entries: dict[str, Entry] = {}
        documents: dict[str, Entry] = {}  # the latest by origin
        moves: dict[str, str] = {}
        decode, unissued = msgspec.json.Decoder(Record).decode, ("", date.today().isoformat())
        for batch in holdings.batches:
            with _reading(folder.records / batch):
                for at, row in enumerate(rows_without_text([folder.records / batch])):
                    issued, added = self._issued.get(row.key, unissued)
                    entry = entries[row.key] = Entry(
                        record=decode(row.record),
                        key=row.key,
                        source=holdings.paths.get(row.origin, row.source),
                        digest=row.digest,
                        is_document=row.is_document,
                        text_size=row.text_size,
                        added=added,
                        id=issued,
                    )
                    self.places[row.key], self.text_digests[row.key] = Place(batch, at), row.text_digest
                    _apply_options(entry, holdings.options.get(row.origin, {}))
                    if row.is_document:
                        if (overwritten := documents.get(row.origin)) and overwritten.key != row.key:
                            overwritten.source += " (overwritten)"
                        documents[row.origin], moves[row.source] = entry, entry.source
        self.entries = list(entries.values())
        _follow_moves(self.entries, moves)

    def keep_ids(self, ids: dict[str, str]) -> None:
        issued = self._issued | {entry.key: (ids[entry.key], entry.added) for entry in self.entries}
        if issued != self._issued:
            with replacing(self._ids_file) as scratch:
                scratch.write_bytes(msgspec.json.encode(issued))


def _apply_options(entry: Entry, options: dict[str, Any]) -> None:
    """`--venue` and `--year` overrule what a page suggests, but not what an export states."""
    for name, value in options.items():
        if entry.is_document or not getattr(entry.record, name):
            setattr(entry.record, name, value)


def _follow_moves(entries: list[Entry], moves: dict[str, str]) -> None:
    """Update the records' attachments to where those PDFs are now."""
    for entry in entries:
        if entry.record.attachments:
            entry.record.attachments = [moves.get(path, path) for path in entry.record.attachments]


def read_texts(folder: Folder, places: Sequence[Place]) -> pl.Series:
    """The texts in the order asked for."""
    wanted: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for order, (batch, row) in enumerate(places):
        wanted[batch].append((row, order))
    found = over_threads(_texts_of_batch, folder, list(wanted.items()))
    return pl.concat([pl.DataFrame(schema={"text": pl.String, "order": pl.Int64}), *found]).sort("order")["text"]


def _texts_of_batch(folder: Folder, wanted: tuple[str, list[tuple[int, int]]]) -> pl.DataFrame:
    batch, (rows, orders) = wanted[0], map(list, zip(*wanted[1], strict=True))
    with _reading(folder.records / batch):
        texts = _rows_of(folder.records / batch, rows) if batch else pl.DataFrame({"text": [""] * len(rows)})
    return texts.with_columns(order=pl.Series(orders))


def _rows_of(path: Path, rows: list[int]) -> pl.DataFrame:
    texts = pl.scan_parquet(path, glob=False).select("text")
    if len(rows) <= 30:
        return pl.concat([texts.slice(row, 1) for row in rows]).collect()
    # Through Python strings, since a gathered column would keep the whole file's buffers alive.
    whole = texts.collect()
    return whole[rows] if 2 * len(rows) > whole.height else pl.DataFrame({"text": whole[rows]["text"].to_list()})
