"""Gives each entry an id of its own, which it then keeps."""

from collections.abc import Sequence

from kg.loader.records import Entry, Record
from kg.loader.text.folding import fold, word_set

# Too small to stand for a title in an id.
_SMALL_WORDS = word_set("a an and are at by can do does for from how in is of on the to towards what with")
_LONGEST_PART = 20


class Issuer:
    """Hands out ids that are not taken: `doe`, `doe-2`, `doe-3`."""

    def __init__(self, taken: set[str]) -> None:
        self._taken = taken
        self._last_suffix: dict[str, int] = {}

    def issue(self, wanted: str) -> str:
        issued = wanted
        while issued in self._taken:
            self._last_suffix[wanted] = suffix = self._last_suffix.get(wanted, 1) + 1
            issued = f"{wanted}-{suffix}"
        self._taken.add(issued)
        return issued


def issue_ids(entries: Sequence[Entry]) -> list[str]:
    """An id per entry. Ids from earlier loads come first, then records' own, then made-up ones."""
    ids = [""] * len(entries)
    taken: set[str] = set()
    for wishes in ([entry.id for entry in entries], [entry.record.id for entry in entries]):
        for at, wish in enumerate(wishes):
            if wish and not ids[at] and wish not in taken:
                ids[at] = wish
                taken.add(wish)
    issuer = Issuer(taken)
    return [
        issued or issuer.issue(entry.record.id or _readable_id(entry.record))
        for issued, entry in zip(ids, entries, strict=True)
    ]


def _readable_id(record: Record) -> str:
    family = fold(record.authors[0].family).replace(" ", "") if record.authors else ""
    words = [word for word in fold(record.title[:200]).split() if word not in _SMALL_WORDS]
    subject = "".join(words[:1]) if family else "-".join(words[:2])
    return f"{family[:_LONGEST_PART]}{record.year or ''}{subject[:_LONGEST_PART]}" or "paper"
