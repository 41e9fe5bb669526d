"""Gives each record its key in the archive. A record of an edited file keeps its key, and so its paper's id."""

import hashlib
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable

import msgspec

from kg.loader.library.archive.batches import StoredRecord
from kg.loader.records import Record
from kg.loader.text.folding import fold

_MOST_COMPARED = 20
_decode = msgspec.json.Decoder(Record).decode


def short_hash(*parts: str) -> str:
    return hashlib.sha1("\0".join(parts).encode(), usedforsecurity=False).hexdigest()[:20]


class Keys:
    """Makes the rows of one reading of a file. `earlier` holds an export's rows from the readings before."""

    def __init__(self, origin: str, path: str, digest: str, is_document: bool, earlier: Iterable[StoredRecord]) -> None:
        self._origin, self._path, self._digest, self._is_document = origin, path, digest, is_document
        stored = {row.key: row for row in earlier}
        self._taken, self._uses = set(stored), Counter[str]()
        self._unmet: defaultdict[str, list[StoredRecord]] = defaultdict(list)
        for row in stored.values():
            self._unmet[self._identity(_decode(row.record))].append(row)

    @property
    def dropped(self) -> int:
        """How many stored records the file has not shown again."""
        return sum(map(len, self._unmet.values()))

    def stored(self, record: Record) -> StoredRecord | None:
        """The record as the archive stores it, or None if the archive has it already."""
        identity = self._identity(record)
        text, record.text = record.text, ""
        content = len(text), zlib.crc32(text.encode()), msgspec.json.encode(record).decode()
        old = self._take_earlier(identity, record, content[1])
        if old and (old.text_size, old.text_digest, old.record) == content:
            return None
        key = old.key if old else self._new_key(identity)
        return StoredRecord(key, self._origin, self._path, self._digest, self._is_document, *content, text)

    def _identity(self, record: Record) -> str:
        """The name by which a record is found again after an edit. For a PDF it is the DOI or title, not the path."""
        if self._is_document and not self._path.lower().endswith(".pdf"):
            return ""
        return record.id or record.doi or fold(record.title or record.abstract[:200])

    def _take_earlier(self, identity: str, record: Record, text_digest: int) -> StoredRecord | None:
        """The stored version of this record. Its content must agree too, since a new search reuses old numbers."""
        candidates = self._unmet.get(identity, [])
        shared = [_shared(row, record, text_digest) for row in candidates[:_MOST_COMPARED]]
        return candidates.pop(shared.index(max(shared))) if any(shared) else None

    def _new_key(self, identity: str) -> str:
        while True:
            self._uses[identity] += 1
            if (key := short_hash(self._origin, identity, str(self._uses[identity]))) not in self._taken:
                return key


def _shared(row: StoredRecord, record: Record, text_digest: int) -> float:
    """Above 0 if the two could be versions of one record. Year, venue and pages only break ties."""
    old = _decode(row.record)

    def same(*names: str) -> int:
        return sum(bool(value := getattr(old, name)) and value == getattr(record, name) for name in names)

    signs = same("title", "doi", "abstract", "authors") + (row.text_size > 0 and row.text_digest == text_digest)
    if not signs:
        before, after = (set(fold(each.title).split()) for each in (old, record))
        signs = 2 * len(before & after) > min(len(before), len(after))
    return signs and signs + same("year", "venue", "volume", "issue", "pages", "url") / 10
