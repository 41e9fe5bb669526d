"""What one file may cost."""

import math
import os
from pathlib import Path

from kg.loader.errors import UnreadableError, UsageError

_MB = 1 << 20
PDF_BYTES, DOCUMENT_BYTES, EXPORT_BYTES = 1024 * _MB, 32 * _MB, 512 * _MB
LINE_BYTES = 32 * _MB
DOCUMENT_SECONDS, EXPORT_SECONDS = 120, 900
READER_MEMORY = 6144 * _MB


def is_streamed(path: Path) -> bool:
    """JSON Lines costs the same per line at any size, so it needs no process, and only lines a limit."""
    return path.suffix.lower() in (".jsonl", ".ndjson")


def check_size(path: Path, size: int, is_document: bool) -> None:
    limit = PDF_BYTES if path.suffix.lower() == ".pdf" else DOCUMENT_BYTES if is_document else EXPORT_BYTES
    if size > limit and not is_streamed(path):
        raise UnreadableError(f"the file has {size // _MB:,} MB, and the limit for its kind is {limit // _MB:,} MB")


def check_line(path: Path, size: int) -> None:
    if size >= LINE_BYTES and is_streamed(path):
        raise UnreadableError(f"a line is longer than the limit of {LINE_BYTES // _MB} MB")


def seconds_allowed(is_document: bool) -> float:
    setting = os.environ.get("KG_SECONDS_PER_FILE")
    if not setting:
        return DOCUMENT_SECONDS if is_document else EXPORT_SECONDS
    try:
        seconds = float(setting)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < 1e6:
        raise UsageError(f"KG_SECONDS_PER_FILE is {setting!r}. Set it to a number of seconds, such as 300.")
    return seconds
