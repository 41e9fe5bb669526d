"""Records that `load` is given in memory. They become files of JSON Lines in the library, and load as any source."""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import msgspec

from kg.loader.atomic_files import replacing
from kg.loader.errors import UsageError
from kg.loader.library.folder import Folder


def _plain(value: Any) -> Any:
    """NumPy's numbers and arrays, paths and timestamps, as a data frame gives them."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, str | Path) or hasattr(value, "isoformat"):
        return str(value)
    raise TypeError(f"it holds a value of the type {type(value).__name__}")


def as_lines(records: Iterable[object]) -> list[bytes]:
    lines = []
    for number, record in enumerate(records, 1):
        try:
            if not isinstance(record, Mapping):
                raise TypeError(f"it is of the type {type(record).__name__}, and not a path or a dictionary")
            lines.append(msgspec.json.encode(record, enc_hook=_plain) + b"\n")
        except (TypeError, ValueError, RecursionError) as error:
            raise UsageError(f"Cannot load record {number}: {error}.") from error
    return lines


def store(folder: Folder, lines: list[bytes]) -> list[str]:
    """The files that hold these records. One that was given before is not stored again, so a notebook can rerun."""
    new, files = dict.fromkeys(lines), []
    for file in sorted(folder.given.glob("*.jsonl")) if lines else ():
        if held := new.keys() & file.read_bytes().splitlines(keepends=True):
            new = {line: None for line in new if line not in held}
            files.append(file)
    if content := b"".join(new):
        folder.given.mkdir(exist_ok=True)
        files.append(folder.given / f"{hashlib.sha256(content).hexdigest()[:12]}.jsonl")
        with replacing(files[-1]) as scratch:
            scratch.write_bytes(content)
    return list(map(str, files))
