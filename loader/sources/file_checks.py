"""A look at a file before any reader gets it: whether it has changed, and whether it may be read."""

import hashlib
import os
import re
import stat
from pathlib import Path

from kg.loader.errors import UnreadableError
from kg.loader.sources import limits

_BLOCK = 1 << 20
_OWN_PAGE = re.compile(rb"""<meta name=["']?generator["']? content=["']?(?:paper-)?kg\b""")


def stamp_of(path: str) -> tuple[int, int]:
    """Size and time of change."""
    try:
        path.encode()
    except UnicodeError:
        raise UnreadableError("its name is not valid UTF-8; rename it") from None
    status = os.stat(path)  # noqa: PTH116, since making a Path costs more than the call
    if not stat.S_ISREG(status.st_mode):
        raise UnreadableError("not a regular file")
    return status.st_size, status.st_mtime_ns


def digest_of(path: Path) -> str:
    """A digest of the file's bytes. It stops at once at a page that kg wrote, or at a line without end."""
    digest, unbroken = hashlib.sha1(usedforsecurity=False), 0
    with path.open("rb") as file:
        if path.suffix.lower() in (".html", ".htm") and _OWN_PAGE.search(file.peek()):
            raise UnreadableError("a page that kg wrote")
        while block := file.read(_BLOCK):
            digest.update(block)
            unbroken = 0 if b"\n" in block else unbroken + len(block)
            limits.check_line(path, unbroken)
    return digest.hexdigest()
