"""Which paper is a record that is only asked about? Unlike a load, this never joins two papers."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from kg.loader.links.duplicates.candidates import candidate_pairs
from kg.loader.links.duplicates.compare import Comparable
from kg.loader.links.duplicates.pairs import Pair
from kg.loader.records import Entry, Record


def match_outside(records: Sequence[Record], entries: Sequence[Entry], paper_of: Mapping[str, str]) -> list[str | None]:
    """Per record, the one paper that fits it best, or None. `paper_of` has the paper behind each id of the entries."""
    outside = [Entry(record=record, key="", source="", digest="", is_document=False, text_size=0) for record in records]
    items = [Comparable(entry) for entry in (*outside, *entries)]
    pairs = {(one, other) for one, other in candidate_pairs(dict(enumerate(items))) if one < len(records) <= other}
    # Among many records with one title, the candidates may lack the very one.
    twins: defaultdict[object, list[int]] = defaultdict(list)
    for at, entry in enumerate(entries, len(records)):
        for mark in (paper_of[entry.identity.id], items[at].fingerprint()):
            twins[mark].append(at)
    for one, record in enumerate(records):
        pairs.update((one, other) for other in (*twins[paper_of.get(record.id)], *twins[items[one].fingerprint()]))
    fits: list[defaultdict[tuple[float, ...], set[str]]] = [defaultdict(set) for _ in records]
    for one, other in pairs:
        paper = paper_of[items[other].entry.identity.id]
        if fit := _fit(Pair(items[one], items[other]), has_its_id=paper_of.get(records[one].id) == paper):
            fits[one][fit].add(paper)
    return [best.pop() if each and len(best := each[max(each)]) == 1 else None for each in fits]


def _fit(pair: Pair, has_its_id: bool) -> tuple[float, ...] | None:
    """Higher is better. An id needs the content to agree, since it may be another program's row number."""
    is_identical, match = pair.one.fingerprint() == pair.other.fingerprint(), pair.match()
    is_named = pair.same_title and bool(pair.one.key) and (has_its_id or not (pair.one.is_routine or pair.conflicts()))
    if is_identical or match or is_named:
        return has_its_id and not pair.conflicts(), is_identical, match.strength if match else 0
    return None
