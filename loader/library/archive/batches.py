"""The layout of the archive, apart from its reader so that a load with nothing new does not import Polars."""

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
    """The archive as one load left it. Later batches are no part of it."""

    batches: list[str]
    paths: dict[str, str]  # by origin, where the file was last found
    options: dict[str, dict[str, Any]]  # by origin, its `--venue` and `--year`


def batches(folder: Folder) -> list[Path]:
    return sorted(folder.records.glob("[0-9]" * 6 + "*.parquet"))


def next_batch(folder: Folder) -> Path:
    """The random part keeps a new batch from passing for a lost one with the same number."""
    number = max((int(path.name[:6]) for path in batches(folder)), default=0) + 1
    return folder.records / f"{number:06}-{os.urandom(3).hex()}.parquet"
