"""The layout of the archive, apart from its reader so that a load with nothing new does not import Polars."""

from pathlib import Path
from typing import NamedTuple

from kg.loader.store.folder import Folder


class Row(NamedTuple):
    key: str
    origin: str
    source: str
    digest: str
    is_document: bool
    text_size: int
    text_digest: int
    record: str  # JSON, without the text
    text: str


def batches(folder: Folder) -> list[Path]:
    return sorted(folder.records.glob("[0-9]*.parquet"))
