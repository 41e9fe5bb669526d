"""Compares a file's records with those that it had before, or with those of the vanished export that it replaces."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from tempfile import SpooledTemporaryFile

from kg.loader.library.archive.batches import StoredRecord, batches
from kg.loader.library.archive.entries import NOWHERE, Place, entry_of, numbered_rows, read_texts
from kg.loader.library.archive.record_keys import Keys
from kg.loader.library.archive.seen_files import UNREAD, SeenFile, reader_version
from kg.loader.library.folder import Folder
from kg.loader.links.duplicates.compare import Comparable
from kg.loader.links.edits import Leavers, earlier_versions
from kg.loader.records import Entry, Standing, ending_of

_TEXT_IN_MEMORY = 64 << 20


class Arrivals:
    """All records of a file. An export's texts wait on disk, since they may not fit in memory."""

    def __init__(self, entries: Iterable[Entry], folder: Folder) -> None:
        self.entries: list[Entry] = []
        self._texts = SpooledTemporaryFile(_TEXT_IN_MEMORY, dir=str(folder.path))  # noqa: SIM115 (see `close`)
        self._ends = [0]
        for entry in entries:
            self.entries.append(entry)
            self._ends.append(self._ends[-1] + self._texts.write(entry.record.text.encode()))
            if not entry.is_document:
                entry.record.text = ""

    def text(self, at: int) -> str:
        self._texts.seek(self._ends[at])
        return self._texts.read(self._ends[at + 1] - self._ends[at]).decode()

    def close(self) -> None:
        self._texts.close()


class Revisions:
    """The stored records of some files. One pass through the archive fetches them all."""

    def __init__(self, folder: Folder, origins: Collection[str]) -> None:
        self._folder = folder
        self._rows: defaultdict[str, dict[str, StoredRecord]] = defaultdict(dict)  # by origin and key
        self._places: dict[str, Place] = {}
        self._vanished: dict[str, tuple[Leavers, list[str]]] = {}  # by ending: the records, and the path of each
        for batch in batches(folder):
            for at, row in numbered_rows(batch, origins):
                if row.is_document:
                    self._rows[row.origin].pop(row.key, None)  # the paper that the file holds now comes last
                self._rows[row.origin][row.key], self._places[row.key] = row, Place(batch.name, at)

    def predecessor(self, new: list[Entry], seen: Mapping[str, SeenFile]) -> str | None:
        """The vanished export that has most of its records among these, as after an export under a new name."""
        leavers, paths = self._vanished_records(new[0].ending, seen)
        near = Counter(paths[at] for at in sorted({at for entry in new for at in leavers.near(Comparable(entry))}))
        for path, count in near.most_common():
            if path in seen and 2 * count >= seen[path].records:
                old = self._exported(seen[path])
                if 2 * len(earlier_versions(old, new)) >= len(old):
                    return path
        return None

    def _vanished_records(self, ending: str, seen: Mapping[str, SeenFile]) -> tuple[Leavers, list[str]]:
        if ending not in self._vanished:
            gone = [path for path, file in seen.items() if file.has_vanished and ending_of(path) == ending]
            pool = [(path, entry) for path in gone for entry in self._exported(seen[path])]
            self._vanished[ending] = Leavers({at: each[1] for at, each in enumerate(pool)}), [path for path, _ in pool]
        return self._vanished[ending]

    def store(
        self, known: SeenFile, arrivals: Arrivals, add: Callable[[StoredRecord], None]
    ) -> tuple[list[str], int, int]:
        """Pass the rows of new and changed records to `add`.

        Returns the keys of all records that the file once had, and how many it has just edited and just lost.
        """
        old = self._entries(known)
        if arrivals.entries[0].is_document:
            texts = read_texts(self._folder, [self._places[entry.key] for entry in old])
            for entry, text in zip(old, texts, strict=True):
                entry.record.text = text
        versions, updated = earlier_versions(_comparable(old), _comparable(arrivals.entries)), 0
        keys = Keys(known.origin, self._rows[known.origin])
        order = list(range(len(arrivals.entries)))
        if is_read_anew := _has_only_a_new_reader(known, arrivals.entries[0]):
            # A row's digest and place say when its record was last edited, so both stay as they were.
            order.sort(key=lambda at: self._places[old[versions[at]].key] if at in versions else NOWHERE)
        for at in order:
            entry = arrivals.entries[at]
            if at in versions:
                was = old[versions[at]]
                entry.key = was.key
                if is_read_anew:
                    entry.digest = was.digest
                elif _is_stored(entry, was):
                    continue
                updated += entry.digest != was.digest and bool(entry.changes_since(was))
            entry.record.text = arrivals.text(at)
            add(keys.row(entry))
        left = [old[at] for at in set(range(len(old))).difference(versions.values())]
        return sorted(entry.key for entry in left), updated, sum(entry.standing is not Standing.LEFT for entry in left)

    def _entries(self, known: SeenFile) -> list[Entry]:
        entries, left = list(map(entry_of, self._rows[known.origin].values())), set(known.left)
        for entry in entries:
            if entry.key in left or (entry.is_document and entry is not entries[-1]):
                entry.standing = Standing.LEFT
        return entries

    def _exported(self, known: SeenFile) -> list[Entry]:
        return [e for e in self._entries(known) if e.standing is not Standing.LEFT and not e.is_document]


def _comparable(entries: list[Entry]) -> list[Entry]:
    """Without the further fields, which earlier readers left empty."""
    return [replace(entry, record=replace(entry.record, further={})) for entry in entries]


def _has_only_a_new_reader(known: SeenFile, entry: Entry) -> bool:
    is_same_export = not entry.is_document and known.stamp != UNREAD and known.digest == entry.digest
    return is_same_export and known.reader != reader_version(entry.source)


def _is_stored(new: Entry, old: Entry) -> bool:
    """A document's row also says which bytes it came from, and that it is the file's latest."""
    is_same_file = not new.is_document or (new.digest == old.digest and old.standing is not Standing.LEFT)
    return is_same_file and new.text_digest == old.text_digest and new.record == old.record
