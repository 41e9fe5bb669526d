"""What the library knows of each file that it has met, so that it reads only new and changed ones."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from kg.loader.atomic_files import replacing
from kg.loader.library.archive.batches import Holdings, batches
from kg.loader.library.folder import Folder
from kg.loader.records import Problem

UNREAD = (0, 0)  # the stamp of a file that the next load must look into
# Raise one when its readers get other records from the same bytes. The next load then reads those files again.
_PDF_READER, _OTHER_READERS = 1, 3


def reader_version(path: str) -> int:
    return _PDF_READER if path.lower().endswith(".pdf") else _OTHER_READERS


class SeenFile(msgspec.Struct, array_like=True):
    stamp: tuple[int, int]  # size and time of change
    digest: str
    origin: str  # stays the same when the file is edited or moved; empty until it has given a record
    records: int = 0
    problems: list[Problem] = []
    attachments: list[str] = []
    options: dict[str, Any] = {}  # `--venue` and `--year`, which follow the file when it is moved
    seconds: float = 0  # the time limit under which it was read
    reader: int = 0  # the version of the reader that read it
    left: list[str] = []  # the keys of the records that it once had
    has_vanished: bool = False


class _Stored(msgspec.Struct):
    batches: list[str]
    files: dict[str, SeenFile]


def _stored(folder: Folder) -> _Stored:
    with suppress(OSError, ValueError):
        return msgspec.json.decode((folder.records / "files.json").read_bytes(), type=_Stored)
    return _Stored([], {})


def read_seen(folder: Folder, tell: Callable[[str], None] = lambda _: None) -> dict[str, SeenFile]:
    """The files by path, brought in line with the archive if the list is stale or lost, or a batch is gone."""
    stored, present = _stored(folder), batches(folder)
    seen, listed = stored.files, set(stored.batches)
    if lost := listed - {path.name for path in present}:
        tell(f"{folder.records / min(lost)} is gone. Only papers whose files still exist can be read again.")
        seen = {
            path: SeenFile(UNREAD, "", file.origin, options=file.options, left=file.left) for path, file in seen.items()
        }
    if unlisted := [path for path in present if path.name not in listed]:
        _recover(seen, unlisted)
    return seen


def _recover(seen: dict[str, SeenFile], unlisted: list[Path]) -> None:
    """List the files of batches that a killed load saved. An export may be saved in part, so it is read again."""
    from kg.loader.library.archive.entries import rows_without_text

    paths = {file.origin: path for path, file in seen.items()}
    for row in {row.origin: row for row in rows_without_text(unlisted)}.values():
        earlier = seen.pop(paths.get(row.origin, ""), SeenFile(UNREAD, "", ""))
        file = SeenFile(UNREAD, row.digest, row.origin, int(row.is_document), reader=reader_version(row.source))
        seen[row.source] = msgspec.structs.replace(file, options=earlier.options, left=earlier.left)


def write_seen(folder: Folder, seen: dict[str, SeenFile]) -> None:
    _write(folder, "files.json", _Stored([path.name for path in batches(folder)], seen))


def holdings(folder: Folder, seen: dict[str, SeenFile]) -> Holdings:
    return Holdings(
        [path.name for path in batches(folder)],
        {file.origin: path for path, file in seen.items() if file.origin},
        {file.origin: file.options for file in seen.values() if file.origin and file.options},
        sorted(key for file in seen.values() for key in file.left),
        sorted(file.origin for file in seen.values() if file.has_vanished),
    )


def read_skipped(folder: Folder) -> list[Problem]:
    """What each source's last load skipped."""
    with suppress(OSError, ValueError):
        return msgspec.json.decode((folder.records / "skipped.json").read_bytes(), type=list[Problem])
    return []


def write_skipped(folder: Folder, skipped: list[Problem]) -> None:
    _write(folder, "skipped.json", skipped)


def _write(folder: Folder, name: str, value: object) -> None:
    folder.records.mkdir(exist_ok=True)
    with replacing(folder.records / name) as scratch:
        scratch.write_bytes(msgspec.json.encode(value))
