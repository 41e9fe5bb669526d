"""Reading new and changed files into the archive."""

import hashlib
import os
import stat
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol

import msgspec

from kg.loader.errors import UnreadableError
from kg.loader.parallel import over_threads
from kg.loader.progress import Progress
from kg.loader.reading import limits
from kg.loader.reading.discovery import discover
from kg.loader.reading.saver import Saver
from kg.loader.reading.worker import Reading
from kg.loader.records import Problem, Record
from kg.loader.sources import formats
from kg.loader.store.archive_files import Row
from kg.loader.store.folder import Folder
from kg.loader.store.seen_files import SeenFile, problems_of, read_seen
from kg.loader.text.folding import fold

STAGE = "reading"


class Reader(Protocol):
    at_once: int

    def read(self, path: Path, seconds: float) -> Reading: ...


@dataclass
class Intake:
    """What one load found in its sources."""

    files_read: int = 0
    files_unchanged: int = 0
    records_read: int = 0
    records_unchanged: int = 0
    skipped: list[Problem] = field(default_factory=list)


class _Opened(NamedTuple):
    stamp: tuple[int, int]
    digest: str
    is_document: bool
    items: Iterable[Record | Problem] | None  # None when the library has these very bytes already


def _hash(*parts: str) -> str:
    return hashlib.sha1("\0".join(parts).encode(), usedforsecurity=False).hexdigest()[:20]


def _stamp(path: str) -> tuple[int, int]:
    status = os.stat(path)  # noqa: PTH116, since making a Path costs more than the call
    if not stat.S_ISREG(status.st_mode):
        raise UnreadableError("not a regular file")
    return status.st_size, status.st_mtime_ns


def _cause(error: Exception) -> str:
    return error.strerror.lower() if isinstance(error, OSError) and error.strerror else str(error)


def _streamed(path: Path) -> Iterator[Record | Problem]:
    try:
        yield from formats.read(path)
    except UnreadableError as error:
        yield Problem(str(error))


class Ingest:
    """`on_work` is called once files are being read, so that the caller can prepare meanwhile."""

    def __init__(
        self, folder: Folder, reader: Reader, progress: Progress, on_work: Callable[[], None]
    ) -> None:
        self.reader, self.progress, self.on_work = reader, progress, on_work
        self.seen = read_seen(folder)
        self.intake = Intake()
        self._vanished: dict[str, str] = {}  # paths by digest
        self._library, self._saver = folder.path, Saver(folder, self.seen)

    def run(self, sources: Iterable[str]) -> Intake:
        paths, self.intake.skipped = discover(sources, self._library)
        self._take_in(paths)
        attached = {pdf: None for path in paths if path in self.seen for pdf in self.seen[path].attachments}
        for path in paths:
            attached.pop(path, None)
        self._take_in(list(attached))
        self._saver.save()
        return self.intake

    def _take_in(self, paths: list[str]) -> None:
        present, changed = [], []
        for path in paths:
            try:
                path.encode()
                stamp = _stamp(path)
            except UnicodeError:
                readable = os.fsencode(path).decode(errors="replace")
                self.intake.skipped.append(Problem("its name is not valid UTF-8; rename it", file=readable))
            except (OSError, UnreadableError) as error:
                self.intake.skipped.append(Problem(_cause(error), file=path))
            else:
                present.append(path)
                if (known := self.seen.get(path)) and known.stamp == stamp:
                    self._count_unchanged(known)
                else:
                    changed.append(path)
        if changed:
            self._read(changed)
        self.intake.skipped += problems_of(self.seen, present)

    def _count_unchanged(self, known: SeenFile) -> None:
        self.intake.files_unchanged += bool(known.records)
        self.intake.records_unchanged += known.records

    def _read(self, paths: list[str]) -> None:
        self._vanished = {file.digest: path for path, file in self.seen.items() if not os.path.lexists(path)}
        with closing(over_threads(Ingest._open, self, paths, self.reader.at_once)) as results:
            self.on_work()
            for done, (path, opened) in enumerate(zip(paths, results, strict=True), 1):
                if isinstance(opened, Problem):
                    self.intake.skipped.append(opened)
                else:
                    self._keep(path, opened)
                self.progress.show(STAGE, done, len(paths))

    def _open(self, name: str) -> _Opened | Problem:
        path = Path(name)
        try:
            stamp, is_document = _stamp(name), formats.is_document(path)
            limits.check_size(path, stamp[0], is_document)
            with path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha1").hexdigest()
        except (OSError, UnreadableError) as error:
            return Problem(_cause(error), file=name)
        known = self.seen.get(name)
        if is_document and not known:
            known = self.seen.get(self._vanished.get(digest, ""))
        if known and known.digest == digest and known.records:
            return _Opened(stamp, digest, is_document, None)
        if limits.is_streamed(path):
            return _Opened(stamp, digest, is_document, _streamed(path))
        reading = self.reader.read(path, limits.seconds_allowed(is_document))
        return _Opened(stamp, digest, is_document, [*reading.records, *reading.problems])

    def _keep(self, path: str, opened: _Opened) -> None:
        moved_from = None if path in self.seen else self._vanished.pop(opened.digest, None)
        known = self.seen.get(moved_from or path)
        if opened.items is None:
            if known:  # else it is a second copy of a moved file, which the next load reads
                self._saver.note(path, msgspec.structs.replace(known, stamp=opened.stamp), moved_from)
                self._count_unchanged(known)
            return
        file = SeenFile(opened.stamp, opened.digest, known.origin if known else _hash(path, opened.digest))
        uses = Counter[str]()
        for item in opened.items:
            if isinstance(item, Problem):
                file.problems.append(item)
                continue
            identity = _identity(item, path, opened.is_document)
            uses[identity] += 1
            key = _hash(file.origin, identity, str(uses[identity]))
            text, item.text = item.text, ""
            file.records += 1
            file.attachments += item.attachments
            described = (
                opened.is_document,
                len(text),
                zlib.crc32(text.encode()),
                msgspec.json.encode(item).decode(),
            )
            self._saver.add(Row(key, file.origin, path, opened.digest, *described, text))
            if file.records % 1000 == 0:
                self.progress.show(STAGE, file.records)
        self.intake.files_read += bool(file.records)
        self.intake.records_read += file.records
        self._saver.note(path, file, moved_from)


def _identity(record: Record, path: str, is_document: bool) -> str:
    """What stays the same when a file is edited. A PDF saved over another is a different paper."""
    if is_document and not path.lower().endswith(".pdf"):
        return ""
    return record.id or record.doi or fold(record.title or record.abstract[:200])
