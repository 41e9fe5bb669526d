"""The papers as read: numbered Parquet files that are only ever added to.

A later row with the same key replaces an earlier one. These files and `ids.json` are the library's own
data, since the sources may be gone; all else is derived from them.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import NamedTuple

import msgspec
import polars as pl

from kg.loader.errors import KgError
from kg.loader.records import Entry, Record
from kg.loader.store.archive_files import Row, batches
from kg.loader.store.folder import Folder, replacing

_ROWS_PER_GROUP = 64  # small, so that a search can fetch one paper's text
_SCHEMA = pl.Schema(
    dict.fromkeys(Row._fields, pl.String())
    | {"is_document": pl.Boolean(), "text_size": pl.Int64(), "text_digest": pl.Int64()}
)


class Place(NamedTuple):
    """Where a text lies."""

    batch: str
    row: int


NOWHERE = Place("", 0)


def append(folder: Folder, rows: list[Row]) -> None:
    earlier = batches(folder)
    number = int(earlier[-1].stem) + 1 if earlier else 1
    folder.records.mkdir(exist_ok=True)
    frame = pl.DataFrame(dict(zip(Row._fields, zip(*rows, strict=True), strict=True)), schema=_SCHEMA)
    with replacing(folder.records / f"{number:06}.parquet") as scratch:
        frame.write_parquet(scratch, compression="lz4", row_group_size=_ROWS_PER_GROUP, statistics=False)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, msgspec.DecodeError, OSError) as error:
        raise KgError(
            f"{path} is damaged. Restore it from a backup, or delete it and run `kg load` to read the "
            "sources again."
        ) from error


class Archive:
    """The current version of every record, in the order first seen."""

    def __init__(self, folder: Folder, paths_by_origin: dict[str, str]) -> None:
        self._ids_file = folder.path / "ids.json"
        self._issued: dict[str, tuple[str, str]] = {}  # key -> id and date added
        if self._ids_file.exists():
            with _reading(self._ids_file):
                self._issued = msgspec.json.decode(
                    self._ids_file.read_bytes(), type=dict[str, tuple[str, str]]
                )
        self.places: dict[str, Place] = {}
        self.text_digests: dict[str, int] = {}
        entries: dict[str, Entry] = {}
        decode, unissued = msgspec.json.Decoder(Record).decode, ("", date.today().isoformat())
        for path in batches(folder):
            with _reading(path):
                rows = pl.read_parquet(path, columns=list(Row._fields[:-1]), glob=False).iter_rows()
                for at, (key, origin, source, digest, is_document, size, text_digest, record) in enumerate(
                    rows
                ):
                    issued, added = self._issued.get(key, unissued)
                    entries[key] = Entry(
                        record=decode(record),
                        key=key,
                        source=paths_by_origin.get(origin, source),
                        digest=digest,
                        is_document=is_document,
                        text_size=size,
                        added=added,
                        id=issued,
                    )
                    self.places[key], self.text_digests[key] = Place(path.name, at), text_digest
        self.entries = list(entries.values())

    def keep_ids(self, ids: dict[str, str]) -> None:
        issued = self._issued | {entry.key: (ids[entry.key], entry.added) for entry in self.entries}
        if issued != self._issued:
            with replacing(self._ids_file) as scratch:
                scratch.write_bytes(msgspec.json.encode(issued))


def read_texts(folder: Folder, places: Sequence[Place]) -> pl.Series:
    """The texts in the order asked for."""
    wanted: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for order, (batch, row) in enumerate(places):
        wanted[batch].append((row, order))
    found = [pl.DataFrame(schema={"text": pl.String, "order": pl.Int64})]
    for batch, pairs in wanted.items():
        rows, orders = map(list, zip(*pairs, strict=True))
        with _reading(folder.records / batch):
            texts = (
                _rows_of(folder.records / batch, rows) if batch else pl.DataFrame({"text": [""] * len(rows)})
            )
        found.append(texts.with_columns(order=pl.Series(orders)))
    return pl.concat(found).sort("order")["text"]


def _rows_of(path: Path, rows: list[int]) -> pl.DataFrame:
    texts = pl.scan_parquet(path, glob=False).select("text")
    if len(rows) <= 30:
        return pl.concat([texts.slice(row, 1) for row in rows]).collect()
    # Through Python strings, since a gathered column would keep the whole file's buffers alive.
    whole = texts.collect()
    return (
        whole[rows] if 2 * len(rows) > whole.height else pl.DataFrame({"text": whole[rows]["text"].to_list()})
    )
