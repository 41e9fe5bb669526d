"""The checks before a file is read: its stamp and digest, which show a change, and the limits on what it may cost."""

import hashlib
import math
import os
import re
import stat
from pathlib import Path

from kg.loader.errors import UnreadableError, UsageError
from kg.loader.sources.formats import reader_name

_MB = 1 << 20
PDF_BYTES, DOCUMENT_BYTES, EXPORT_BYTES = 1024 * _MB, 32 * _MB, 512 * _MB
LINE_BYTES = 32 * _MB
DOCUMENT_SECONDS, EXPORT_SECONDS = 120, 900
READER_MEMORY = 6144 * _MB
_BLOCK = 1 << 20
_OWN_PAGE = re.compile(rb"""<meta name=["']?generator["']? content=["']?(?:paper-)?kg\b""")


def is_streamed(path: Path) -> bool:
    """Whether the file is JSON Lines. That is read a line at a time, so only its lines need a limit."""
    return reader_name(path) == "exports.json_lines"


def check_size(path: Path, size: int, is_document: bool) -> None:
    has_pictures = path.suffix.lower() in (".pdf", ".docx", ".docm")
    limit = PDF_BYTES if has_pictures else DOCUMENT_BYTES if is_document else EXPORT_BYTES
    if size > limit and not is_streamed(path):
        raise UnreadableError(f"the file has {size // _MB:,} MB, and the limit for its kind is {limit // _MB:,} MB")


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


def stamp_of(path: str) -> tuple[int, int]:
    """A file's size and time of change."""
    try:
        path.encode()
    except UnicodeError:
        raise UnreadableError("its name is not valid UTF-8; rename it") from None
    status = os.stat(path)  # noqa: PTH116, since making a Path costs more than the call
    if not stat.S_ISREG(status.st_mode):
        raise UnreadableError("not a regular file")
    return status.st_size, status.st_mtime_ns


def digest_of(path: Path) -> str:
    """A digest of the file's bytes. It stops at once at a page that kg wrote, and at a line without end."""
    digest, unbroken = hashlib.sha1(usedforsecurity=False), 0
    with path.open("rb") as file:
        if path.suffix.lower() in (".html", ".htm") and _OWN_PAGE.search(file.peek()):
            raise UnreadableError("a page that kg wrote")
        while block := file.read(_BLOCK):
            digest.update(block)
            unbroken = 0 if b"\n" in block else unbroken + len(block)
            if unbroken > EXPORT_BYTES and is_streamed(path):  # nothing else bounds the size of such a file
                raise UnreadableError(f"a line is far longer than the limit of {LINE_BYTES // _MB} MB")
    return digest.hexdigest()
