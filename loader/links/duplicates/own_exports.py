"""Knows a record that the library itself exported, however few fields it has and whatever has been corrected."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from kg.loader.links.duplicates.compare import Comparable
from kg.loader.links.duplicates.pairs import Pair
from kg.loader.links.titles import plain_title
from kg.loader.text.redaction import redact


def own_exports(items: Sequence[Comparable], leader: Callable[[int], int]) -> Iterator[tuple[int, int]]:
    """Each record whose key is the id of a paper in another file, with a record of that paper that it repeats."""
    holders = {each: at for at, item in enumerate(items) for each in item.entry.identity.ids if each}
    claims = [(at, holders[item.record.id]) for at, item in enumerate(items) if item.record.id in holders]
    claims = [(at, holder) for at, holder in claims if items[at].entry.source != items[holder].entry.source]
    members: defaultdict[int, list[int]] = defaultdict(list)
    for at in range(len(items)) if claims else ():
        members[leader(at)].append(at)
    groups = {at: group for group in members.values() for at in group}
    for at, holder in claims:
        # One that has joined another paper must not tie the two together.
        is_free = all(items[member].record.id == items[at].record.id for member in groups[at])
        if (
            is_free
            and groups[at] is not groups[holder]
            and any(_repeats(items[at], items[member]) for member in groups[holder])
        ):
            yield holder, at


def _repeats(export: Comparable, original: Comparable) -> bool:
    """A key alone proves nothing: two files may number their rows alike, or call two papers `doe2020`."""
    one, other = export.record, original.record
    if original.entry.source in one.attachments:
        return True
    has_title = plain_title(one.title) == plain_title(redact(other.title))
    if has_title and one.title and not (one.id.isdigit() and export.is_routine):
        return not Pair(export, original).conflicts()
    # The user may have corrected the title.
    has_abstract = bool(one.abstract) and one.abstract == redact(other.abstract)
    return has_abstract and (has_title or not one.id.isdigit()) and not Pair(export, original).conflicts()
