"""Groups the entries that describe one paper, surest evidence first."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import product
from typing import NamedTuple

from scipy.cluster.hierarchy import DisjointSet

from kg.loader.links.duplicates.attached import is_another_paper
from kg.loader.links.duplicates.candidates import candidate_pairs
from kg.loader.links.duplicates.compare import Comparable
from kg.loader.links.duplicates.doubts import Doubt, is_doubtful, list_doubts
from kg.loader.links.duplicates.notes import match_note, note_pairs
from kg.loader.links.duplicates.own_exports import own_exports
from kg.loader.links.duplicates.pairs import Pair
from kg.loader.links.history import lasting_merges, outdated_copies
from kg.loader.records import Entry

_CHECKED_MEMBERS = 8
_ATTACHED_BONUS = 50


class Duplicates(NamedTuple):
    """Numbers are positions of entries."""

    groups: list[list[int]]
    reasons: dict[int, str]  # why each entry but the first of a group belongs to it
    doubts: list[Doubt]  # likeliest first, and one for a pair of groups


def find_duplicates(
    entries: Sequence[Entry], same: Sequence[Sequence[int]], different: Sequence[Sequence[int]]
) -> Duplicates:
    """The entries that describe one paper, and those that may.

    `same` and `different` are the user's groups of positions. In a contradiction, `different` wins.
    """
    merger = _Merger([Comparable(entry) for entry in entries], different)
    distinct = merger.join_copies()
    owners = merger.owners_of_documents()
    candidates = candidate_pairs(distinct)
    notes = {at for at, item in distinct.items() if item.is_note}
    merger.join_matches((pair for pair in candidates if notes.isdisjoint(pair)), distinct, owners)
    merger.join_attachments(owners)
    for first, *others in filter(None, same):
        for other in others:
            merger.join(first, other, "same_papers in the corrections")
    for one, other in lasting_merges(entries):
        merger.join(one, other, "one paper in an earlier load")
    for one, other in outdated_copies(merger.items):
        merger.join(one, other, "identical record before an edit")
    for one, other in own_exports(merger.items, merger.leader):
        merger.join(one, other, "the paper's id and title")
    # Notes come last and join one paper each, so that none can tie two papers together.
    merger.join_notes({*note_pairs(distinct), *(pair for pair in candidates if len(notes.intersection(pair)) == 1)})
    merger.join_notes_as_before(notes)
    loose = {at for at in notes if merger.holds_only_notes(at)}
    merger.join_matches((pair for pair in candidates if loose.issuperset(pair)), distinct, {})
    return Duplicates(sorted(map(sorted, merger.groups.subsets())), merger.reasons, merger.doubts())


class _Merger:
    def __init__(self, items: list[Comparable], different: Sequence[Sequence[int]]) -> None:
        self.items = items
        self.groups = DisjointSet(range(len(items)))
        self._leaders: dict[int, int] = {}  # by SciPy's root of the group
        self.reasons: dict[int, str] = {}
        self._doubtful: list[tuple[int, int]] = []
        self._barred: defaultdict[int, set[int]] = defaultdict(set)  # leader -> the user's lists it is on
        for number, group in enumerate(different):
            for at in group:
                self._barred[at].add(number)

    def leader(self, at: int) -> int:
        """The lowest position in the group of `at`."""
        root: int = self.groups[at]
        return self._leaders.get(root, root)

    def join(self, one: int, other: int, reason: str) -> bool:
        """Merge two groups, unless `different_papers` forbids it."""
        one, other = sorted((self.leader(one), self.leader(other)))
        if one == other:
            return True
        if other in self._barred:
            if not self._barred[one].isdisjoint(self._barred[other]):
                return False
            self._barred[one] |= self._barred[other]
        self.groups.merge(one, other)
        self._leaders[self.groups[one]] = one
        self.reasons[other] = reason
        return True

    def join_copies(self) -> dict[int, Comparable]:
        """Join identical files and records, and return one of each."""
        titled = Counter(item.key for item in self.items)
        seen: Counter[Hashable] = Counter()
        originals: dict[Hashable, int] = {}
        distinct = {}
        for at, item in enumerate(self.items):
            if item.is_document or titled[item.key] > 1:
                mark: Hashable = item.entry.digest if item.is_document else item.fingerprint()
                if not item.is_document and item.is_blank:
                    # One file lists each item once, so its second blank record is another file's second.
                    seen[mark, item.entry.source] += 1
                    mark = mark, seen[mark, item.entry.source]
                original = originals.setdefault(mark, at)
                reason = "identical file" if item.is_document else "identical record"
                if original != at and self.join(original, at, reason):
                    continue
            distinct[at] = item
        return distinct

    def owners_of_documents(self) -> dict[int, set[int]]:
        """The records that list each document, or a copy of it, as an attachment."""
        documents = {item.entry.source: at for at, item in enumerate(self.items) if item.is_document}
        owners: defaultdict[int, set[int]] = defaultdict(set)
        for at, item in enumerate(self.items):
            for path in item.record.attachments:
                if path in documents and not item.is_note:
                    owners[self.leader(documents[path])].add(self.leader(at))
        return dict(owners)

    def join_matches(
        self, candidates: Iterable[tuple[int, int]], items: dict[int, Comparable], owners: dict[int, set[int]]
    ) -> None:
        matches = []
        for one, other in candidates:
            pair = Pair(items[one], items[other])
            if match := pair.match():
                is_attached = one in owners.get(other, ()) or other in owners.get(one, ())
                matches.append((-match.strength - _ATTACHED_BONUS * is_attached, one, other, match.reason))
            elif is_doubtful(pair):
                self._doubtful.append((one, other))
        for _, one, other, reason in sorted(matches):
            if self.leader(one) == self.leader(other):
                continue
            if self._all_agree(one, other, items):
                self.join(one, other, reason)
            else:
                self._doubtful.append((one, other))

    def _all_agree(self, one: int, other: int, items: dict[int, Comparable]) -> bool:
        """Whether the members of two groups agree, so that a sparse record cannot tie two papers together."""
        sides = (sorted(at for at in self.groups.subset(end) if at in items)[:_CHECKED_MEMBERS] for end in (one, other))
        pairs = (pair for pair in product(*sides) if pair != (one, other))
        return all(Pair(items[a], items[b]).can_share_a_paper() for a, b in pairs)

    def join_attachments(self, owners: dict[int, set[int]]) -> None:
        """A document joins its owner, unless it has several, as proceedings do, or is another paper."""
        claims: defaultdict[int, set[int]] = defaultdict(set)
        for document, records in owners.items():
            claims[self.leader(document)].update(map(self.leader, records))
        for document, records in sorted(claims.items()):
            if len(records) > 1 or not all(self.items[at].is_document for at in self.groups.subset(document)):
                continue
            (record,) = records
            owner = min(at for at in self.groups.subset(record) if self.items[at].record.attachments)
            if is_another_paper(self.items[owner], self.items[document]):
                self._doubtful.append((record, document))
            else:
                self.join(record, document, "the record lists the file as its attachment")

    def holds_only_notes(self, member: int) -> bool:
        return all(self.items[at].is_note for at in self.groups.subset(member))

    def join_notes(self, candidates: Iterable[tuple[int, int]]) -> None:
        """Each note joins the paper that fits it best, unless the user has placed it."""
        matches = []
        for one, other in candidates:
            note, paper = (one, other) if self.items[one].is_note else (other, one)
            if match := match_note(self.items[note], self.items[paper]):
                matches.append((-match.strength, paper, note, match.reason))
            else:
                self._doubtful.append((note, paper))
        for _, paper, note, reason in sorted(matches):
            if self.holds_only_notes(note):
                self.join(paper, note, reason)

    def join_notes_as_before(self, notes: set[int]) -> None:
        """A note that is written anew stays with the paper of its earlier text, or it would be published."""
        placed = {self.items[at].entry.source: at for at in notes if not self.holds_only_notes(at)}
        for at in sorted(notes):
            if (earlier := placed.get(self.items[at].entry.source)) is not None and self.holds_only_notes(at):
                self.join(earlier, at, "the same file as an earlier note")

    def doubts(self) -> list[Doubt]:
        """One for each doubtful pair of groups that the user has not told apart."""
        open_pairs = {ends for one, other in self._doubtful if (ends := self._open_ends(one, other))}
        return list_doubts([(self._voices(one), self._voices(other)) for one, other in open_pairs], self.items)

    def _open_ends(self, one: int, other: int) -> tuple[int, int] | None:
        """The leaders of the two, if they may still be one paper."""
        if any(self.items[at].is_note and not self.holds_only_notes(at) for at in (one, other)):
            return None  # the note has found its paper
        one, other = sorted((self.leader(one), self.leader(other)))
        return (one, other) if one != other and self._barred[one].isdisjoint(self._barred[other]) else None

    def _voices(self, member: int) -> list[int]:
        """The members that describe a group. A note does so only where there is nothing else."""
        members = sorted(self.groups.subset(member))
        return [at for at in members if not self.items[at].is_note] or members
