"""Turns a file's bytes into text."""

from pathlib import Path

import chardet

from kg.loader.errors import UnreadableError

# Given every code page to choose from, the guess for a few accented names is often wrong.
_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 gb18030 cp932 cp949".split()  # noqa: SIM905


def read_text(path: Path) -> str:
    """The file's text, with `\\n` for every line end."""
    data = path.read_bytes()
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise UnreadableError("the file holds binary data, not text")
    # Files that were joined end to end have byte-order marks in the middle.
    text = data.decode(encoding, "replace").replace("\ufeff", "").replace("\0", "")
    return text.replace("\r\n", "\n").replace("\r", "\n")
