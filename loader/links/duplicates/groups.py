"""Group the entries that describe one paper, surest evidence first."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import product

from kg.loader.links.duplicates.candidates import candidate_pairs
from kg.loader.links.duplicates.comparable import Card
from kg.loader.links.duplicates.pairs import Pair
from kg.loader.links.union_find import Groups
from kg.loader.records import Entry

_CHECKED_MEMBERS = 8
_ATTACHED_BONUS = 50


def find_duplicates(
    entries: Sequence[Entry], same: Sequence[Sequence[int]], different: Sequence[Sequence[int]]
) -> tuple[list[list[int]], dict[int, str]]:
    """Groups of positions in `entries`, and why each entry but the first of a group belongs to it.

    `same` and `different` are the user's groups of positions. In a contradiction, `different` wins.
    """
    merger = _Merger([Card(entry) for entry in entries], different)
    distinct = merger.join_copies()
    owners = merger.owners_of_documents()
    merger.join_matches(distinct, owners)
    merger.join_attachments(owners)
    for first, *others in filter(None, same):
        for other in others:
            merger.join(first, other, "same_papers in the corrections")
    return merger.groups.partition(range(len(entries))), merger.reasons


class _Merger:
    def __init__(self, cards: list[Card], different: Sequence[Sequence[int]]) -> None:
        self.cards = cards
        self.groups = Groups()
        self.reasons: dict[int, str] = {}
        self._barred: defaultdict[int, set[int]] = defaultdict(set)  # leader -> the user's lists it is on
        for number, group in enumerate(different):
            for at in group:
                self._barred[at].add(number)

    def join(self, one: int, other: int, reason: str) -> bool:
        one, other = sorted((self.groups.leader(one), self.groups.leader(other)))
        if one == other:
            return True
        if other in self._barred:
            if not self._barred[one].isdisjoint(self._barred[other]):
                return False
            self._barred[one] |= self._barred[other]
        self.groups.join(one, other)
        self.reasons[other] = reason
        return True

    def join_copies(self) -> dict[int, Card]:
        """Join identical files and records, and return one card of each."""
        titled = Counter(card.key for card in self.cards)
        seen: Counter[Hashable] = Counter()
        originals: dict[Hashable, int] = {}
        distinct = {}
        for at, card in enumerate(self.cards):
            if card.is_document or titled[card.key] > 1:
                mark: Hashable = card.entry.digest if card.is_document else card.fingerprint()
                if not card.is_document and card.is_blank:
                    # One file lists each item once, so its second blank record is another file's second.
                    seen[mark, card.entry.source] += 1
                    mark = mark, seen[mark, card.entry.source]
                original = originals.setdefault(mark, at)
                reason = "identical file" if card.is_document else "identical record"
                if original != at and self.join(original, at, reason):
                    continue
            distinct[at] = card
        return distinct

    def owners_of_documents(self) -> dict[int, set[int]]:
        """The records that list each document, or a copy of it, as an attachment."""
        documents = {card.entry.source: at for at, card in enumerate(self.cards) if card.is_document}
        owners: defaultdict[int, set[int]] = defaultdict(set)
        for at, card in enumerate(self.cards):
            for path in card.record.attachments:
                if path in documents:
                    owners[self.groups.leader(documents[path])].add(self.groups.leader(at))
        return dict(owners)

    def join_matches(self, cards: dict[int, Card], owners: dict[int, set[int]]) -> None:
        matches = []
        for one, other in candidate_pairs(cards):
            if match := Pair(cards[one], cards[other]).match():
                is_attached = one in owners.get(other, ()) or other in owners.get(one, ())
                matches.append((-match.strength - _ATTACHED_BONUS * is_attached, one, other, match.reason))
        for _, one, other, reason in sorted(matches):
            if self.groups.leader(one) != self.groups.leader(other) and self._all_agree(one, other, cards):
                self.join(one, other, reason)

    def _all_agree(self, one: int, other: int, cards: dict[int, Card]) -> bool:
        """So that a sparse record cannot tie two different papers together."""
        sides = ([at for at in self.groups.members(end) if at in cards][:_CHECKED_MEMBERS] for end in (one, other))
        pairs = (pair for pair in product(*sides) if pair != (one, other))
        return all(Pair(cards[a], cards[b]).can_share_a_paper() for a, b in pairs)

    def join_attachments(self, owners: dict[int, set[int]]) -> None:
        """A document joins its owner, unless it has several, as proceedings do, or is another paper."""
        claims: defaultdict[int, set[int]] = defaultdict(set)
        for document, records in owners.items():
            claims[self.groups.leader(document)].update(map(self.groups.leader, records))
        for document, records in sorted(claims.items()):
            if len(records) == 1 and all(self.cards[at].is_document for at in self.groups.members(document)):
                self.join(min(records), document, "the record lists the file as its attachment")
