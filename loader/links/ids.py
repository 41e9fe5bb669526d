"""Gives each entry an id of its own. An id that was once issued never passes to another entry."""

from collections.abc import Sequence

from kg.loader.records import Entry, Identity, Record
from kg.loader.text.folding import fold, word_set
from kg.loader.text.redaction import redact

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


def issue_ids(entries: Sequence[Entry]) -> list[Identity]:
    """Each entry's identity, with an id: its record's key if that is free, else its earlier id, else a new one."""
    taken = {each for entry in entries for each in entry.identity.ids}
    identities, cited = [], {entry.record.id for entry in entries if not entry.is_note}
    for entry in entries:
        identity, key = entry.identity, entry.record.id
        if entry.is_note and key in cited:  # it names the paper that it is about
            key = ""
        if key and key != identity.id and (key not in taken or key in identity.former_ids):
            taken.add(key)
            former_ids = tuple(each for each in identity.ids if each and each != key)
            identity = identity._replace(id=key, former_ids=former_ids)
        identities.append(identity)
    issuer = Issuer(taken)
    return [
        identity if identity.id else identity._replace(id=issuer.issue(entry.record.id or readable_id(entry.record)))
        for identity, entry in zip(identities, entries, strict=True)
    ]


def readable_id(record: Record) -> str:
    family = fold(redact(record.authors[0].family)).replace(" ", "") if record.authors else ""
    words = [word for word in fold(redact(record.title)[:200]).split() if word not in _SMALL_WORDS]
    subject = "".join(words[:1]) if family else "-".join(words[:2])
    return f"{family[:_LONGEST_PART]}{record.year or ''}{subject[:_LONGEST_PART]}" or "paper"
