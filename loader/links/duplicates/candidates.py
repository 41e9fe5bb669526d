"""The pairs of records worth comparing, in a number that grows in step with the library."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from itertools import combinations

from rapidfuzz import fuzz

from kg.loader.links.citations.references import family_word
from kg.loader.links.duplicates.comparable import Card

_SMALL_BLOCK = 4
_WINDOW = 5
_TITLE_END = 16  # letters; a misspelling leaves one end of a title intact
_OPENING = 60


def candidate_pairs(cards: Mapping[int, Card]) -> list[tuple[int, int]]:
    # The title on a page can be misread, and then the abstract still finds the record.
    openings = {card.record.abstract[:_OPENING] for card in cards.values() if card.is_document} - {""}
    blocks: defaultdict[Hashable, list[int]] = defaultdict(list)
    for at, card in cards.items():
        for key in _keys(card):
            blocks[key].append(at)
        if openings and (opening := card.record.abstract[:_OPENING]) in openings:
            blocks[opening].append(at)
    return sorted(
        {
            (one, other)
            for block in blocks.values()
            if len(block) > 1
            for one, other in _pairs(block, cards)
            if _is_plausible(cards[one], cards[other])
        }
    )


def _keys(card: Card) -> list[Hashable]:
    title, record = card.key, card.record
    keys: list[Hashable] = [title[:_TITLE_END]] if title else []
    if len(title) > _TITLE_END:
        keys.append(title[-_TITLE_END:] + "$")
    if 0 < len(title) <= 2 * _TITLE_END and record.authors:
        keys.append((title[:4], record.authors[0].family))
    if card.doi or card.arxiv or record.pmid:
        keys += [("id", identifier) for identifier in (card.doi, card.arxiv, record.pmid) if identifier]
    if card.pages:
        keys.append((card.volume or card.year, card.pages[0]))
    return keys


def _pairs(block: list[int], cards: Mapping[int, Card]) -> Iterator[tuple[int, int]]:
    """All pairs of a small block. In a large one, near neighbours with the same title or first author."""
    if len(block) <= _SMALL_BLOCK:
        yield from combinations(block, 2)
        return
    parts: defaultdict[str, list[int]] = defaultdict(list)
    for at in block:
        authors = cards[at].record.authors
        parts[cards[at].key].append(at)
        parts[" " + (family_word(authors[0].family) if authors else "")].append(at)
    for part in parts.values():
        if len(part) > 1:
            part.sort(key=lambda at: _shelf_mark(cards[at]))
            for rank, one in enumerate(part, 1):
                yield from ((min(one, other), max(one, other)) for other in part[rank : rank + _WINDOW])


def _shelf_mark(card: Card) -> tuple[object, ...]:
    return card.key, card.year or 0, card.pages or (), card.volume or 0, card.record.abstract[:_OPENING]


def _is_plausible(one: Card, other: Card) -> bool:
    """A quick look, which spares most pairs the full comparison."""
    if one.key == other.key:
        return True
    if (one.doi and one.doi == other.doi) or (one.arxiv and one.arxiv == other.arxiv):
        return True
    if one.record.pmid and one.record.pmid == other.record.pmid:
        return True
    if one.year and other.year and abs(one.year - other.year) > 2:
        return False
    if one.pages and one.pages == other.pages:
        return True
    if (one.is_document or other.is_document) and one.record.abstract[:_OPENING] == other.record.abstract[
        :_OPENING
    ] != "":
        return True
    short, long = (one.key, other.key) if len(one.key) < len(other.key) else (other.key, one.key)
    return long.startswith(short) or long.endswith(short) or fuzz.ratio(short, long, score_cutoff=85) > 0
