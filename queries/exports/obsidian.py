"""Keeps a folder of notes, one for each paper. A note is known by its content, so it may be renamed or moved."""

import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path

from kg.loader.errors import KgError
from kg.queries.exports import note_updates
from kg.queries.exports.files import write_whole
from kg.queries.exports.markdown import Note, Row, file_stem, note_of, properties_of
from kg.queries.library import Library

_PAGES_AT_ONCE = 2000
_BREAKS_LINKS = re.compile(r"[\[\]|#^]")


@dataclass
class Report:
    new: int = 0
    updated: int = 0
    unchanged: int = 0
    left: dict[Path, list[str]] = field(default_factory=dict)  # by note, the parts that the user has changed


def notes_text(library: Library, records: Sequence[Row]) -> Iterator[str]:
    """The notes as they would be in an empty folder."""
    taken: set[str] = set()
    targets = {record["id"]: _free_stem(record, taken) for record in records}
    return map(note_updates.new_text, _notes(library, records, targets))


def write_notes(library: Library, records: Sequence[Row], folder: Path) -> Report:
    report = Report()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        files = sorted(_markdown_files(folder), key=lambda path: (len(path.parts), len(path.name), path))
        paths, new = _places(records, files, folder)
        for note in _notes(library, records, _targets(paths, files, folder)):
            if note.id in new:
                _create(paths[note.id], note_updates.new_text(note))
                report.new += 1
            else:
                _update(paths[note.id], note, report)
    except OSError as error:
        cause = "it is a file, and notes need a folder" if folder.is_file() else error.strerror
        raise KgError(f"Cannot write the notes to {error.filename or folder}: {cause}.") from error
    return report


def _notes(library: Library, records: Sequence[Row], targets: Mapping[str, str]) -> Iterator[Note]:
    for start in range(0, len(records), _PAGES_AT_ONCE):
        for page in library.paper_pages([record["id"] for record in records[start : start + _PAGES_AT_ONCE]]):
            yield note_of(page, targets)


def _markdown_files(folder: Path) -> Iterator[Path]:
    """As in Obsidian, hidden folders such as `.trash` do not count."""
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths = (Path(parent, name) for name in names if name.lower().endswith(".md"))
        yield from (path for path in paths if path.is_file() and os.access(path, os.R_OK))


def _places(records: Sequence[Row], files: list[Path], folder: Path) -> tuple[dict[str, Path], set[str]]:
    """The note of each paper that has one or gets one, and the ids of those that get one."""
    found: defaultdict[str, list[Path]] = defaultdict(list)
    for path in files:
        if paper := note_updates.paper_of(_read(path)):
            found[paper].append(path)
    paths, new = {paper: first for paper, (first, *_) in found.items()}, set()
    taken = {_folded(path.stem) for path in chain(files, folder.iterdir())}
    for record in records:
        candidates = (path for each in (record["id"], *record["aliases"]) for path in found.get(each, ()))
        own = next((path for path in candidates if note_updates.is_about(_read(path), properties_of(record))), None)
        paths[record["id"]] = own or folder / f"{_free_stem(record, taken)}.md"
        if not own:
            new.add(record["id"])
    return paths, new


def _targets(paths: Mapping[str, Path], files: list[Path], folder: Path) -> dict[str, str]:
    """A link gives a note's name, or its path where two have that name."""
    namesakes = Counter(_folded(path.stem) for path in files)
    targets = {
        paper: path.relative_to(folder).with_suffix("").as_posix() if namesakes[_folded(path.stem)] > 1 else path.stem
        for paper, path in paths.items()
    }
    return {paper: target for paper, target in targets.items() if not _BREAKS_LINKS.search(target)}


def _free_stem(record: Row, taken: set[str]) -> str:
    wanted = file_stem(record)
    stems = chain([wanted], (f"{wanted} {number}" for number in count(2)))
    stem = next(stem for stem in stems if _folded(stem) not in taken)
    taken.add(_folded(stem))
    return stem


def _folded(name: str) -> str:
    """Equal for names that some file system takes for one."""
    return unicodedata.normalize("NFKD", name).upper().casefold()


def _read(path: Path) -> str:
    return path.read_bytes().decode(errors="surrogateescape")


def _create(path: Path, text: str) -> None:
    with path.open("xb") as file:
        file.write(text.encode())


def _update(path: Path, note: Note, report: Report) -> None:
    text, left = note_updates.updated(old := _read(path), note)
    if left:
        report.left[path] = left
    if text == old:
        report.unchanged += 1
    else:
        write_whole(path, text.encode(errors="surrogateescape"))
        report.updated += 1
