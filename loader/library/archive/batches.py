"""The archive's Parquet files, called batches. A load with nothing new needs this module, and no Polars."""

import os
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from kg.loader.library.folder import Folder


class StoredRecord(NamedTuple):
    key: str
    origin: str  # names the file, and stays the same when it is edited or moved
    source: str
    digest: str
    is_document: bool
    text_size: int
    text_digest: int
    record: str  # JSON, without the text
    text: str


class Holdings(msgspec.Struct):
    """The batches and file paths that the archive had when one load ended."""

    batches: list[str]
    paths: dict[str, str]  # by origin, where the file was last found
    options: dict[str, dict[str, Any]]  # by origin, its `--venue` and `--year`
    left: list[str] = []  # the keys of the records that have left their files
    vanished: list[str] = []  # the origins whose files are gone
    only: list[str] | None = None  # the ids of the papers, in a build of a selection


def batches(folder: Folder) -> list[Path]:
    return sorted(folder.records.glob("[0-9]" * 6 + "*.parquet"))


def next_batch(folder: Folder) -> Path:
    """A new batch's path. The random part keeps it from passing for a lost batch with the same number."""
    number = max((int(path.name[:6]) for path in batches(folder)), default=0) + 1
    return folder.records / f"{number:06}-{os.urandom(3).hex()}.parquet"
