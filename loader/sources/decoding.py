"""Turns a file's bytes into text."""

from pathlib import Path

from charset_normalizer import from_bytes

from kg.loader.errors import UnreadableError

# Given every code page to choose from, the guess for a few accented names is often wrong.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251", "gb18030"]


def read_text(path: Path) -> str:
    """The file's text, with `\\n` for every line end."""
    match = from_bytes(path.read_bytes(), cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if match is None:
        raise UnreadableError("the file is not text in a known encoding; save it as UTF-8")
    # Files that were joined end to end have byte-order marks in the middle.
    return str(match).replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
