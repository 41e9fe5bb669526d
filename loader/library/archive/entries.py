"""Reads and adds to the archive: numbered Parquet files, which are never changed.

A later row with the same key replaces an earlier one. These files and `ids.json` are the library's own
data, since the sources may be gone; all else is derived from them.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import polars as pl

from kg.loader.atomic_files import replacing
from kg.loader.errors import KgError
from kg.loader.library.archive.batches import Holdings, StoredRecord, next_batch
from kg.loader.library.folder import Folder
from kg.loader.parallel import over_threads
from kg.loader.records import Edit, Entry, Identity, Record, Standing

_ROWS_PER_GROUP = 32  # small, so that a search can fetch one paper's text
_SCHEMA = pl.Schema(
    dict.fromkeys(StoredRecord._fields, pl.String())
    | {"is_document": pl.Boolean(), "text_size": pl.Int64(), "text_digest": pl.Int64()}
)
_decode = msgspec.json.Decoder(Record).decode


class Place(NamedTuple):
    """Where a text lies."""

    batch: str
    row: int


NOWHERE = Place("", 0)


def append(folder: Folder, rows: list[StoredRecord]) -> None:
    folder.records.mkdir(exist_ok=True)
    frame = pl.DataFrame(dict(zip(StoredRecord._fields, zip(*rows, strict=True), strict=True)), schema=_SCHEMA)
    write_batch(next_batch(folder), frame)


def write_batch(path: Path, frame: pl.DataFrame) -> None:
    with replacing(path) as scratch:
        frame.write_parquet(scratch, compression="lz4", row_group_size=_ROWS_PER_GROUP, statistics=False)


@contextmanager
def naming_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, msgspec.DecodeError, OSError) as error:
        raise KgError(
            f"{path} is missing or damaged. Restore it from a backup, or else delete it and run `kg load` "
            "to read the sources again."
        ) from error


def numbered_rows(path: Path, origins: Collection[str] | None = None) -> Iterator[tuple[int, StoredRecord]]:
    """A batch's rows without their texts, perhaps only those of some files."""
    with naming_damage(path):
        rows = pl.scan_parquet(path, glob=False).with_columns(text=pl.lit("")).select(StoredRecord._fields)
        rows = rows.with_row_index()
        if origins is not None:
            rows = rows.filter(pl.col("origin").is_in(list(origins)))
        found = rows.collect()
        yield from zip(found["index"], map(StoredRecord._make, found.drop("index").iter_rows()), strict=True)


def rows_without_text(paths: Iterable[Path]) -> Iterator[StoredRecord]:
    return (row for path in paths for _, row in numbered_rows(path))


def entry_of(row: StoredRecord) -> Entry:
    return Entry(
        record=_decode(row.record),
        key=row.key,
        source=row.source,
        digest=row.digest,
        is_document=row.is_document,
        text_size=row.text_size,
        text_digest=row.text_digest,
    )


def read_identities(folder: Folder) -> dict[str, Identity]:
    if not folder.ids.exists():
        return {}
    with naming_damage(folder.ids):
        return msgspec.json.decode(folder.ids.read_bytes(), type=dict[str, Identity])


def keep_identities(folder: Folder, identities: dict[str, Identity]) -> None:
    """Store these, and keep those of entries whose batch is missing for now."""
    stored = read_identities(folder)
    if (updated := stored | identities) != stored:
        with replacing(folder.ids) as scratch:
            scratch.write_bytes(msgspec.json.encode(updated))


class Archive:
    """The latest version of every record, in the order first seen."""

    def __init__(self, folder: Folder, holdings: Holdings) -> None:
        self.places: dict[str, Place] = {}
        self._entries: dict[str, Entry] = {}
        self._origins: dict[str, str] = {}  # by key
        self._latest: dict[str, Entry] = {}  # by origin
        self._clock = count(1)
        moves: dict[str, str] = {}
        for batch in holdings.batches:
            with naming_damage(folder.records / batch):
                for at, row in numbered_rows(folder.records / batch):
                    self._add(entry_of(row), row.origin)
                    self.places[row.key] = Place(batch, at)
                    if row.is_document:
                        moves[row.source] = holdings.paths.get(row.origin, row.source)
        self.entries = list(self._entries.values())
        self._complete(holdings, read_identities(folder))
        if only := set(holdings.only or ()):
            self.entries = [entry for entry in self.entries if entry.identity.paper in only]
        _follow_moves(self.entries, moves)

    def text_digest(self, key: str) -> int:
        return self._entries[key].text_digest if key else 0

    def _add(self, entry: Entry, origin: str) -> None:
        entry.arrival = time = next(self._clock)
        if old := self._entries.get(entry.key):
            entry.arrival, entry.edits = old.arrival, old.edits
            # From the same bytes, it is the reader that has changed.
            if old.digest != entry.digest and (fields := entry.changes_since(old)):
                entry.edits += (Edit(time, fields, old.record, entry.digest),)
        self._entries[entry.key] = self._latest[origin] = entry
        self._origins[entry.key] = origin

    def _complete(self, holdings: Holdings, identities: dict[str, Identity]) -> None:
        """Add what the rows do not say: each entry's identity, and what has become of its file."""
        newcomer, left, vanished = Identity(added=date.today().isoformat()), set(holdings.left), set(holdings.vanished)
        for entry in self.entries:
            origin = self._origins[entry.key]
            entry.identity = identities.get(entry.key, newcomer)
            entry.source = holdings.paths.get(origin, entry.source)
            if entry.key in left or (entry.is_document and entry is not self._latest[origin]):
                entry.standing = Standing.LEFT
            elif origin in vanished:
                entry.standing = Standing.VANISHED
            entry.is_just_edited = bool(entry.edits) and entry.edits[-1].digest == self._latest[origin].digest
            _apply_options(entry, holdings.options.get(origin, {}))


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
    with naming_damage(folder.records / batch):
        texts = _rows_of(folder.records / batch, rows) if batch else pl.DataFrame({"text": [""] * len(rows)})
    return texts.with_columns(order=pl.Series(orders))


def _rows_of(path: Path, rows: list[int]) -> pl.DataFrame:
    texts = pl.scan_parquet(path, glob=False).select("text")
    if len(rows) <= 30:  # Polars then reads only the groups that hold these rows
        numbered = pl.scan_parquet(path, glob=False, row_index_name="at").select("at", "text")
        found = dict(numbered.filter(pl.col("at").is_in(rows)).collect().iter_rows())
        return pl.DataFrame({"text": [found[row] for row in rows]}, {"text": pl.String})
    # Through Python strings, since a gathered column would keep the whole file's buffers alive.
    whole = texts.collect()
    return whole[rows] if 2 * len(rows) > whole.height else pl.DataFrame({"text": whole[rows]["text"].to_list()})
