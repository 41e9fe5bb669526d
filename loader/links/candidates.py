"""The pairs of records worth comparing, in a number that grows in step with the library."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from itertools import combinations

from rapidfuzz import fuzz

from kg.loader.links.cards import Card

_SMALL_BLOCK = 8
_WINDOW = 3
_TITLE_END = 16  # letters; a misspelling leaves one end of a title intact


def candidate_pairs(cards: Mapping[int, Card]) -> list[tuple[int, int]]:
    blocks: defaultdict[Hashable, list[int]] = defaultdict(list)
    for at, card in cards.items():
        for key in _keys(card):
            blocks[key].append(at)
    pairs = {pair for block in blocks.values() if len(block) > 1 for pair in _pairs(block, cards)}
    return sorted(pair for pair in pairs if _is_plausible(cards[pair[0]], cards[pair[1]]))


def _keys(card: Card) -> Iterator[Hashable]:
    record = card.record
    if card.key:
        yield card.key[:_TITLE_END]
        if len(card.key) > _TITLE_END:
            yield card.key[-_TITLE_END:] + "$"
        if len(card.key) <= 2 * _TITLE_END and record.authors:
            yield card.key[:6], record.authors[0].family
    for identifier in (card.doi, card.arxiv, record.pmid):
        if identifier:
            yield "id", identifier
    if card.pages:
        yield card.volume or card.year, card.pages[0], card.pages[1] if card.pages[0] == 1 else 0
    if len(record.abstract) > 100:
        yield record.abstract[:60]


def _pairs(block: list[int], cards: Mapping[int, Card]) -> Iterator[tuple[int, int]]:
    """All pairs of a small block. In a large one, neighbours in two orders."""
    if len(block) <= _SMALL_BLOCK:
        yield from combinations(block, 2)
        return
    for order in (_by_title, _by_author):
        ranked = [at for _, at in sorted((order(cards[at]), at) for at in block)]
        for step in range(1, _WINDOW + 1):
            for one, other in zip(ranked, ranked[step:], strict=False):
                yield (one, other) if one < other else (other, one)


def _by_title(card: Card) -> tuple[object, ...]:
    return card.key, card.volume or 0, card.pages or (), card.year or 0


def _by_author(card: Card) -> tuple[object, ...]:
    return card.record.authors[0].family.lower() if card.record.authors else "", card.key, card.year or 0


def _is_plausible(one: Card, other: Card) -> bool:
    """A quick look, which spares most pairs the full comparison."""
    if (one.doi and one.doi == other.doi) or (one.arxiv and one.arxiv == other.arxiv):
        return True
    if one.record.pmid and one.record.pmid == other.record.pmid:
        return True
    if one.year and other.year and abs(one.year - other.year) > 2:
        return False
    if one.pages and other.pages and one.pages[0] == other.pages[0]:
        return one.record.venue[:1] == other.record.venue[:1] or fuzz.ratio(one.key, other.key) >= 50
    if one.record.abstract and one.record.abstract[:60] == other.record.abstract[:60]:
        return True
    short, long = (one.key, other.key) if len(one.key) < len(other.key) else (other.key, one.key)
    return long.startswith(short) or long.endswith(short) or fuzz.ratio(short, long, score_cutoff=80) > 0
