"""What the library knows of each file that it has read, so that it reads only new and changed ones."""

from pathlib import Path

import msgspec

from kg.loader.records import Problem
from kg.loader.store.archive_files import batches
from kg.loader.store.folder import Folder, replacing


class SeenFile(msgspec.Struct, array_like=True):
    stamp: tuple[int, int]  # size and time of change
    digest: str
    origin: str  # stays the same when the file is edited or moved
    records: int = 0
    problems: list[Problem] = []
    attachments: list[str] = []


class _Stored(msgspec.Struct):
    batches: list[str]
    files: dict[str, SeenFile]


def _path(folder: Folder) -> Path:
    return folder.records / "files.json"


def read_seen(folder: Folder) -> dict[str, SeenFile]:
    """By path. If this list or a part of the archive is gone, every source counts as changed."""
    try:
        stored = msgspec.json.decode(_path(folder).read_bytes(), type=_Stored)
    except (OSError, msgspec.DecodeError):
        return {}
    if set(stored.batches) <= {path.name for path in batches(folder)}:
        return stored.files
    return {path: SeenFile((0, 0), "", file.origin) for path, file in stored.files.items()}


def write_seen(folder: Folder, seen: dict[str, SeenFile]) -> None:
    folder.records.mkdir(exist_ok=True)
    with replacing(_path(folder)) as scratch:
        scratch.write_bytes(msgspec.json.encode(_Stored([path.name for path in batches(folder)], seen)))


def problems_of(seen: dict[str, SeenFile], paths: list[str]) -> list[Problem]:
    return [problem._replace(file=path) for path in paths if path in seen for problem in seen[path].problems]
